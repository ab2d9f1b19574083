"""The song: what the composer makes and every format takes."""

import os
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Unpack

from tunesmith.chords import Chord
from tunesmith.errors import TunesmithError
from tunesmith.frozen import Frozen
from tunesmith.theory import Key, Meter, Mood, Range
from tunesmith.words import Language, LyricLine, Lyrics, LyricSection, SectionKind, Syllable

if TYPE_CHECKING:
    from tunesmith.formats import Rendition

MIN_TEMPO, MAX_TEMPO = 30, 300


def nearest_tempo(beats_a_minute: float) -> int:
    """The closest tempo that a song can have."""
    return min(max(round(beats_a_minute), MIN_TEMPO), MAX_TEMPO)


class Note(Frozen, frozen=True):
    """A MIDI pitch, timed in ticks (480 to a quarter note) from the song's first bar line."""

    start: int
    duration: int
    pitch: int

    def __post_init__(self) -> None:
        if self.start < 0 or self.duration <= 0 or not 0 <= self.pitch <= 127:
            raise TunesmithError("a note needs a start of 0 or more, a length, and a pitch from 0 to 127")

    @property
    def end(self) -> int:
        return self.start + self.duration


class Sung(Frozen, frozen=True):
    """A syllable with its notes. More than one note is a melisma."""

    syllable: Syllable
    notes: tuple[Note, ...]

    def __post_init__(self) -> None:
        if not self.notes:
            raise TunesmithError(f"the syllable {self.syllable.text!r} has no note")


class Line(Frozen, frozen=True):
    """A line of the lyrics, set to music."""

    syllables: tuple[Sung, ...]

    def __post_init__(self) -> None:
        if not self.syllables:
            raise TunesmithError("a line has no syllables")

    @property
    def words(self) -> tuple[Syllable, ...]:
        return tuple(sung.syllable for sung in self.syllables)

    @property
    def notes(self) -> tuple[Note, ...]:
        return tuple(note for sung in self.syllables for note in sung.notes)


class Section(Frozen, frozen=True):
    """A verse, chorus or other stanza."""

    label: str
    kind: SectionKind
    lines: tuple[Line, ...]

    def __post_init__(self) -> None:
        if not self.lines:
            raise TunesmithError(f"the section {self.label!r} has no lines")


class Harmony(Frozen, frozen=True):
    """A chord symbol, which holds from `start` until the next one."""

    start: int
    symbol: str

    def __post_init__(self) -> None:
        Chord.parse(self.symbol)

    @property
    def chord(self) -> Chord:
        return Chord.parse(self.symbol)


class Origin(Frozen, frozen=True):
    """The options that a song was composed with, or if `revised` those of its last revision."""

    model: str
    seed: int
    range: Range
    style: int | None = None
    mood: Mood = "bright"
    chords: str | None = None
    revised: bool = False


class Song(Frozen, frozen=True):
    """A melody with its words and chords. `tempo` counts the metre's beats a minute: dotted quarters in 6/8."""

    title: str
    language: Language
    key: Key
    meter: Meter
    tempo: int
    sections: tuple[Section, ...]
    origin: Origin | None = None
    chords: tuple[Harmony, ...] = ()

    def __post_init__(self) -> None:
        if not self.sections:
            raise TunesmithError("a song has no sections")
        if not MIN_TEMPO <= self.tempo <= MAX_TEMPO:
            raise TunesmithError(f"the tempo must be from {MIN_TEMPO} to {MAX_TEMPO}, not {self.tempo}")
        for note, following in pairwise(self.notes()):
            if following.start < note.end:
                raise TunesmithError(f"notes overlap in bar {following.start // self.meter.bar + 1}")
        times = [-1, *(harmony.start for harmony in self.chords)]
        if any(later <= time for time, later in pairwise(times)):
            raise TunesmithError("the chords must start in order, from 0 on")

    def save(self, path: str | os.PathLike[str], **rendition: "Unpack[Rendition]") -> None:
        """Write the song in the format that the path's suffix names, replacing any file there.

        A `.wav` takes `sing=True` and `backing=False`. A `.mid` takes `backing=False` and `midi_lyrics="synth"`.
        """
        from tunesmith import formats  # late, because the formats are built on this module

        formats.save(self, path, **rendition)

    def _repr_svg_(self) -> str:
        """A notebook shows the lead sheet."""
        from tunesmith import formats

        return formats.render(self, ".svg").decode()

    def seconds(self, ticks: int) -> float:
        return 60 * ticks / (self.tempo * self.meter.beat)

    def lines(self) -> Iterator[Line]:
        return (line for section in self.sections for line in section.lines)

    def syllables(self) -> Iterator[Sung]:
        return (sung for line in self.lines() for sung in line.syllables)

    def notes(self) -> Iterator[Note]:
        return (note for sung in self.syllables() for note in sung.notes)

    @property
    def lyrics(self) -> Lyrics:
        sections = (
            LyricSection(s.label, s.kind, tuple(LyricLine(line.words) for line in s.lines)) for s in self.sections
        )
        return Lyrics(self.language, tuple(sections), self.title)

    @property
    def bars(self) -> int:
        end = max([self.sections[-1].lines[-1].notes[-1].end, *(harmony.start + 1 for harmony in self.chords[-1:])])
        return -(-end // self.meter.bar)
