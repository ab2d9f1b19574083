"""Naming and writing the files that a command makes."""

import os
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from tunesmith import formats
from tunesmith.errors import TunesmithError
from tunesmith.files import shown, write_atomically
from tunesmith.song import Song

# Leaves room in a 255-byte file name for a number and a suffix.
_LONGEST_STEM = 220


class Outputs:
    """The paths for each take, checked before the work. Paths that the user did not name never replace a file."""

    def __init__(self, named: Sequence[str], source: str, takes: int = 1) -> None:
        self._replace = bool(named)
        for name in named:
            formats.check_path(name)
        self._paths = _numbered([Path(name) for name in named], takes) if named else _free_paths(source, takes)
        for path in (path for paths in self._paths for path in paths):
            formats.check_path(path)

    def protect(self, source: str) -> None:
        """Refuse to write over the file that the words came from."""
        for path in (path for paths in self._paths for path in paths):
            if path.exists() and os.path.exists(source) and path.samefile(source):  # noqa: PTH110 - any text may come
                raise TunesmithError(f"cannot write {shown(path)}: it is the lyrics file")

    def write(self, song: Song, take: int = 0) -> list[Path]:
        paths = self._paths[take]
        # All are rendered first, so that a format's refusal leaves every file as it was.
        for path, data in [(path, formats.render(song, path.suffix)) for path in paths]:
            write_atomically(path, data, replace=self._replace)
        return paths


def _numbered(paths: Sequence[Path], takes: int) -> list[list[Path]]:
    if takes == 1:
        return [list(paths)]
    return [[path.with_stem(f"{path.stem}-{take}") for path in paths] for take in range(1, takes + 1)]


def _free_paths(source: str, takes: int) -> list[list[Path]]:
    stem = "song" if source == "-" else Path(source).stem
    while len(os.fsencode(stem)) > _LONGEST_STEM:
        stem = stem[:-1]
    stems = (f"{stem}_{attempt}" if attempt > 1 else stem for attempt in count(1))
    choices = (_numbered([Path(stem + suffix) for suffix in formats.SUFFIXES], takes) for stem in stems)
    return next(choice for choice in choices if not any(os.path.lexists(path) for paths in choice for path in paths))
