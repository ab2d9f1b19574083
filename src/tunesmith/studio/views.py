"""The API's replies."""

from collections.abc import Sequence
from typing import Any

import msgspec
from pydantic import BaseModel

from tunesmith import editing
from tunesmith.formats.sheet.svg import picture
from tunesmith.prosody import is_weak
from tunesmith.studio.store import Store, Version
from tunesmith.words import Language, Lyrics, Syllable


class SyllableView(BaseModel):
    """`accent` is the English stress (0 none, 1 main, 2 secondary) or the Chinese tone."""

    text: str
    reading: str
    accent: int
    language: Language
    ends_word: bool


class SectionView(BaseModel):
    """A stanza, as lines of syllables."""

    label: str
    lines: list[list[SyllableView]]


class Reading(BaseModel):
    """How a lyric will be read, with its repeats written out."""

    text: str
    title: str
    language: Language
    notices: list[str]
    sections: list[SectionView]


class LineView(BaseModel):
    """`notes` are its first note and the one after its last. `original` is the line that it repeats, or itself."""

    text: str
    section: int
    notes: tuple[int, int]
    original: int
    locked: bool


class Step(BaseModel):
    """A version in a song's history. `made` is in seconds since 1970."""

    id: int
    parent: int | None
    action: str
    made: float


class SongView(BaseModel):
    """A version of a song. `song` has the fields of a song file, and `times` each note's start and end in seconds."""

    id: int
    version: int
    parent: int | None
    lyrics: str
    options: dict[str, Any]
    key: str
    song: dict[str, Any]
    lines: list[LineView]
    times: list[tuple[float, float]]
    sheet: str
    history: list[Step]


class Take(BaseModel):
    """A version on offer. `sheet` shows its lines from `first` to `last`."""

    version: int
    first: int
    last: int
    sheet: str


def syllables_view(syllables: Sequence[Syllable]) -> list[SyllableView]:
    return [
        SyllableView(text=s.printed, reading=s.reading, accent=accent, language=s.language, ends_word=s.ends_word)
        for s, before in zip(syllables, [None, *syllables], strict=False)
        for accent in [0 if is_weak(s, before) else s.accent]
    ]


def reading_view(text: str, lyrics: Lyrics) -> Reading:
    sections = [
        SectionView(label=section.label, lines=[syllables_view(line.syllables) for line in section.lines])
        for section in lyrics.sections
    ]
    return Reading(
        text=text, title=lyrics.title, language=lyrics.language, notices=list(lyrics.notices), sections=sections
    )


def song_view(store: Store, version: Version, width: int) -> SongView:
    draft, song = version.draft, version.draft.song
    sections = [at for at, section in enumerate(song.sections) for _ in section.lines]
    lines, first = [], 0
    for at, (line, words, original) in enumerate(
        zip(song.lines(), song.lyrics.lines(), editing.originals(song), strict=True)
    ):
        notes = first, (first := first + len(line.notes))
        lines.append(
            LineView(text=words.text, section=sections[at], notes=notes, original=original, locked=at in draft.locked)
        )
    return SongView(
        id=version.song_id,
        version=version.id,
        parent=version.parent,
        lyrics=draft.lyrics,
        options=draft.options,
        key=str(song.key),
        song=msgspec.to_builtins(song),
        lines=lines,
        times=[(song.seconds(note.start), song.seconds(note.end)) for note in song.notes()],
        sheet=picture(song, width=width),
        history=[Step(**step) for step in store.history(version.song_id)],
    )


def take_view(version: Version, first: int, last: int, width: int) -> Take:
    sheet = picture(editing.excerpt(version.draft.song, first, last), width=width, whole=version.draft.song)
    return Take(version=version.id, first=first, last=last, sheet=sheet)
