"""Routes for composing songs, and for finding them again."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from tunesmith import api
from tunesmith.composing.models import Styled, load_model
from tunesmith.formats import FORMATS
from tunesmith.lyrics import read_lyrics
from tunesmith.studio.context import Id, Studio, Width
from tunesmith.studio.store import Draft
from tunesmith.studio.views import SongView, song_view
from tunesmith.studio.words import Words
from tunesmith.theory import METERS, Key
from tunesmith.wishes import VOICES

router = APIRouter(prefix="/api", tags=["songs"])


class Commission(Words):
    """The options of `tunesmith compose`. With `song`, the result is that song's next version."""

    title: str | None = Field(None, max_length=500)
    key: str | None = Field(None, max_length=40)
    meter: str | None = Field(None, max_length=40)
    tempo: int | None = None
    voice: str | None = Field(None, max_length=40)
    range: str | None = Field(None, max_length=40)
    mood: str | None = Field(None, max_length=40)
    chords: str | None = Field(None, max_length=2000)
    style: int | None = None
    seed: int | None = None
    model: str | None = Field(None, max_length=255)
    song: int | None = Field(None, ge=0, lt=2**63)


class Menu(BaseModel):
    """What may be chosen."""

    keys: list[str]
    meters: list[str]
    voices: dict[str, str]
    models: list[str]
    formats: list[str]


class Listed(BaseModel):
    """`changed` is in seconds since 1970."""

    id: int
    title: str
    changed: float


@router.get("/options")
def options(studio: Studio) -> Menu:
    keys = [str(Key.of(tonic, mode)) for mode in ("major", "minor") for tonic in range(12)]
    formats = [suffix[1:] for suffix in FORMATS]
    return Menu(keys=keys, meters=list(map(str, METERS)), voices=VOICES, models=list(studio.models), formats=formats)


@router.get("/models/{name}/styles")
def styles(name: str, studio: Studio) -> int:
    """How many the model has."""
    return model.styles if isinstance(model := load_model(studio.model(name)), Styled) else 0


@router.post("/songs", status_code=201)
def compose(asked: Commission, studio: Studio, width: Width) -> SongView:
    """Compose a song and save it."""
    parent = None if asked.song is None else studio.store.head(asked.song)
    chosen: Any = asked.model_dump(exclude={"lyrics", "song"}, exclude_none=True)
    song = api.compose(read_lyrics(asked.lyrics, asked.language), **(chosen | {"model": studio.model(asked.model)}))
    return song_view(studio.store, studio.store.add(Draft(song, "Composed", asked.lyrics, chosen), parent), width)


@router.get("/songs")
def songs(studio: Studio) -> list[Listed]:
    """The latest first."""
    return [Listed(**song) for song in studio.store.songs()]


@router.get("/songs/{song}")
def open_song(song: Id, studio: Studio, width: Width) -> SongView:
    """As it was left."""
    return song_view(studio.store, studio.store.head(song), width)


@router.delete("/songs/{song}", status_code=204)
def delete(song: Id, studio: Studio) -> None:
    """With its whole history."""
    studio.store.delete(studio.store.head(song).song_id)
