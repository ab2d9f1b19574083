"""The commands that open a web page. They need the studio extra."""

import socket
import webbrowser
from collections.abc import Sequence
from pathlib import Path

import click

from tunesmith.cli.options import FOLDER, language_option
from tunesmith.extras import needing
from tunesmith.words import Language

_PORT = click.IntRange(0, 65535)
_test_argument = click.argument("folder", metavar="TEST", type=FOLDER)
_browser_option = click.option("--no-browser", is_flag=True, help="Only print the address.")


@click.command()
@click.option("--port", type=_PORT, default=8440, help="Default: 8440. With 0, any that is free.")
@click.option("--model", "models", type=FOLDER, multiple=True, help="Offer a model of your own too. May be repeated.")
@_browser_option
def studio(port: int, models: Sequence[Path], no_browser: bool) -> None:
    """Write, hear and revise songs in the browser."""
    with needing("studio"):
        from tunesmith.studio import studio_app
        from tunesmith.web import serve

    serve(studio_app(models), port, lambda port: _announce("The studio", port, browse=not no_browser))


@click.group()
def listen() -> None:
    """Run a blind listening test of models and human melodies."""


@listen.command()
@_test_argument
@click.option("--model", "models", metavar="NAME|FOLDER", multiple=True, help="A model to test. May be repeated.")
@click.option(
    "--human", metavar="FOLDER|corpus", help="Songs whose words are set, and whose own melodies are tested too."
)
@click.option(
    "--lyrics", type=click.Path(path_type=Path), multiple=True, help="Or a lyrics file to set. May be repeated."
)
@language_option
@click.option(
    "--questions", type=click.Choice(["thesis", "dmg"]), default="thesis", help="Whose test. Default: thesis."
)
@click.option("--passages", type=click.IntRange(1, 200), help="How many. Default: the paper's, 3 or 20.")
@click.option("--sing", is_flag=True, help="Sing the words, where otherwise they are shown and an instrument plays.")
@click.option("--seed", type=click.IntRange(0, 2**32), default=0, help="Default: 0.")
def create(
    folder: Path,
    models: Sequence[str],
    human: str | None,
    lyrics: Sequence[Path],
    language: Language | None,
    questions: str,
    passages: int | None,
    sing: bool,
    seed: int,
) -> None:
    """Make a test in the new folder TEST."""
    if bool(human) == bool(lyrics):
        raise click.UsageError("give either --human or --lyrics for the words")
    if len(set(models)) + bool(human) < 2:
        raise click.UsageError("a test compares two things or more: give --model, and --human or another --model")
    with needing("studio"):
        from tunesmith.listening import building, protocols
        from tunesmith.listening import passages as sources

    protocol = protocols.PROTOCOLS[questions]
    found = (
        sources.human_passages(human, language, protocol.lines)
        if human
        else sources.typed_passages(lyrics, language, protocol.lines)
    )
    test = building.create(folder, found, models, protocol, passages or protocol.passages, sing=sing, seed=seed)
    click.echo(f"{len(test.clips)} clips are in {folder}. Next: tunesmith listen serve {folder}")


@listen.command("serve")
@_test_argument
@click.option("--port", type=_PORT, default=8441, help="Default: 8441. With 0, any that is free.")
@click.option("--share", is_flag=True, help="Let other machines on the network take the test. They reach nothing else.")
@_browser_option
def serve_test(folder: Path, port: int, share: bool, no_browser: bool) -> None:
    """Let listeners take the test, and store their ratings in its folder."""
    with needing("studio"):
        from tunesmith.listening.server import listening_app
        from tunesmith.web import serve

    def ready(port: int) -> None:
        if share:
            click.echo(f"Other machines can open http://{socket.gethostname()}:{port}/, or this one's IP address.")
        _announce("The test", port, browse=not no_browser)

    serve(listening_app(folder, shared=share), port, ready, shared=share)


@listen.command()
@_test_argument
def report(folder: Path) -> None:
    """Print the means with their confidence intervals, and write a chart and CSV files."""
    with needing("studio"):
        from tunesmith.listening.results import report

    click.echo(report(folder))


def _announce(what: str, port: int, *, browse: bool) -> None:
    click.echo(f"{what} is at http://127.0.0.1:{port}/ (Ctrl-C stops it)")
    if browse:
        from threading import Thread

        # A browser in the terminal would not return until it is closed.
        Thread(target=webbrowser.open, args=[f"http://127.0.0.1:{port}/"], daemon=True).start()
