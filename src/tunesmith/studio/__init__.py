"""The studio: a page for writing songs, and the HTTP API under it."""

import threading
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Response

from tunesmith import api
from tunesmith.composing.models import load_model
from tunesmith.errors import TunesmithError
from tunesmith.formats.sheet.svg import font_faces, picture
from tunesmith.home import home
from tunesmith.lyrics import read_lyrics
from tunesmith.runtime.folder import find_model, shipped_models
from tunesmith.studio import downloads, edits, songs, words
from tunesmith.studio.context import Workshop
from tunesmith.studio.singer import Singer
from tunesmith.studio.store import Store
from tunesmith.web import make_app


def studio_app(own_models: Sequence[Path] = ()) -> FastAPI:
    """`own_models` are offered beside the shipped ones, by their folders' names."""
    models = {name: find_model(name) for name in shipped_models()}
    for folder in own_models:
        load_model(folder)
        if models.setdefault(name := folder.resolve().name, folder) != folder:
            raise TunesmithError(f"there are two models named {name}: rename the folder")
    app = make_app("Tunesmith studio", Path(__file__).parent / "static")
    app.state.workshop = Workshop(Store(home() / "studio.sqlite"), Singer(), models)
    app.router.lifespan_context = _lifespan
    for routes in (words, songs, edits, downloads):
        app.include_router(routes.router)
    app.get("/fonts.css", include_in_schema=False)(lambda: Response(font_faces(), media_type="text/css"))
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    (warming := threading.Thread(target=_warm_up)).start()
    yield
    app.state.workshop.singer.close()
    warming.join()


def _warm_up() -> None:
    """Load the model and the dictionaries while the writer is still typing."""
    picture(api.compose(read_lyrics("la la la 啦啦")))
