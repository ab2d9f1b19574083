"""Beaming a bar's printed values by the beat."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tunesmith.formats.rhythm import Pulse, Span, Value
from tunesmith.theory import QUARTER, Meter

_EIGHTH = QUARTER // 2
_COMMON_TIME = Meter(4, 4)


def beams(values: Sequence[Value], meter: Meter) -> list[tuple[str, ...]]:
    """What each beam does at each value, from the eighths' beam inwards, in MusicXML's words."""
    groups = list(_groups(values, Span(0, meter.bar), meter))

    def group_of(value: Value) -> Span | None:
        if value.rest or value.shape > _EIGHTH:
            return None
        return next(group for group in groups if value.start < group.end)

    marks: list[tuple[str, ...]] = []
    for group, members in groupby(values, group_of):
        run = list(members)
        marks += _joined(run) if group and len(run) > 1 else [()] * len(run)
    return marks


def _groups(values: Sequence[Value], span: Span, meter: Meter) -> Iterator[Span]:
    """The spans that beams stay within: beats, twos and threes of short beats, or four eighths in 4/4."""
    if span.length <= max(meter.beat, 3 * _EIGHTH) or (meter == _COMMON_TIME and _four_eighths(values, span)):
        yield span
    else:
        for part in Pulse(meter.beat, meter.compound).parts(span):
            yield from _groups(values, part, meter)


def _four_eighths(values: Sequence[Value], span: Span) -> bool:
    lengths = [value.end - value.start for value in values if span.start <= value.start < span.end and not value.rest]
    return span.length == 4 * _EIGHTH and lengths == [_EIGHTH] * 4


def _joined(run: Sequence[Value]) -> Iterator[tuple[str, ...]]:
    flags = [0, *((_EIGHTH // value.shape).bit_length() for value in run), 0]
    for value, before, own, after in zip(run, flags, flags[1:], flags[2:], strict=False):
        # A lone beam points into the pair that its note belongs to, and never out of the group.
        length = value.end - value.start
        opens_pair = (value.start - (value.triplet.start if value.triplet else 0)) % (2 * length) == 0
        hook = "forward hook" if after and (opens_pair or not before) else "backward hook"
        roles = {(True, True): "continue", (False, True): "begin", (True, False): "end", (False, False): hook}
        yield tuple(roles[before > level, after > level] for level in range(own))
