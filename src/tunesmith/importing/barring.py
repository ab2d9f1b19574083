"""Fit a score's bars to one metre."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate

from tunesmith.formats.score import Bar, quarters
from tunesmith.metres import REWRITTEN
from tunesmith.theory import METERS, Meter
from tunesmith.twelfths import STEPS

_, _TRIPLE, _COMPOUND = METERS
_MOST_IN_ODD_BARS = 0.2
"""With a greater share of its notes in bars of another length, a song has no one metre."""


class Barring:
    """Maps a score's time so that a bar line falls on every multiple of one bar.

    Attributes:
        meter: One of `METERS`, or None where the music fits none and is left as it is written.
            With `as_written`, the score's own main metre.
        scale: The factor on note values, and so on the tempo.
        is_irregular: Whether any bar between the first note and the last is of another length.
    """

    def __init__(self, bars: Sequence[Bar], onsets: Sequence[Fraction], *, as_written: bool = False) -> None:
        self.scale = Fraction(1)
        pads: list[tuple[Fraction, Fraction]] = []
        written = _main_meter(bars, onsets)
        self.meter, self.is_irregular = written if as_written else None, False
        if written and (as_written or written in REWRITTEN):
            meter, scale = (written, Fraction(1)) if as_written else REWRITTEN[written]
            full = quarters(meter) / scale
            odd = [bar for bar in _rejoined(bars, full) if bar.length % full]
            inner = [bar for bar in odd if bar.start > onsets[0] and bar.end <= onsets[-1]]
            self.is_irregular = bool(inner)
            if sum(len(_within(onsets, bar)) for bar in inner) <= _MOST_IN_ODD_BARS * len(onsets):
                self.meter, self.scale = meter, scale
                pads = [(_place_to_pad(bar, onsets), -bar.length % full) for bar in odd]
        self._places = [place for place, _ in pads]
        self._added = [Fraction(0), *accumulate(length for _, length in pads)]

    def step(self, time: Fraction) -> int:
        """A note that ends where time is added lasts through it, so that padding never splits a word."""
        return round(self.time(time) * STEPS)

    def time(self, time: Fraction) -> Fraction:
        return (time + self._added[bisect_right(self._places, time)]) * self.scale


def _main_meter(bars: Sequence[Bar], onsets: Sequence[Fraction]) -> Meter | None:
    """The metre of most notes. Where the time signature is missing or stale, the bars' length decides."""
    notes_in: Counter[tuple[Meter | None, Fraction]] = Counter()
    for bar in bars:
        notes_in[bar.meter, bar.length] += len(_within(onsets, bar))
    meter, length = notes_in.most_common(1)[0][0]
    places = Counter(onsets[index] - bar.start for bar in bars for index in _within(onsets, bar))
    in_three = places[length * 2 / 3] > places[length / 2]
    if meter and quarters(meter) == length:
        # Hymnals write 6/4 for 3/2 as well.
        return Meter(3, 2) if meter == Meter(6, 4) and in_three else meter
    if length == quarters(_TRIPLE):
        return _TRIPLE if in_three else _COMPOUND
    return Meter(int(length), 4) if length in (2, 4) else meter


def _within(onsets: Sequence[Fraction], bar: Bar) -> range:
    return range(bisect_left(onsets, bar.start), bisect_left(onsets, bar.end))


def _rejoined(bars: Sequence[Bar], full: Fraction) -> Iterator[Bar]:
    """The bars, with two parts that make up a full one as one. The opening pickup is no such part."""
    index = 0
    while index < len(bars):
        bar = bars[index]
        index += 1
        if 1 < index < len(bars) and bar.length + bars[index].length == full:
            bar = Bar(bar.start, full, bar.meter)
            index += 1
        yield bar


def _place_to_pad(bar: Bar, onsets: Sequence[Fraction]) -> Fraction:
    """The end of the singer's longest wait: earlier notes keep their beats, and later ones lead on."""
    inside = _within(onsets, bar)
    is_short = bar.meter is not None and bar.length < quarters(bar.meter)
    if not inside or (inside[0] == 0 and (is_short or bar.start == 0)):
        return bar.start
    if inside[-1] == len(onsets) - 1:
        return bar.end
    # A bar with a time signature of its own has a true downbeat, which must stay one.
    keeps_downbeat = not is_short and onsets[inside[0]] == bar.start
    candidates = range(max(inside.start + keeps_downbeat, 1), inside.stop + 1)
    # Of equal waits, a short bar takes the first, as it is likely a pickup.
    after_wait = max(candidates if is_short else candidates[::-1], key=lambda index: onsets[index] - onsets[index - 1])
    return min(onsets[after_wait], bar.end)
