"""What the commands print."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click

from tunesmith.files import shown
from tunesmith.song import Song
from tunesmith.words import LANGUAGE_NAMES


class Report(NamedTuple):
    """Notes for the writer, and a description of each song with the files that hold it."""

    notices: Sequence[str] = ()
    songs: Sequence[tuple[str, Sequence[Path]]] = ()

    def show(self, prefix: str = "") -> None:
        for notice in self.notices:
            click.echo(f"note: {prefix}{notice}", err=True)
        for description, paths in self.songs:
            click.echo(prefix + description)
            for path in paths:
                click.echo(f"  {shown(path)}")


def describe(song: Song) -> str:
    seed = f", seed {song.origin.seed}" if song.origin else ""
    style = f", style {song.origin.style}" if song.origin and song.origin.style else ""
    bars = f"{song.bars} bars"
    return f"{LANGUAGE_NAMES[song.language]}, {song.key}, {song.meter}, tempo {song.tempo}, {bars}{style}{seed}"


def refuse(message: str, status: int = 1) -> int:
    click.echo(f"tunesmith: {' '.join(line.strip() for line in message.splitlines())}", err=True)
    return status
