"""Routes for a version's files and its sound."""

import re
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Query, Response
from pydantic import BaseModel

from tunesmith import editing, formats
from tunesmith.errors import TunesmithError
from tunesmith.formats.common import plain_text
from tunesmith.song import Song
from tunesmith.studio.context import Stored, Studio
from tunesmith.studio.singer import Performance
from tunesmith.wishes import whole_number

router = APIRouter(prefix="/api/versions/{version}", tags=["files"])

_LONGEST_NAME = 60


class Progress(BaseModel):
    """`done` of `lines` are sung. While `lines` is 0 it is waiting its turn, or loading the voice."""

    state: Literal["working", "ready", "failed"]
    done: int
    lines: int
    error: str


@router.post("/singing")
def sing(base: Stored, studio: Studio, backing: bool = True) -> Progress:
    """Start singing, and answer at once."""
    return _progress(studio.singer.start(base.draft.song, backing=backing))


@router.get("/singing")
def singing(base: Stored, studio: Studio, backing: bool = True) -> Progress:
    """How far the singing has come. When it is ready, fetch the `wav` file with `sing=true`."""
    if not (performance := studio.singer.find(base.draft.song, backing=backing)):
        raise HTTPException(404, "this version is not being sung: post to its singing first")
    return _progress(performance)


@router.get("/files/{suffix}", response_class=Response)
def download(
    suffix: str,
    base: Stored,
    studio: Studio,
    sing: bool = False,
    backing: bool = True,
    midi_lyrics: Literal["default", "synth"] = "default",
    first: Annotated[int | None, Query(description="Only the lines from this one, counted from 0, to `last`.")] = None,
    last: int | None = None,
) -> Response:
    """The song as `mid`, `musicxml`, `json`, `pdf`, `svg`, `ustx` or `wav`."""
    if (kind := formats.FORMATS.get(suffix := f".{suffix}")) is None:
        raise HTTPException(404, f"the formats are {', '.join(each[1:] for each in formats.FORMATS)}")
    song, rendition = base.draft.song, formats.Rendition(sing=sing, backing=backing, midi_lyrics=midi_lyrics)
    formats.check_rendition([suffix], rendition)
    if first is not None:
        final = len(list(song.lines())) - 1
        first = whole_number("first line", first, 0, final)
        song = editing.excerpt(song, first, whole_number("last line", first if last is None else last, first, final))
    if not sing:
        data = formats.render(song, suffix, **rendition)
    elif (performance := studio.singer.find(song, backing=backing)) and performance.wav:
        data = performance.wav
    else:
        raise TunesmithError("this has not been sung yet: post to the version's singing, and wait until it is ready")
    return Response(data, media_type=kind.media_type, headers={"Content-Disposition": _disposition(song, suffix)})


def _progress(performance: Performance) -> Progress:
    return Progress.model_validate(performance, from_attributes=True)


def _disposition(song: Song, suffix: str) -> str:
    """Named after the title, less what a file name cannot hold."""
    printable = "".join(filter(str.isprintable, plain_text(song.title)))
    stem = " ".join(re.sub(r'[\\/:*?"<>|]', " ", printable).split())[:_LONGEST_NAME].strip(". ") or "song"
    return f"attachment; filename=\"song{suffix}\"; filename*=UTF-8''{quote(stem + suffix, safe='')}"
