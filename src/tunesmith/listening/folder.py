"""A test's folder: which clip is whose, the clips' sound, and the ratings."""

import sqlite3
from pathlib import Path

import msgspec

from tunesmith.errors import TunesmithError
from tunesmith.files import shown
from tunesmith.frozen import Frozen
from tunesmith.listening.protocols import Protocol
from tunesmith.web.database import Database

FORMAT_VERSION = 1
MANIFEST = "test.json"
_SCHEMA = """
CREATE TABLE IF NOT EXISTS listeners (number INTEGER PRIMARY KEY, token TEXT UNIQUE NOT NULL);
CREATE TABLE IF NOT EXISTS ratings (
    listener INTEGER NOT NULL REFERENCES listeners,
    clip TEXT NOT NULL,
    question TEXT NOT NULL,
    score INTEGER NOT NULL,
    made REAL NOT NULL,
    PRIMARY KEY (listener, clip, question)
)
"""


class Clip(Frozen, frozen=True):
    """`name` is random, and is all that a listener learns of it besides its words."""

    name: str
    system: str
    passage: int
    words: tuple[str, ...]


class ListeningTest(Frozen, frozen=True):
    """What `test.json` holds."""

    version: int
    protocol: Protocol
    clips: tuple[Clip, ...]


class _Versioned(msgspec.Struct):
    version: int


def read_test(folder: Path) -> ListeningTest:
    try:
        data = (folder / MANIFEST).read_bytes()
        if (version := msgspec.json.decode(data, type=_Versioned).version) > FORMAT_VERSION:
            raise TunesmithError(f"the test in {shown(folder)} has format version {version}: upgrade Tunesmith")
        return msgspec.json.decode(data, type=ListeningTest)
    except (OSError, msgspec.DecodeError, UnicodeError) as error:
        raise TunesmithError(f"{shown(folder)} holds no test: make one with `tunesmith listen create`") from error


def clip_path(folder: Path, clip: Clip) -> Path:
    return folder / "clips" / f"{clip.name}.wav"


def open_ratings(folder: Path) -> Database:
    return Database(folder / "ratings.sqlite", _SCHEMA, FORMAT_VERSION)


def all_ratings(folder: Path) -> list[sqlite3.Row]:
    with open_ratings(folder).transaction() as db:
        return db.execute("SELECT * FROM ratings ORDER BY listener, made, question").fetchall()
