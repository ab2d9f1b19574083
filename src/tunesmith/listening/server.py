"""The page that listeners see. Nothing that it serves says whose a clip is."""

import secrets
import sqlite3
import time
from pathlib import Path
from random import Random
from typing import Annotated, Any

import msgspec
from fastapi import FastAPI, HTTPException, Response
from pydantic import Field, StrictInt

from tunesmith.errors import TunesmithError
from tunesmith.listening.folder import clip_path, open_ratings, read_test
from tunesmith.web import Strict, make_app

MAX_LISTENERS = 10_000


class Rating(Strict):
    """A score for each question, by its name."""

    scores: Annotated[dict[str, StrictInt], Field(max_length=16)]


def listening_app(folder: Path, *, shared: bool = False) -> FastAPI:
    test = read_test(folder)
    clips, protocol, database = {clip.name: clip for clip in test.clips}, test.protocol, open_ratings(folder)
    app = make_app("Tunesmith listening test", Path(__file__).parent / "static", shared=shared)

    @app.post("/api/listeners", status_code=201)
    def join() -> dict[str, str]:
        """A token that stands for the listener, of whom nothing else is stored."""
        with database.transaction() as db:
            if db.execute("SELECT count(*) FROM listeners").fetchone()[0] >= MAX_LISTENERS:
                raise TunesmithError(f"the test is full: it takes {MAX_LISTENERS:,} listeners")
            db.execute("INSERT INTO listeners (token) VALUES (?)", [token := secrets.token_hex(16)])
        return {"token": token}

    @app.get("/api/listeners/{token}")
    def sitting(token: str) -> dict[str, Any]:
        """The questions, and the clips in this listener's own order."""
        with database.transaction() as db:
            rated = {row[0] for row in db.execute("SELECT clip FROM ratings WHERE listener = ?", [_number(db, token)])}
        # By their random names first, since a listener who knows the token could undo the shuffle.
        order = Random(token).sample(sorted(clips), len(clips))
        listed = [{"name": name, "words": clips[name].words, "rated": name in rated} for name in order]
        return {"protocol": msgspec.to_builtins(protocol), "clips": listed}

    @app.put("/api/listeners/{token}/ratings/{name}", status_code=204)
    def rate(token: str, name: str, rating: Rating) -> None:
        """A second rating of a clip replaces the first."""
        if name not in clips:
            raise HTTPException(404, "there is no such clip")
        names, scores = [question.name for question in protocol.questions], protocol.scores
        if rating.scores.keys() != set(names) or not all(score in scores for score in rating.scores.values()):
            raise TunesmithError(f"give each of {', '.join(names)} a score from {scores[0]} to {scores[-1]}")
        with database.transaction() as db:
            rows = [(_number(db, token), name, *answer, time.time()) for answer in rating.scores.items()]
            db.executemany("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)", rows)

    @app.get("/api/clips/{name}", response_class=Response)
    def sound(name: str) -> Response:
        """Without the file's date, which would show the order in which the clips were made."""
        if name not in clips:
            raise HTTPException(404, "there is no such clip")
        return Response(clip_path(folder, clips[name]).read_bytes(), media_type="audio/wav")

    return app


def _number(db: sqlite3.Connection, token: str) -> int:
    if not (row := db.execute("SELECT number FROM listeners WHERE token = ?", [token]).fetchone()):
        raise HTTPException(404, "there is no such listener")
    return row[0]
