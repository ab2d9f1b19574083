"""Cutting a melody into lines where its source marks none."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

_USUAL_SYLLABLES = 8.5
_MOST_SYLLABLES = 24
_LENGTH_COSTS = [0.0] + [3.0 * math.log(count / _USUAL_SYLLABLES) ** 2 for count in range(1, _MOST_SYLLABLES + 1)]
_INSIDE_A_WORD = -30.0


class Onset(Protocol):
    """A sung syllable. Its `start` may be in any unit."""

    @property
    def text(self) -> str: ...
    @property
    def start(self) -> int: ...
    @property
    def ends_word(self) -> bool: ...
    @property
    def breath(self) -> bool: ...
    @property
    def starts_section(self) -> bool: ...


def line_starts(syllables: Sequence[Onset]) -> list[int]:
    """The lines that best agree with long gaps, capitals, punctuation and a line's usual length."""
    evidence = _evidence_of_a_break(syllables) if len(syllables) > 1 else [0.0]
    best, previous = [0.0], [0]
    for end in range(1, len(syllables) + 1):
        total, start = max(
            (best[start] - _LENGTH_COSTS[end - start], start) for start in range(max(0, end - _MOST_SYLLABLES), end)
        )
        best.append(total + evidence[end - 1])
        previous.append(start)
    starts = [previous[-1]]
    while starts[-1]:
        starts.append(previous[starts[-1]])
    return starts[::-1]


def capitals_at_line_starts(events: Sequence[Onset]) -> NDArray[np.bool_]:
    """Which syllables have a capital, other than I; none where there are too few or too many to mark lines."""
    capitals = np.array([event.text[:1].isupper() and event.text.split("'")[0] != "I" for event in events])
    return capitals & bool(0.05 < capitals.mean() < 0.3)


def _evidence_of_a_break(syllables: Sequence[Onset]) -> list[float]:
    """Log odds that a line ends after each syllable."""
    gaps = np.maximum(np.diff([event.start for event in syllables]), 1)
    capitals = capitals_at_line_starts(syllables)
    capitals_mark_lines = capitals.any()
    evidence = 2.4 * np.log2(gaps / np.median(gaps)) - 3.9 + 4.5 * capitals[1:]
    for index, (event, following) in enumerate(pairwise(syllables)):
        evidence[index] += 1.5 * event.breath + 20 * following.starts_section + _INSIDE_A_WORD * (not event.ends_word)
        if capitals_mark_lines and following.text.split("'")[0] == "I":
            evidence[index] += 2
    return [*evidence.tolist(), 0.0]
