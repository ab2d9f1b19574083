"""Songs as files. A path's suffix picks the format."""

from collections.abc import Callable, Collection
from importlib import import_module
from pathlib import Path
from typing import Literal, NamedTuple, TypedDict, Unpack

from tunesmith.errors import TunesmithError
from tunesmith.files import StrPath, check_writable, shown, write_atomically
from tunesmith.formats.common import check_length
from tunesmith.song import Song


class Rendition(TypedDict, total=False):
    """How a song is to be written. A format ignores what does not apply to it.

    Attributes:
        sing: In `.wav`, a voice sings the words, where otherwise an instrument plays the melody.
        backing: False leaves the chords and bass out of `.wav` and `.mid`.
        midi_lyrics: "synth" writes `.mid` for singing synthesizers.
        progress: Told how many lines have been sung, and of how many.
    """

    sing: bool
    backing: bool
    midi_lyrics: Literal["default", "synth"]
    progress: Callable[[int, int], object]


class Format(NamedTuple):
    """`module` has `render(song, **options) -> bytes`, and is imported only when its format is asked for."""

    module: str
    media_type: str
    options: tuple[str, ...] = ()


FORMATS = {
    ".mid": Format("midi_writer", "audio/midi", ("backing", "midi_lyrics")),
    ".musicxml": Format("musicxml_writer", "application/vnd.recordare.musicxml+xml"),
    ".json": Format("song_file", "application/json"),
    ".pdf": Format("sheet.pdf", "application/pdf"),
    ".svg": Format("sheet.svg", "image/svg+xml"),
    ".ustx": Format("ustx_writer", "application/yaml"),
    ".wav": Format("wav_writer", "audio/wav", ("sing", "backing", "progress")),
}
_ALIASES = {".midi": ".mid", ".xml": ".musicxml"}


def check_path(path: StrPath) -> None:
    """Refuse a path that names no format or cannot be written."""
    _format(Path(path).suffix, path)
    check_writable(path)


def check_rendition(suffixes: Collection[str], rendition: Rendition) -> None:
    """Refuse a wish that none of these formats would honour."""
    if unknown := rendition.keys() - Rendition.__annotations__:
        raise TypeError(f"unknown option {min(unknown)!r}: the options are {', '.join(Rendition.__annotations__)}")
    if (profile := rendition.get("midi_lyrics", "default")) not in ("default", "synth"):
        raise TunesmithError(f"MIDI lyrics are default or synth, not {profile!r}")
    for option, asked, wish in (
        ("sing", rendition.get("sing"), "singing"),
        ("backing", not rendition.get("backing", True), "leaving out the backing"),
        ("midi_lyrics", profile == "synth", "the synth profile"),
    ):
        if asked and not any(option in _format(suffix, suffix).options for suffix in suffixes):
            able = " or ".join(suffix for suffix, each in FORMATS.items() if option in each.options)
            raise TunesmithError(f"{wish} needs a {able} file to write")


def render(song: Song, suffix: str, **rendition: Unpack[Rendition]) -> bytes:
    """The contents of the song's file in the format of `suffix`, such as `.mid`."""
    module, _, options = _format(suffix, suffix)
    check_length(song)
    return import_module(f"{__name__}.{module}").render(song, **{k: v for k, v in rendition.items() if k in options})


def save(song: Song, path: StrPath, *, replace: bool = True, **rendition: Unpack[Rendition]) -> None:
    """Write the song whole or not at all. With `replace=False` an existing file is refused."""
    check_path(path)
    check_rendition([Path(path).suffix], rendition)
    write_atomically(path, render(song, Path(path).suffix, **rendition), replace=replace)


def _format(suffix: str, asked_for: StrPath) -> Format:
    found = FORMATS.get(_ALIASES.get(suffix.lower(), suffix.lower()))
    if found is None:
        *most, last = FORMATS
        raise TunesmithError(f"cannot write {shown(asked_for)}: the name must end in {', '.join(most)} or {last}")
    return found
