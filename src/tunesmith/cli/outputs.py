"""Naming and writing the files that a command makes."""

import os
import sys
from collections.abc import Container, Iterator, Sequence
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import Any

import click

from tunesmith import formats
from tunesmith.errors import TunesmithError
from tunesmith.files import StrPath, shown, write_atomically
from tunesmith.song import Song

NAME = "{name}"
"""In a path, this stands for the input's name."""

# Leaves room in a 255-byte file name for a number and a suffix.
_LONGEST_STEM = 220
_USUAL = (".mid", ".musicxml", ".json")


class Outputs:
    """The paths for each take, checked before the work. Paths that the user did not name never replace a file."""

    def __init__(
        self,
        named: Sequence[str],
        source: str,
        rendition: formats.Rendition,
        takes: int = 1,
        taken: set[str] | None = None,
    ) -> None:
        """`named` are files, or one folder for the usual ones. `taken` are the paths of a batch's other songs."""
        taken = set() if taken is None else taken
        self._replace, self.rendition = names_files(named), rendition
        stem = "song" if source == "-" else Path(source).stem
        while len(os.fsencode(stem)) > _LONGEST_STEM:
            stem = stem[:-1]
        if self._replace:
            self._paths = _numbered([Path(name.replace(NAME, stem)) for name in named], takes)
        else:
            suffixes = [*_USUAL, *[".wav"] * rendition.get("sing", False)]
            self._paths = _free_paths(Path(*named), stem, suffixes, takes, taken)
        for path in self:
            formats.check_path(path)
            if _identity(path) in taken:
                raise TunesmithError(f"cannot write {shown(path)}: another song of this batch has that name")
        formats.check_rendition([path.suffix for path in self], rendition)
        taken.update(map(_identity, self))

    def __iter__(self) -> Iterator[Path]:
        return (path for paths in self._paths for path in paths)

    def protect(self, inputs: Container[tuple[int, int]], role: str = "the lyrics file") -> None:
        """Refuse to write over a file that we could not write again. `inputs` are from `file_ids`."""
        for path in self:
            if any(each in inputs for each in file_ids(path)):
                raise TunesmithError(f"cannot write {shown(path)}: it is {role}")

    def write(self, song: Song, take: int = 0) -> list[Path]:
        paths = self._paths[take]
        # All are rendered first, so that a format's refusal leaves every file as it was.
        for path, data in [(path, self._render(song, path.suffix)) for path in paths]:
            write_atomically(path, data, replace=self._replace)
        return paths

    def _render(self, song: Song, suffix: str) -> bytes:
        with ExitStack() as stack:
            bars: list[Any] = []

            def progress(_done: int, lines: int) -> None:
                if not bars:
                    bar = click.progressbar(
                        length=lines, label="Singing", file=sys.stderr, hidden=not sys.stderr.isatty()
                    )
                    bars.append(stack.enter_context(bar))
                bars[0].update(1)

            return formats.render(song, suffix, **(self.rendition | {"progress": progress}))


def file_ids(*paths: StrPath) -> set[tuple[int, int]]:
    """The same for a file under any of its names. One that does not exist has none."""
    return {(found.st_dev, found.st_ino) for found in map(os.stat, filter(os.path.exists, paths))}


def names_files(named: Sequence[str]) -> bool:
    """A folder that is named like a file is a mistake, and is refused as that file."""
    is_folder = len(named) == 1 and os.path.isdir(named[0]) and Path(named[0]).suffix not in formats.FORMATS  # noqa: PTH112
    return bool(named) and not is_folder


def _identity(path: Path) -> str:
    """Many file systems take no notice of case."""
    return os.path.realpath(path).casefold()


def _numbered(paths: Sequence[Path], takes: int) -> list[list[Path]]:
    if takes == 1:
        return [list(paths)]
    for path in paths:
        formats.check_path(path)
    return [[path.with_stem(f"{path.stem}-{take}") for path in paths] for take in range(1, takes + 1)]


def _free_paths(folder: Path, stem: str, suffixes: Sequence[str], takes: int, taken: set[str]) -> list[list[Path]]:
    stems = (f"{stem}_{attempt}" if attempt > 1 else stem for attempt in count(1))
    choices = (_numbered([folder / (stem + suffix) for suffix in suffixes], takes) for stem in stems)
    return next(
        choice
        for choice in choices
        if not any(os.path.lexists(path) or _identity(path) in taken for paths in choice for path in paths)
    )
