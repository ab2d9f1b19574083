"""The writer's own chords: reading a progression, finding its key, and laying it over a line's bars."""

import re
from collections.abc import Sequence

from tunesmith.chords import Changes, Chord
from tunesmith.errors import TunesmithError
from tunesmith.theory import SCALE, Key, Meter, Mode
from tunesmith.twelfths import bar_steps, beat_steps

Bars = tuple[tuple[Chord, ...], ...]
"""One or two chords for each bar."""

_MOST_CHORDS = 256


def written_out(bars: Sequence[Sequence[Chord]]) -> str | None:
    """As `parse_progression` reads them."""
    return " ".join(f"{' '.join(map(str, bar))} |" for bar in bars) or None


def parse_progression(text: str) -> Bars:
    """`C G Am F` is a chord a bar. With bar lines, as in `C G | Am F`, a bar may have two."""
    bars = [re.sub(r"[,;–—]|(?<!\S)-+(?!\S)|-(?=[A-G])", " ", bar).split() for bar in text.split("|")]
    bars = [bar for bar in bars if bar] if "|" in text else [[symbol] for symbol in bars[0]]
    if not 0 < sum(map(len, bars)) <= _MOST_CHORDS:
        raise TunesmithError(f'give from 1 to {_MOST_CHORDS} chords, like "C G Am F"')
    if crowded := next((bar for bar in bars if len(bar) > 2), None):
        raise TunesmithError(f"a bar takes one or two chords, and {' '.join(crowded)[:40]!r} has {len(crowded)}")
    return tuple(tuple(Chord.parse(symbol[0].upper() + symbol[1:]) for symbol in bar) for bar in bars)


def key_of(chords: Sequence[Chord], prefer: Mode) -> Key:
    """The key whose scale holds most of the chords' triads, and whose tonic chord is most in evidence."""

    def fit(key: Key) -> float:
        third = 3 if key.mode == "minor" else 4
        # A minor key also takes its leading note.
        scale = {(key.do + step) % 12 for step in SCALE} | {(key.tonic - 1) % 12}
        home = [chord.root_class == key.tonic and chord.figures.get(3, third) == third for chord in chords]
        strays = sum((c.root_class + c.figures.get(n, 0)) % 12 not in scale for c in chords for n in (1, 3, 5)) / len(
            chords
        )
        dominant = any(chord.root_class == (key.tonic + 7) % 12 for chord in chords)
        evidence = 1.5 * any(home) + home[0] + 0.4 * home[-1] + sum(home) / len(home) + 0.2 * dominant
        spelling = abs(key.fifths + 1 - sum(chord.root for chord in chords) / len(chords))
        return evidence - 6 * strays + 0.3 * (key.mode == prefer) - 0.01 * spelling

    modes: tuple[Mode, ...] = ("major", "minor")
    return max((Key(fifths, mode) for fifths in range(-7, 8) for mode in modes), key=fit)


def spread(chords: Sequence[Chord], bars: int) -> Bars:
    """A line's chords over its bars, which must number at least half as many. Changes quicken towards the end."""
    if len(chords) <= bars:
        return tuple((chords[min(bar // (bars // len(chords)), len(chords) - 1)],) for bar in range(bars))
    single = 2 * bars - len(chords)
    return (*((chord,) for chord in chords[:single]), *zip(chords[single::2], chords[single + 1 :: 2], strict=True))


def timed(bars: Bars, meter: Meter) -> Changes:
    places = chord_places(meter)
    return tuple(
        (number * bar_steps(meter) + place, chord)
        for number, bar in enumerate(bars)
        for place, chord in zip(places, bar, strict=False)
    )


def chord_places(meter: Meter) -> tuple[int, int]:
    """Where a bar's two chords fall. In triple time the second comes on the last beat."""
    beats = bar_steps(meter) // beat_steps(meter)
    return 0, -(-beats // 2) * beat_steps(meter)
