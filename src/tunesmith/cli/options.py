"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from tunesmith import api, formats
from tunesmith.cli.outputs import NAME
from tunesmith.words import LANGUAGE_NAMES

Command = Callable[..., Any]
FOLDER = click.Path(file_okay=False, path_type=Path)

language_option = click.option(
    "--language",
    type=click.Choice(list(LANGUAGE_NAMES), case_sensitive=False),
    help="English, Mandarin or Cantonese. Default: from the words.",
)


def model_options(command: Command) -> Command:
    for option in (
        click.option("--model", metavar="NAME|FOLDER", help="Default: composer."),
        click.option(
            "--takes", type=click.IntRange(1, api.MAX_TAKES), default=1, help="How many different songs to write."
        ),
        click.option("--seed", type=int, help="The same seed gives the same song. Default: a fresh one."),
        click.option("--style", type=int, help="One of the model's styles, from 1. The composer has four."),
    ):
        command = option(command)
    return command


def output_options(*, required: bool = False) -> Callable[[Command], Command]:
    """The command is given `named` and `rendition`."""
    files = f"A file to write or replace: {', '.join(formats.FORMATS)}. May be repeated."
    others = f"{NAME} in it stands for the input's name. A folder gets the usual files."

    def decorate(command: Command) -> Command:
        @click.option(
            "-o", "--output", "named", multiple=True, required=required, metavar="FILE", help=f"{files} {others}"
        )
        @click.option("--sing", is_flag=True, help="Have a voice sing the words in the .wav. Needs the sing extra.")
        @click.option("--no-backing", is_flag=True, help="Leave the chords and bass out of .wav and .mid.")
        @click.option(
            "--midi-lyrics",
            type=click.Choice(["default", "synth"]),
            default="default",
            help="synth writes .mid for Synthesizer V and OpenUtau.",
        )
        @wraps(command)
        def gathered(sing: bool, no_backing: bool, midi_lyrics: Any, **options: object) -> object:  # noqa: ANN401
            rendition = formats.Rendition(sing=sing, backing=not no_backing, midi_lyrics=midi_lyrics)
            return command(rendition=rendition, **options)

        return gathered

    return decorate
