"""Reading a song from any file that Tunesmith takes."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from tunesmith.errors import TunesmithError
from tunesmith.files import StrPath, shown
from tunesmith.formats import song_file
from tunesmith.formats.common import check_length
from tunesmith.song import Song
from tunesmith.words import Language

Item = TypeVar("Item")

MUSICXML, MIDI = (".musicxml", ".mxl", ".xml"), (".mid", ".midi", ".kar")
SUFFIXES = (".json", *MUSICXML, *MIDI)


class Loaded(NamedTuple):
    """A song, and what had to be assumed or changed to make one of the file."""

    song: Song
    notices: tuple[str, ...] = ()


def is_foreign(path: StrPath) -> bool:
    """Whether the file may hold more than a song does."""
    return Path(path).suffix.lower() in MUSICXML + MIDI


def read_folder(
    folder: Path, language: Language | None, prepare: Callable[[Song], Item], say: Callable[[str], object]
) -> Iterator[tuple[str, Item]]:
    """Each song in a folder or below it, by its name there. A file that it or `prepare` refuses is named to `say`."""
    if not folder.is_dir():
        raise TunesmithError(f"{shown(folder)} is not a folder")
    for name in (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file()):
        # Hidden files, and the copies that macOS leaves in archives, are not the user's songs.
        if any(part.startswith((".", "__MACOSX")) for part in name.parts):
            continue
        try:
            if name.suffix.lower() not in SUFFIXES:
                raise TunesmithError("it is not MusicXML, MIDI or a song file")
            song, notices = read_song(folder / name, language)
            item = prepare(song)
        except TunesmithError as error:
            say(f"skipped {shown(name)}: {re.sub('^cannot read .*?: ', '', str(error))}")
            continue
        for notice in notices:
            say(f"note: {shown(name)}: {notice}")
        yield name.as_posix(), item


def read_song(path: StrPath, language: Language | None = None) -> Loaded:
    """A file with any other suffix is taken for a song file, which knows its own language."""
    if not is_foreign(path):
        return Loaded(song_file.read(path))
    from tunesmith.importing.setting import song_of

    if Path(path).suffix.lower() in MIDI:
        from tunesmith.importing.midi_reader import read_midi

        score = read_midi(Path(path))
    else:
        from tunesmith.formats.musicxml_reader import read_musicxml

        score = read_musicxml(Path(path), every_verse=True)
    try:
        song, notices = song_of(score, language)
        check_length(song)
    except TunesmithError as error:
        raise TunesmithError(f"cannot read {shown(path)}: {error}") from error
    return Loaded(song, notices)
