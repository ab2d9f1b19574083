"""Spelling a bar's rhythm: which note values, ties and triplets show its beats.

A bar is a tree of spans: it parts into halves or beats, and those into halves or thirds. Triplets are
placed first, on the spans that plain values cannot divide. Then each note is looked at in the smallest
span that holds it, and is either a figure that musicians read at sight, or is split where the span parts.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from tunesmith.errors import TunesmithError
from tunesmith.theory import QUARTER, Meter

SHORTEST = QUARTER // 32
"""Ticks in a 128th note."""

_PLAIN = tuple(SHORTEST << doublings for doublings in range(9))
_SHAPES = {plain: (plain, False) for plain in _PLAIN} | {3 * plain // 2: (plain, True) for plain in _PLAIN[1:]}


class Stretch(NamedTuple):
    """A note or a rest, or as much of it as lies in one bar, in ticks from the bar line."""

    start: int
    end: int
    rest: bool


class Span(NamedTuple):
    """A part of a bar, in ticks from the bar line."""

    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start


class Value(NamedTuple):
    """One printed note or rest.

    Attributes:
        start: When it begins, in ticks from the bar line.
        end: When it ends.
        rest: Whether it is silent.
        shape: The ticks that its head and flags stand for, without dot or triplet: 240 for any eighth.
        dotted: Whether it has a dot.
        triplet: The span of the bracket over it.
    """

    start: int
    end: int
    rest: bool
    shape: int
    dotted: bool
    triplet: Span | None = None


class _TooFineError(TunesmithError):
    def __init__(self) -> None:
        super().__init__("its rhythm is finer than 128th notes and their triplets can show")


class Pulse(NamedTuple):
    """How spans divide: into beats, and a beat into three parts if it is compound and otherwise two."""

    beat: int
    compound: bool

    def parts(self, span: Span) -> list[Span]:
        beats = span.length // self.beat
        if beats > 3:
            lengths = [(beats - beats // 2) * self.beat, beats // 2 * self.beat]
        elif beats > 1:
            lengths = [self.beat] * beats
        elif beats == 1 and self.compound:
            lengths = [self.beat // 3] * 3
        elif span.length > SHORTEST:
            lengths = [span.length // 2] * 2
        else:
            raise _TooFineError
        return [Span(*edges) for edges in pairwise(accumulate(lengths, initial=span.start))]


def spell(stretches: Sequence[Stretch], meter: Meter) -> list[Value]:
    """The printed values of a bar that `stretches` fill. The values of one note are to be tied."""
    pulse, bar = Pulse(meter.beat, meter.compound), Span(0, meter.bar)
    return _values(stretches, bar, _triplets(stretches, bar, pulse), pulse)


def _within(stretches: Sequence[Stretch], span: Span) -> list[Stretch]:
    return [
        Stretch(max(start, span.start), min(end, span.end), rest)
        for start, end, rest in stretches
        if start < span.end and end > span.start
    ]


def _triplets(stretches: Sequence[Stretch], span: Span, pulse: Pulse) -> list[Span]:
    """The brackets that make `span` easiest to read. They never nest."""
    stretches = _within(stretches, span)
    cuts = [stretch.start for stretch in stretches[1:]]
    if all(cut % SHORTEST == 0 for cut in cuts):
        return []
    if _in_thirds(cuts, span):
        return [span]
    parts = pulse.parts(span)
    if len(parts) == 3:
        for pair, other in (
            (Span(span.start, parts[1].end), parts[2]),
            (Span(parts[1].start, span.end), parts[0]),
        ):
            if _in_thirds(cuts, pair):
                return sorted([pair, *_triplets(stretches, other, pulse)])

    def in_parts() -> list[Span]:
        return [triplet for part in parts for triplet in _triplets(stretches, part, pulse)]

    if span.length not in _PLAIN or span.length > min(pulse.beat, QUARTER) or parts[0].end in cuts:
        return in_parts()
    if all(3 * (cut - span.start) % span.length == 0 for cut in cuts):
        return [span]
    readings = []
    for choice in in_parts, lambda: [span]:
        try:
            triplets = choice()
            readings.append((len(_values(stretches, span, triplets, pulse)) + len(triplets), triplets))
        except _TooFineError:
            continue
    if not readings:
        raise _TooFineError
    return min(readings, key=lambda reading: reading[0])[1]


def _in_thirds(cuts: Sequence[int], span: Span) -> bool:
    """Whether `span` holds three equal notes or rests and a bracket can go over it."""
    inside = [3 * (cut - span.start) for cut in cuts if span.start < cut < span.end]
    return span.length in _PLAIN[1:] and inside == [span.length, 2 * span.length]


def _values(stretches: Sequence[Stretch], span: Span, triplets: Sequence[Span], pulse: Pulse) -> list[Value]:
    values: list[Value] = []
    edges = sorted({*span, *(edge for triplet in triplets for edge in triplet)})
    for region in map(Span._make, pairwise(edges)):
        for stretch in _within(stretches, region):
            if region in triplets:
                values += _triplet_values(stretch, region)
            else:
                values += [
                    Value(piece.start, piece.end, stretch.rest, *_SHAPES[piece.length])
                    for piece in _pieces(stretch, span, pulse)
                ]
    return values


def _triplet_values(stretch: Stretch, triplet: Span) -> Iterator[Value]:
    """Under its bracket a triplet reads as a compound beat half as long again."""
    start, end = stretch.start - triplet.start, stretch.end - triplet.start
    if start % 2 or end % 2:
        raise _TooFineError
    beat = 3 * triplet.length // 2
    printed = Stretch(3 * start // 2, 3 * end // 2, stretch.rest)
    for piece in _pieces(printed, Span(0, beat), Pulse(beat, compound=True)):
        start, end = (triplet.start + 2 * edge // 3 for edge in piece)
        shape, dotted = _SHAPES[piece.length]
        yield Value(start, end, stretch.rest, shape, dotted, triplet)


def _pieces(stretch: Stretch, span: Span, pulse: Pulse) -> list[Span]:
    """A stretch inside `span`, cut into lengths that one note or rest can show."""
    whole = Span(stretch.start, stretch.end)
    if whole == span and whole.length in _SHAPES:
        return [whole]
    parts = pulse.parts(span)
    for part in parts:
        if part.start <= whole.start and whole.end <= part.end:
            return _pieces(stretch, part, pulse)
    if whole.length in _SHAPES and _reads_at_sight(stretch, span, parts, pulse):
        return [whole]
    crossed = [part.start for part in parts if whole.start < part.start < whole.end]
    # An entry off the beat is tied into the next beat; one on the beat keeps its long value first.
    cut = crossed[-1] if any(part.start == whole.start for part in parts) else crossed[0]
    return _pieces(stretch._replace(end=cut), span, pulse) + _pieces(stretch._replace(start=cut), span, pulse)


def _reads_at_sight(stretch: Stretch, span: Span, parts: Sequence[Span], pulse: Pulse) -> bool:
    """Whether one value may hide the place where `span` parts."""
    part = parts[0].length
    if part != parts[-1].length:
        return False
    if pulse.compound and part >= pulse.beat and (stretch.start % pulse.beat or stretch.end % pulse.beat):
        return False
    # Measured in halves of a part, so that a span of two parts runs from 0 to 4 and one of three to 6.
    figure = 2 * (stretch.start - span.start) / part, 2 * (stretch.end - span.start) / part
    if stretch.rest:
        inside_a_beat = span.length <= pulse.beat and part < QUARTER
        return inside_a_beat and figure == ((0, 3) if len(parts) == 2 else (0, 4))
    # (3, 6) is left out: a dotted quarter there would make a bar of 3/4 look like 6/8.
    return figure in {(0, 3), (1, 3), (1, 4), (0, 4), (2, 5), (3, 5), (2, 6)}
