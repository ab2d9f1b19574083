"""A SQLite file with a format version."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tunesmith.errors import TunesmithError
from tunesmith.files import shown


class Database:
    """Safe to share between threads. What a transaction wrote is on the disk when it ends."""

    def __init__(self, path: Path, schema: str, version: int) -> None:
        self._path, self._lock = path, threading.Lock()
        path.parent.mkdir(parents=True, exist_ok=True)
        # Unpublished songs are nobody else's business.
        path.touch(mode=0o600)
        with self._refusing():
            self._connection = sqlite3.connect(path, timeout=30, check_same_thread=False, isolation_level=None)
            self._connection.row_factory = sqlite3.Row
            [found] = self._connection.execute("PRAGMA user_version").fetchone()
            if found > version:
                raise TunesmithError(f"{shown(path)} has format version {found}: upgrade Tunesmith to open it")
            if not found:
                self._connection.executescript(f"BEGIN IMMEDIATE; {schema}; PRAGMA user_version = {version}; COMMIT")
            self._connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON"
            )

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._refusing(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise TunesmithError(f"cannot use {shown(self._path)}: {error}") from error
