"""The least time that words need, in twelfths of a quarter note."""

import math
from collections.abc import Sequence

from tunesmith.composing.frame import Frame, natural_seconds
from tunesmith.twelfths import STEPS, bar_steps, beat_steps
from tunesmith.words import Language, Syllable

SIXTEENTH, EIGHTH = STEPS // 4, STEPS // 2

_SHORTEST_SECONDS = 0.115
_BREATH_SECONDS = 0.2
# Cantopop hardly ever sings sixteenths.
_SECONDS_A_SYLLABLE = {"en": 0.25, "zh": 0.25, "yue": 0.31}
_SECONDS_AT_LINE_END = 0.85
_SECONDS_AT_A_CLOSE = 1.0


def shortest_note(frame: Frame) -> int:
    return SIXTEENTH if _steps(_SHORTEST_SECONDS, frame) <= SIXTEENTH else EIGHTH


def breath(frame: Frame) -> int:
    """The rest between two lines."""
    return SIXTEENTH if _steps(_BREATH_SECONDS, frame) <= SIXTEENTH else EIGHTH


def least_times(syllables: Sequence[Syllable], frame: Frame, *, closes: bool) -> tuple[list[int], list[int]]:
    """Each syllable's least rest before it and least length. A marked pause in a Chinese line is a real breath."""
    pauses = [syllable.breath and syllable.ends_word and syllable.language != "en" for syllable in syllables[:-1]]
    rests = [0, *(shortest_note(frame) * pause for pause in pauses)]
    last = 2 * beat_steps(frame.meter) if closes else STEPS
    return rests, [*(EIGHTH if pause else shortest_note(frame) for pause in pauses), last]


def easy_time(syllables: Sequence[Syllable], frame: Frame, *, closes: bool) -> int:
    """The least in which the line can be sung without gabbling, with a breath after it."""
    rests, lengths = least_times(syllables, frame, closes=closes)
    pace = _SECONDS_A_SYLLABLE[syllables[0].language]
    easy = _steps(pace * (len(syllables) - 1 + sum(map(bool, rests))) + _SECONDS_AT_LINE_END, frame)
    return max(math.ceil(easy), sum(rests) + sum(lengths) + STEPS)


def bars_needed(syllables: Sequence[Syllable], frame: Frame, *, closes: bool) -> int:
    return math.ceil(easy_time(syllables, frame, closes=closes) / bar_steps(frame.meter))


def natural_bars(syllables: int, language: Language, frame: Frame, *, closes: bool) -> float:
    return _steps(natural_seconds(syllables, language) + _SECONDS_AT_A_CLOSE * closes, frame) / bar_steps(frame.meter)


def _steps(seconds: float, frame: Frame) -> float:
    return seconds * frame.quarters_a_minute / 60 * STEPS
