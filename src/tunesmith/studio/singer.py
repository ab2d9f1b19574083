"""Singing in a process of its own, one song at a time, so that the studio stays quick meanwhile."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Literal

from tunesmith import formats
from tunesmith.errors import TunesmithError
from tunesmith.song import Song
from tunesmith.voices import check_singable

_REMEMBERED, _MOST_WAITING = 4, 8


@dataclass
class Performance:
    """`done` of `lines` are sung. While `lines` is 0 it is waiting its turn, or loading the voice."""

    state: Literal["working", "ready", "failed"] = "working"
    done: int = 0
    lines: int = 0
    error: str = ""
    wav: bytes = b""


class Singer:
    """It remembers the last few performances."""

    def __init__(self) -> None:
        self._performances: dict[tuple[Song, bool], Performance] = {}
        self._lock, self._queue = threading.Lock(), ThreadPoolExecutor(1)

    def start(self, song: Song, *, backing: bool) -> Performance:
        """Unless it is under way or done."""
        check_singable(sung.syllable for sung in song.syllables())
        with self._lock:
            performance = self._performances.get((song, backing))
            if performance is None or performance.state == "failed":
                finished = [key for key, each in self._performances.items() if each.state != "working"]
                if len(self._performances) - len(finished) >= _MOST_WAITING:
                    raise TunesmithError(f"{_MOST_WAITING} songs are waiting to be sung: try again when one is done")
                for key in finished[:-_REMEMBERED]:
                    del self._performances[key]
                performance = self._performances[song, backing] = Performance()
                self._queue.submit(_follow, performance, song, backing)
            return performance

    def find(self, song: Song, *, backing: bool) -> Performance | None:
        return self._performances.get((song, backing))

    def close(self) -> None:
        self._queue.shutdown(wait=False, cancel_futures=True)
        for process in multiprocessing.active_children():
            process.terminate()


def _follow(performance: Performance, song: Song, backing: bool) -> None:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    try:
        with theirs:
            context.Process(target=_sing, args=(theirs, song, backing), daemon=True).start()
        while isinstance(news := ours.recv(), tuple):
            performance.done, performance.lines = news
    except (EOFError, OSError):
        news = "the singing stopped unexpectedly, perhaps for lack of memory"
    if isinstance(news, bytes):
        performance.wav, performance.state = news, "ready"
    else:
        performance.error, performance.state = news, "failed"


def _sing(pipe: Connection, song: Song, backing: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    try:
        pipe.send(formats.render(song, ".wav", sing=True, backing=backing, progress=lambda *news: pipe.send(news)))
    except TunesmithError as error:
        pipe.send(str(error))
