"""The studio's songs, each with every version that it has had."""

import json
import sqlite3
import time
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from starlette.exceptions import HTTPException

from tunesmith.formats import song_file
from tunesmith.formats.common import plain_text
from tunesmith.song import Song
from tunesmith.web.database import Database

FORMAT_VERSION = 1
_SCHEMA = """
CREATE TABLE IF NOT EXISTS songs (id INTEGER PRIMARY KEY AUTOINCREMENT, head INTEGER, changed REAL NOT NULL);
CREATE TABLE IF NOT EXISTS versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    song INTEGER NOT NULL REFERENCES songs ON DELETE CASCADE,
    parent INTEGER,
    kept INTEGER NOT NULL,
    made REAL NOT NULL,
    action TEXT NOT NULL,
    title TEXT NOT NULL,
    locked TEXT NOT NULL,
    options TEXT NOT NULL,
    lyrics TEXT NOT NULL,
    document BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS versions_of_a_song ON versions (song)
"""
_TAKES_LAST_SECONDS = 7 * 24 * 3600
_FORGET_TAKES = """
DELETE FROM versions WHERE song = :song AND NOT kept AND made < :before
AND id NOT IN (SELECT parent FROM versions WHERE song = :song AND parent NOT NULL)
"""


class Draft(NamedTuple):
    """What a version holds.

    Attributes:
        song: The music.
        action: What made it of its parent, for the history.
        lyrics: The words as they were typed.
        options: What the writer chose when composing.
        locked: The lines, from 0, that recomposing leaves alone.
    """

    song: Song
    action: str
    lyrics: str
    options: dict[str, Any]
    locked: Collection[int] = ()


class Version(NamedTuple):
    """A stored draft."""

    id: int
    song_id: int
    parent: int | None
    draft: Draft


class Store:
    """Versions form a tree, and a song's head is the one that it opens at. No edit removes a kept version."""

    def __init__(self, path: Path) -> None:
        self._database = Database(path, _SCHEMA, FORMAT_VERSION)

    def add(self, draft: Draft, parent: Version | None = None) -> Version:
        """A new head for the parent's song, or a new song."""
        with self._database.transaction() as db:
            song_id = parent.song_id if parent else db.execute("INSERT INTO songs (changed) VALUES (0)").lastrowid or 0
            version = _insert(db, draft, song_id, parent)
            _make_head(db, version)
        return version

    def offer(self, drafts: Sequence[Draft], parent: Version) -> list[Version]:
        """Takes, which join the history only if they are kept, and otherwise lapse."""
        with self._database.transaction() as db:
            db.execute(_FORGET_TAKES, {"song": parent.song_id, "before": time.time() - _TAKES_LAST_SECONDS})
            return [_insert(db, draft, parent.song_id, parent) for draft in drafts]

    def keep(self, version: Version) -> None:
        with self._database.transaction() as db:
            _make_head(db, version)

    def lock(self, version: Version, lines: Collection[int]) -> Version:
        with self._database.transaction() as db:
            db.execute("UPDATE versions SET locked = ? WHERE id = ?", (json.dumps(sorted(lines)), version.id))
        return version._replace(draft=version.draft._replace(locked=lines))

    def version(self, version_id: int) -> Version:
        return self._one("SELECT * FROM versions WHERE id = ?", version_id)

    def head(self, song_id: int) -> Version:
        return self._one("SELECT * FROM versions WHERE id = (SELECT head FROM songs WHERE id = ?)", song_id)

    def songs(self) -> list[dict[str, Any]]:
        return self._rows(
            "SELECT songs.id, title, changed FROM songs JOIN versions ON versions.id = head ORDER BY changed DESC"
        )

    def history(self, song_id: int) -> list[dict[str, Any]]:
        return self._rows("SELECT id, parent, action, made FROM versions WHERE song = ? AND kept ORDER BY id", song_id)

    def delete(self, song_id: int) -> None:
        with self._database.transaction() as db:
            db.execute("DELETE FROM songs WHERE id = ?", (song_id,))

    def _rows(self, query: str, *values: int) -> list[dict[str, Any]]:
        with self._database.transaction() as db:
            return [dict(row) for row in db.execute(query, values)]

    def _one(self, query: str, key: int) -> Version:
        if not (rows := self._rows(query, key)):
            raise HTTPException(404, "there is no such song: it may have been deleted")
        [row] = rows
        song, options, locked = song_file.parse(row["document"]), json.loads(row["options"]), json.loads(row["locked"])
        return Version(
            row["id"], row["song"], row["parent"], Draft(song, row["action"], row["lyrics"], options, locked)
        )


def _insert(db: sqlite3.Connection, draft: Draft, song_id: int, parent: Version | None) -> Version:
    song, parent_id = draft.song, parent.id if parent else None
    title = plain_text(song.title or next(song.lyrics.lines()).text)
    texts = draft.action, title, json.dumps(sorted(draft.locked)), json.dumps(draft.options), draft.lyrics
    row = song_id, parent_id, time.time(), *texts, song_file.render(song)
    added = db.execute("INSERT INTO versions VALUES (NULL, ?, ?, 0, ?, ?, ?, ?, ?, ?, ?)", row)
    return Version(added.lastrowid or 0, song_id, parent_id, draft)


def _make_head(db: sqlite3.Connection, version: Version) -> None:
    db.execute("UPDATE versions SET kept = 1 WHERE id = ?", (version.id,))
    db.execute("UPDATE songs SET head = ?, changed = ? WHERE id = ?", (version.id, time.time(), version.song_id))
