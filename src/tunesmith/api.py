"""Composing and revising, as programs and the command line call them."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypedDict, Unpack

from tunesmith import importing
from tunesmith.errors import TunesmithError
from tunesmith.files import StrPath
from tunesmith.lyrics import read_lyrics
from tunesmith.selection import select_lines
from tunesmith.song import Song
from tunesmith.theory import Key, Meter, Mood, Range
from tunesmith.wishes import Wishes, whole_number
from tunesmith.words import Language, Lyrics

MAX_TAKES = 100
MAX_SEED = 2**53 - MAX_TAKES  # a larger number would not survive every JSON reader
_FRESH_SEEDS = 1_000_000
_RIVALS = 5


class LyricsNotice(UserWarning):
    """Something in the lyrics was assumed, or is not sung."""


class ModelOptions(TypedDict, total=False):
    """The options that `compose` and `revise` share."""

    style: int | None
    seed: int | None
    model: str | Path | None


class Options(ModelOptions, total=False):
    """The options of `compose`. One that is left out or None is chosen to suit the words."""

    language: Language | None
    title: str | None
    key: str | Key | None
    meter: str | Meter | None
    tempo: int | None
    voice: str | None
    range: str | Range | None
    mood: Mood | None
    chords: str | Sequence[str] | None


class Revision(ModelOptions, total=False):
    """The options of `revise`."""

    line: int | Iterable[int] | None
    section: str | None
    lyrics: str | Lyrics | None


def compose(lyrics: str | Lyrics, **options: Unpack[Options]) -> Song:
    """Set lyrics to a melody with chords. The same lyrics, options and seed give the same song.

    Args:
        lyrics: The words as they were written, or as `read_lyrics` gave them.
        **options: `language` ("en", "zh", "yue"), `title`, `key` ("F# minor"), `meter` ("4/4", "3/4", "6/8"),
            `tempo`, `voice` ("soprano", "alto", "tenor", "bass") or `range` ("C4-E5"), `mood` ("bright", "dark"),
            `chords` ("C G Am F"), `style` (from 1), `seed`, and `model` (a name or a folder).

    Raises:
        TunesmithError: The lyrics cannot be sung or an option cannot be met.
    """
    return _compose(lyrics, 1, options)[0]


def compose_takes(lyrics: str | Lyrics, takes: int, **options: Unpack[Options]) -> list[Song]:
    """Several songs on the same words: those that `compose` gives for the seed and the seeds that follow it."""
    return _compose(lyrics, takes, options)


def revise(song: Song, **options: Unpack[Revision]) -> Song:
    """Write part of a song again. The other lines keep their notes, and the song keeps its chords.

    Args:
        song: What `compose` or `load` gave.
        **options: `line` (one or several, from 1), `section` (a label or a kind, such as "chorus"; lines then count
            within it), `lyrics` (the whole new text), and `style`, `seed` and `model` as for `compose`.

    Raises:
        TunesmithError: Nothing was chosen, or the song has no such line or section.
    """
    return _revise(song, 1, options)[0]


def revise_takes(song: Song, takes: int, **options: Unpack[Revision]) -> list[Song]:
    """Several revisions: the one that `revise` gives for the seed, and others that differ from those before."""
    return _revise(song, takes, options)


def load(path: StrPath, language: Language | None = None) -> Song:
    """Read a song file, or import the sung melody of a MusicXML, MIDI or karaoke file.

    Raises:
        TunesmithError: The file is damaged, too large, or has no words on its notes.
    """
    song, notices = importing.read_song(path, language)
    for notice in notices:
        warnings.warn(notice, LyricsNotice, stacklevel=2)
    return song


def check_options(takes: int, **options: Unpack[Options]) -> None:
    """Refuse options that no lyrics could be composed with."""
    _seeds(options, Options, takes)
    _wishes(options)
    from tunesmith.composing.songwriter import Songwriter

    Songwriter.load(options.get("model"), options.get("style")).check_style()


def _wishes(options: Options) -> Wishes:
    return Wishes.parse(*(options.get(name) for name in ("key", "meter", "tempo", "voice", "range", "mood", "chords")))


def _compose(words: str | Lyrics, takes: int, options: Options) -> list[Song]:
    seeds, wishes = _seeds(options, Options, takes), _wishes(options)
    lyrics = _read(words, options.get("language"))
    # Imported late, so that a refusal does not wait for NumPy and ONNX Runtime.
    from tunesmith.composing.songwriter import Songwriter

    writer = Songwriter.load(options.get("model"), options.get("style"))
    return [writer.compose(lyrics, options.get("title") or lyrics.title, wishes, seed) for seed in seeds]


def _revise(song: Song, takes: int, options: Revision) -> list[Song]:
    seeds = _seeds(options, Revision, takes)
    if not isinstance(song, Song):
        raise TypeError(f"revise takes a Song, such as tunesmith.load gives, not {type(song).__name__}")
    words, line, section = options.get("lyrics"), options.get("line"), options.get("section")
    lyrics = song.lyrics if words is None else _read(words, song.language)
    if words is not None and song.origin is None:
        from tunesmith.composing.relining import reline

        song, lyrics = reline(song, lyrics)
    lines = select_lines(lyrics, line, section)
    if words is None and not lines:
        raise TunesmithError("say what to revise: a line, a section or new lyrics")
    from tunesmith.composing.songwriter import Songwriter

    writer = Songwriter.for_song(song, options.get("model"), options.get("style"))
    revisions: list[Song] = []
    for seed in seeds:
        revisions.append(writer.revise(song, lyrics, lines, seed, revisions[-_RIVALS:]))
    return revisions


def _seeds(options: Mapping[str, object], known: Callable[..., object], takes: int) -> range:
    if unknown := options.keys() - known.__annotations__:
        raise TypeError(f"unknown option {min(unknown)!r}: the options are {', '.join(known.__annotations__)}")
    seed = options.get("seed")
    first = int.from_bytes(os.urandom(4)) % _FRESH_SEEDS if seed is None else whole_number("seed", seed, 0, MAX_SEED)
    return range(first, first + whole_number("number of takes", takes, 1, MAX_TAKES))


def _read(words: str | Lyrics, language: Language | None) -> Lyrics:
    if isinstance(words, Lyrics):
        if language not in (None, words.language):
            raise TunesmithError(f"these lyrics were read as {words.language}: give the language to read_lyrics")
        return words
    if not isinstance(words, str):
        raise TypeError(f"the lyrics must be text, not {type(words).__name__}")
    lyrics = read_lyrics(words, language)
    for notice in lyrics.notices:
        warnings.warn(notice, LyricsNotice, stacklevel=4)
    return lyrics
