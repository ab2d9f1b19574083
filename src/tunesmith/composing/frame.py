"""The key, metre, tempo and range of a song: the user's where given, and otherwise chosen to suit the words."""

import math
from typing import NamedTuple

import numpy as np

from tunesmith.chords import Chord
from tunesmith.composing.columns import MIDDLE
from tunesmith.progression import Bars, key_of
from tunesmith.theory import METERS, QUARTER, Key, Meter, Mode, Mood, Range
from tunesmith.wishes import Wishes
from tunesmith.words import Language, Lyrics

_EASY_SIGNATURES = range(-3, 5)
# The slowest and fastest default for each metre, and the usual tempo of each language's songs, in quarters a minute.
_TEMPOS = {METERS[0]: (64, 136), METERS[1]: (80, 144), METERS[2]: (72, 120)}
_USUAL_TEMPO = {"en": 112, "zh": 74, "yue": 116}
_PENTATONIC = (0, 2, 4, 7, 9)
_DARK_PACE = 0.88


class Frame(NamedTuple):
    """Everything that holds for the whole song."""

    key: Key
    meter: Meter
    tempo: int
    range: Range
    mood: Mood = "bright"
    chords: Bars = ()

    @property
    def quarters_a_minute(self) -> float:
        return self.tempo * self.meter.beat / QUARTER

    @property
    def centre(self) -> int:
        return (self.range.low + self.range.high) // 2

    @property
    def median(self) -> int:
        """The middle of the range as a model's pitch, moved to a degree that songs do centre on."""
        middle = self.centre - self.low_do
        return min((p for p in range(MIDDLE, MIDDLE + 12) if p % 12 in _PENTATONIC), key=lambda p: abs(p - middle))

    @property
    def low_do(self) -> int:
        """The MIDI pitch that a model's pitch 0 stands for."""
        return self.key.do + (self.centre - self.key.do - MIDDLE) // 12 * 12


def choose_frame(wishes: Wishes, lyrics: Lyrics, rng: np.random.Generator) -> Frame:
    # Both are always drawn, so that asking for the key or tempo that was chosen gives the same song.
    key, tempo = _easy_key(wishes, rng.random()), _fitting_tempo(wishes, lyrics, *rng.uniform(-1, 1, 2))
    written = [Chord.parse(symbol) for section in lyrics.sections for line in section.lines for symbol in line.chords]
    if not wishes.key and (chords := written + [chord for bar in wishes.chords for chord in bar]):
        wishes.check_key(key := key_of(chords, key.mode))
    return Frame(wishes.key or key, wishes.meter, wishes.tempo or tempo, wishes.range, wishes.mood, wishes.chords)


def _easy_key(wishes: Wishes, draw: float) -> Key:
    """A key that is easy to read and puts the middle of the voice between the tonic and the fifth."""
    mode: Mode = "minor" if wishes.mood == "dark" else "major"
    half = (wishes.range.high - wishes.range.low) // 2
    keys = [Key(fifths, mode) for fifths in _EASY_SIGNATURES]
    keys = [key for key in keys if (wishes.range.low + half - key.tonic) % 12 <= min(7, half)]
    return keys[int(draw * len(keys))]


def natural_seconds(syllables: int, language: Language) -> float:
    """From a line's start to the next one's, at about the pace of the corpus's pop songs."""
    return 0.40 * syllables + 0.2 if language == "yue" else 0.45 * syllables + 0.6


def _fitting_tempo(wishes: Wishes, lyrics: Lyrics, feel: float, haste: float) -> int:
    """A tempo at which a typical line fills one, two or four bars. Two draws from -1 to 1 make songs differ."""
    lengths = sorted(len(line.syllables) for section in lyrics.sections for line in section.lines)
    one_bar = 60 * wishes.meter.bar / QUARTER / natural_seconds(lengths[3 * len(lengths) // 5], lyrics.language)
    usual = _USUAL_TEMPO[lyrics.language] * 1.3**feel
    pace = min((bars * one_bar for bars in (1, 2, 4)), key=lambda each: abs(math.log(each / usual)))
    slowest, fastest = _TEMPOS[wishes.meter]
    pace = min(max(pace, slowest), fastest) * 1.08**haste * (_DARK_PACE if wishes.mood == "dark" else 1)
    return 2 * round(pace * QUARTER / wishes.meter.beat / 2)
