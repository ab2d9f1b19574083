"""The words that a test sets, with their human melodies where there are any."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from tunesmith import editing, importing
from tunesmith.composing.revision import rebarred
from tunesmith.corpus.songs import song_of
from tunesmith.corpus.store import load_corpus
from tunesmith.errors import TunesmithError
from tunesmith.home import corpus_folder
from tunesmith.lyrics import decode, read_bytes, read_lyrics
from tunesmith.progress import say
from tunesmith.song import Song
from tunesmith.theory import METERS
from tunesmith.words import Language, Lyrics, LyricSection

_LONGEST_WAIT_IN_BARS = 1.5


class Passage(NamedTuple):
    """A few lines of one song."""

    lyrics: Lyrics
    human: Song | None = None


def typed_passages(paths: Sequence[Path], language: Language | None, lines: int) -> list[list[Passage]]:
    """Those of each file."""
    found = []
    for path in paths:
        with path.open("rb") as file:
            lyrics = read_lyrics(decode(read_bytes(file)), language)
        runs = (
            s.lines[at : at + lines]
            for s in lyrics.sections
            for at in range(0, max(len(s.lines) - lines, 0) + 1, lines)
        )
        found.append(
            [Passage(Lyrics(lyrics.language, (LyricSection("", "verse", run),))) for run in dict.fromkeys(runs)]
        )
    return found


def human_passages(source: str, language: Language | None, lines: int) -> list[list[Passage]]:
    """Those of each song in a folder, or of each of the corpus's test songs that a musician transcribed."""
    if source != "corpus":
        songs = [song for _, song in importing.read_folder(Path(source), language, rebarred, say)]
    else:
        records = (r for r in load_corpus(corpus_folder()).records if r.split == "test" and r.source != "yu-canales")
        usable = {
            r.song: r for r in records if r.language == (language or "en") and r.meter == METERS[0] and r.has_words
        }
        songs = [song_of(record) for record in usable.values()]
    found = [passages for song in songs if (passages := list(_cut(song, lines)))]
    if not found:
        raise TunesmithError(f"no song there has {lines} sung lines in a row")
    return found


def _cut(song: Song, lines: int) -> Iterator[Passage]:
    first, seen = 0, set()
    for section in song.sections:
        for at in range(0, len(section.lines) - lines + 1, lines):
            part = replace(editing.excerpt(song, first + at, first + at + lines - 1), chords=())
            wait = max((after.start - note.end for note, after in pairwise(part.notes())), default=0)
            worded = all(sung.syllable.reading for sung in part.syllables())
            if worded and wait <= _LONGEST_WAIT_IN_BARS * song.meter.bar and part.lyrics not in seen:
                seen.add(part.lyrics)
                yield Passage(part.lyrics, part)
        first += len(section.lines)
