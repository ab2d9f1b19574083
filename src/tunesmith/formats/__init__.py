"""Songs as files. A path's suffix picks the format."""

from importlib import import_module
from pathlib import Path

from tunesmith.errors import TunesmithError
from tunesmith.files import StrPath, check_writable, shown, write_atomically
from tunesmith.formats.common import check_length
from tunesmith.song import Song

# Each module has `render(song) -> bytes`, and is imported only when its format is asked for.
_WRITERS = {
    ".mid": "midi_writer",
    ".musicxml": "musicxml_writer",
    ".json": "song_file",
}
_ALIASES = {".midi": ".mid", ".xml": ".musicxml"}

SUFFIXES = tuple(_WRITERS)
"""The usual suffix of each format that can be written."""


def check_path(path: StrPath) -> None:
    """Refuse a path that names no format or cannot be written."""
    _writer(Path(path).suffix, path)
    check_writable(path)


def render(song: Song, suffix: str) -> bytes:
    """The contents of the song's file in the format of `suffix`, such as `.mid`."""
    writer = _writer(suffix, suffix)
    check_length(song)
    data: bytes = import_module(writer).render(song)
    return data


def save(song: Song, path: StrPath, *, replace: bool = True) -> None:
    """Write the song whole or not at all. With `replace=False` an existing file is refused."""
    check_path(path)
    write_atomically(path, render(song, Path(path).suffix), replace=replace)


def load(path: StrPath) -> Song:
    """Read a JSON song file."""
    from tunesmith.formats import song_file

    return song_file.read(path)


def _writer(suffix: str, asked_for: StrPath) -> str:
    module = _WRITERS.get(_ALIASES.get(suffix.lower(), suffix.lower()))
    if module is None:
        choices = f"{', '.join(SUFFIXES[:-1])} or {SUFFIXES[-1]}"
        raise TunesmithError(f"cannot write {shown(asked_for)}: the name must end in {choices}")
    return f"{__name__}.{module}"
