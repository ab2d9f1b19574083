"""Composing for many lyric files, on every core."""

import os
import signal
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import click

from tunesmith.cli.report import Report, refuse
from tunesmith.errors import TunesmithError
from tunesmith.files import shown


def run_batch(sources: Sequence[str], prepare: Callable[[str], Callable[[], Report]], *, in_turn: bool) -> int:
    """Report on each file in order, going on past a bad one. Gives the exit status.

    `in_turn` is for work that already uses every core.
    """
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # Ctrl-C reaches every process. The workers finish their songs, and this one says that it was interrupted.
    deaf = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    pool = ThreadPoolExecutor(1) if in_turn else ProcessPoolExecutor(min(cores, len(sources)), initializer=deaf)
    failures = 0
    try:
        jobs: list[Future[Report]] = []
        for source in sources:
            try:
                jobs.append(pool.submit(prepare(source)))
            except TunesmithError as error:
                jobs.append(Future())
                jobs[-1].set_exception(error)
        for source, job in zip(sources, jobs, strict=True):
            try:
                job.result().show(f"{shown(source)}: ")
            except (TunesmithError, OSError, BrokenExecutor) as error:
                failures += refuse(f"{shown(source)}: {error}")
    finally:
        pool.shutdown(cancel_futures=True)
    if failures:
        click.echo(f"{len(sources) - failures} of {len(sources)} files were composed.")
    return int(bool(failures))
