"""Downloading the data sets at their pinned commits, with git."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from tunesmith.corpus.sources import SOURCES, Source
from tunesmith.errors import TunesmithError
from tunesmith.progress import track

GITHUB = "https://github.com"


def fetch(folder: Path, host: str = GITHUB, sources: Sequence[Source] = SOURCES) -> None:
    """Put each data set's files in a folder of its name. One that is already there is left alone.

    One that fails does not hold up the others: the failures are raised together at the end.
    """
    if not shutil.which("git"):
        raise TunesmithError("fetching the data sets needs git, which is not installed")
    failures = {}
    for source in track(sources, "Fetching the data sets"):
        if not (folder / source.name).exists():
            try:
                _check_out(source, f"{host.rstrip('/')}/{source.repository}", folder)
            except subprocess.CalledProcessError as error:
                failures[source.name] = error.stderr.strip().partition("\n")[0]
    if failures:
        cause = next(iter(failures.values()))
        raise TunesmithError(f"could not fetch {', '.join(failures)} ({cause}): run the command again to resume")


def _check_out(source: Source, url: str, folder: Path) -> None:
    # The folder takes its real name only when it is whole, and until then git keeps what it has received.
    partial = folder / f"{source.name}.partial"
    partial.mkdir(parents=True, exist_ok=True)
    for lock in partial.glob(".git/**/*.lock"):
        lock.unlink()

    def git(*arguments: str) -> None:
        environment = os.environ | {"GIT_TERMINAL_PROMPT": "0", "GIT_DIR": ".git", "GIT_WORK_TREE": "."}
        command = ["git", "-c", "core.autocrlf=false", *arguments]
        subprocess.run(command, cwd=partial, env=environment, check=True, capture_output=True, text=True)

    git("init")
    git("config", "remote.origin.url", url)
    git("sparse-checkout", "set", "--no-cone", "/LICENSE*", "README*", *source.paths)
    git("fetch", "--depth=1", "--filter=blob:none", "origin", source.commit)
    git("checkout", "--force", source.commit)
    shutil.rmtree(partial / ".git", ignore_errors=True)
    partial.rename(folder / source.name)
