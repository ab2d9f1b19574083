"""A song as its source knows it, with nothing made up for what the source lacks."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, Self

from msgspec.structs import replace

from tunesmith.chords import Chord
from tunesmith.frozen import Frozen
from tunesmith.theory import Meter, Mode
from tunesmith.words import Language, SectionKind

Split = Literal["train", "validation", "test", "reserve"]


class UnusableError(Exception):
    """A file that the corpus skips. The message is a short reason with no names or numbers, for counting."""


class Event(Frozen, frozen=True, array_like=True):
    """One sounded note, ties joined.

    Attributes:
        pitch: MIDI pitch.
        start: Twelfths of a quarter note from a bar line; 0 where the rhythm is unknown.
        length: Twelfths of a quarter note; 0 where the rhythm is unknown.
        text: The syllable without hyphens or punctuation; empty on a held syllable or in a wordless source.
        held: Whether the note continues the syllable before it.
        ends_word: False on a syllable that is not its word's last.
        breath: Whether punctuation follows the syllable.
        starts_line: Whether a line of the lyrics begins here.
        starts_section: Whether a section begins here.
        section: The kind of section, where the source says.
        do: The pitch class of the major tonic of the key signature in force, where known.
        reading: The syllable's sound, as in `Syllable.reading`.
    """

    pitch: int
    start: int = 0
    length: int = 0
    text: str = ""
    held: bool = False
    ends_word: bool = True
    breath: bool = False
    starts_line: bool = False
    starts_section: bool = False
    section: SectionKind | None = None
    do: int | None = None
    reading: str = ""


class Record(Frozen, frozen=True):
    """One version of one song.

    Attributes:
        source: The data set.
        name: Unique within the source.
        language: For a wordless source, the language that its songs were sung in.
        events: In order, and never overlapping.
        meter: One of `METERS`, with a bar line at every multiple of its bar; None where bars are unknown.
        mode: None where the source does not say.
        tempo: Quarter notes a minute, where known.
        has_melisma: False where the source keeps only the first note of each syllable.
        has_lengths: False where onsets are sound but a note's end is a performer's or a guess.
        completeness: From 0 to 1, how sure we are that no words are missing.
        chords: When each chord begins, on the clock of the events. None silences the one before it.
        song: Shared by all versions of a song, across sources.
        split: Shared by all versions of a song.
    """

    source: str
    name: str
    language: Language
    events: tuple[Event, ...]
    meter: Meter | None = None
    mode: Mode | None = None
    tempo: float | None = None
    has_melisma: bool = True
    has_lengths: bool = True
    completeness: float = 1.0
    chords: tuple[tuple[int, Chord | None], ...] = ()
    song: str = ""
    split: Split = "train"

    @property
    def has_words(self) -> bool:
        return any(event.text for event in self.events)

    @property
    def has_rhythm(self) -> bool:
        return any(event.length for event in self.events)

    @property
    def id(self) -> str:
        return f"{self.source}/{self.name}"

    @property
    def syllable_count(self) -> int:
        return sum(bool(event.text) for event in self.events)

    def with_events(self, events: Iterable[Event]) -> Self:
        return replace(self, events=tuple(events))

    def lines(self) -> list[tuple[Event, ...]]:
        starts = [index for index, event in enumerate(self.events) if event.starts_line or not index]
        return [self.events[start:end] for start, end in pairwise([*starts, len(self.events)])]


def words_of(events: Iterable[Event]) -> Iterator[list[Event]]:
    """The syllables of each word, without the further notes of melismas."""
    word: list[Event] = []
    for event in events:
        if event.text:
            word.append(event)
            if event.ends_word:
                yield word
                word = []
    if word:
        yield word


def spelling(word: Iterable[Event]) -> str:
    return "".join(event.text for event in word).lower()


def fullest_versions(records: Iterable[Record]) -> list[Record]:
    """Of each source's versions of a song, the one with the most words."""
    ranked = sorted(records, key=lambda record: record.syllable_count)
    return list({(record.source, record.song): record for record in ranked}.values())
