"""A line's music, timed in twelfths of a quarter from its main downbeat: the bar line nearest its first note."""

from collections.abc import Sequence
from typing import NamedTuple

from tunesmith.chords import Changes


class Tone(NamedTuple):
    """A note as the models have it. Its pitch counts semitones above a low do."""

    start: int
    length: int
    pitch: int
    syllable: int


Tune = tuple[Tone, ...]


class Phrase(NamedTuple):
    """One line.

    Attributes:
        tones: Its notes.
        bars: From its main downbeat to the next line's.
        chords: Empty until it is harmonised.
        written: For a line taken from a song, each note's exact start, duration and MIDI pitch, in ticks.
    """

    tones: Tune
    bars: int
    chords: Changes = ()
    written: Sequence[tuple[int, int, int]] | None = None

    @property
    def end(self) -> int:
        return self.tones[-1].start + self.tones[-1].length


def main_downbeat(first_start: int, bar: int) -> int:
    return (first_start + bar // 2) // bar * bar
