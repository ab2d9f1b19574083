"""Tunesmith's own song file: JSON that holds a whole `Song`."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import msgspec

from tunesmith.errors import TunesmithError
from tunesmith.files import StrPath, shown
from tunesmith.formats.common import check_length, plain_text
from tunesmith.song import Song

FORMAT = "tunesmith-song"
VERSION = 1
MAX_MEGABYTES = 16

_MAX_BYTES = MAX_MEGABYTES * 2**20
_MAX_REASON = 200
_SPREAD_FIELDS = frozenset({"sections", "lines", "syllables", "chords"})
_one_line = json.JSONEncoder(ensure_ascii=False).encode


def render(song: Song) -> bytes:
    document = {"format": FORMAT, "version": VERSION, **msgspec.to_builtins(song)}
    return (_laid_out(document, "") + "\n").encode(errors="ignore")  # UTF-8 has no lone surrogates


def _laid_out(fields: dict[str, Any], indent: str) -> str:
    """JSON with one syllable to a line, so that a diff shows which syllables changed."""
    spread = {name for name in _SPREAD_FIELDS if isinstance(fields.get(name), tuple)}
    if not spread:
        return indent + _one_line(fields)
    rows = []
    for name, value in fields.items():
        if name in spread:
            items = ",\n".join(_laid_out(item, indent + "    ") for item in value)
            rows.append(f'{indent}  "{name}": [\n{items}\n{indent}  ]')
        else:
            rows.append(f'{indent}  "{name}": {_one_line(value)}')
    return indent + "{\n" + ",\n".join(rows) + "\n" + indent + "}"


def read(path: StrPath) -> Song:
    try:
        with Path(path).open("rb") as file:
            return parse(file.read(_MAX_BYTES + 1))
    except (OSError, ValueError) as error:
        reason = (getattr(error, "strerror", None) or "").lower() or error
        raise TunesmithError(f"cannot read {shown(path)}: {reason}") from error


def parse(data: bytes) -> Song:
    """The song in a song file's contents, which may be UTF-8, UTF-16 or UTF-32."""
    document = _decode(data)
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        raise TunesmithError(f'not a song file: it lacks "format": "{FORMAT}"')
    version = document.pop("version", None)
    if type(version) is not int or version < 1:
        raise TunesmithError(f'the song file needs a "version", a whole number such as {VERSION}')
    if version > VERSION:
        raise TunesmithError(
            f"the song file is version {version}, and this Tunesmith reads up to {VERSION}: upgrade Tunesmith"
        )
    try:
        song = msgspec.convert(document, Song)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise TunesmithError(_brief(str(error).replace(" - at `$.", " - at `"))) from error
    check_length(song)
    return song


def _decode(data: bytes) -> object:
    if len(data) > _MAX_BYTES:
        raise TunesmithError(f"a song file is at most {MAX_MEGABYTES} MB")
    try:
        return json.loads(data, object_pairs_hook=_unrepeated)
    except TunesmithError:
        raise
    except UnicodeError as error:
        raise TunesmithError("not a song file, or not saved as UTF-8 or UTF-16") from error
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise TunesmithError(f"not a song file, or its JSON is broken at {place}") from error
    except (ValueError, RecursionError) as error:
        raise TunesmithError("not a song file: it has an endless number or is nested too deeply") from error


def _unrepeated(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise TunesmithError(_brief(f"the field `{name}` is given twice"))
    return fields


def _brief(reason: str) -> str:
    """A reason that quotes the file, made one short line. Its end is kept, since that names the place."""
    reason, half = plain_text(reason), _MAX_REASON // 2
    return reason if len(reason) <= _MAX_REASON else f"{reason[:half]}…{reason[-half:]}"
