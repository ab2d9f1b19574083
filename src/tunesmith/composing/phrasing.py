"""How many bars each line of a stanza takes: near the pace of human songs, in phrases that come out even."""

import math
from collections.abc import Sequence
from typing import NamedTuple

_LENGTHS = (1, 2, 3, 4, 6, 8)
# Costs, where twice or half the natural length costs 1.
_IRREGULAR = {3: 0.2, 6: 0.2}
_UNLIKE_ITS_MODEL = 0.8
_ODD_START, _ODD_STANZA, _NOT_IN_FOURS = 0.25, 2.0, 0.1


class Need(NamedTuple):
    """A line's bars: the fewest, what its words take at a natural pace, and those of a line that it follows."""

    least: int
    natural: float
    model: int | None = None
    fixed: bool = False


def allot_bars(needs: Sequence[Need]) -> list[int]:
    """The cheapest lengths, found for each place in a group of four bars."""
    best: dict[int, tuple[float, list[int]]] = {0: (0.0, [])}
    for need in needs:
        longest = 4 * math.ceil(max(need.least, need.natural) / 4)
        choices = {bars for bars in (*_LENGTHS, longest, need.model or 0) if bars >= need.least}
        paths = sorted(
            (cost + _cost(bars, need) + _ODD_START * (place % 2 and not bars % 2), [*path, bars])
            for place, (cost, path) in best.items()
            for bars in ([need.model] if need.fixed and need.model else choices)
        )
        best = {sum(path) % 4: (cost, path) for cost, path in reversed(paths)}
    return min(
        (cost + _ODD_STANZA * (end % 2) + _NOT_IN_FOURS * bool(end), path) for end, (cost, path) in best.items()
    )[1]


def _cost(bars: int, need: Need) -> float:
    unlike = need.model not in (None, bars)
    return math.log2(bars / need.natural) ** 2 + _IRREGULAR.get(bars, 0) + _UNLIKE_ITS_MODEL * unlike
