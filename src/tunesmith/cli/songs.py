"""The songwriter's commands."""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Unpack

import click
from msgspec.structs import replace

from tunesmith import api, formats
from tunesmith.cli.outputs import Outputs
from tunesmith.errors import TunesmithError
from tunesmith.files import shown
from tunesmith.lyrics import as_json, as_table, decode, read_bytes, read_lyrics
from tunesmith.song import Song
from tunesmith.wishes import DEFAULT_RANGE, VOICES
from tunesmith.words import LANGUAGE_NAMES, Language, Lyrics

_lyrics_argument = click.argument("source", metavar="LYRICS")
_language_option = click.option(
    "--language",
    type=click.Choice(list(LANGUAGE_NAMES), case_sensitive=False),
    help="English, Mandarin or Cantonese. Default: from the words.",
)
_OUTPUT_HELP = f"A file to write or replace: {', '.join(formats.SUFFIXES)}. May be repeated."


def _model_options(command: Callable[..., None]) -> Callable[..., None]:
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


@click.command()
@_lyrics_argument
@click.option("-o", "--output", "named", multiple=True, metavar="FILE", help=_OUTPUT_HELP)
@_language_option
@click.option("--title", help="Default: the title above the words, or the file's name.")
@click.option("--key", metavar="KEY", help='Such as "G major" or "F# minor". Default: one that suits the voice.')
@click.option("--meter", "--metre", metavar="[4/4|3/4|6/8]", help="Default: 4/4.")
@click.option("--tempo", type=int, help="Beats a minute; dotted quarters in 6/8. Default: one that suits the words.")
@click.option("--voice", metavar=f"[{'|'.join(VOICES)}]", help="Keep to this voice's range.")
@click.option("--range", metavar="LOW-HIGH", help=f"Keep to these notes. Default: {DEFAULT_RANGE}.")
@click.option(
    "--mood",
    metavar="[bright|dark]",
    help="Dark is slower and, unless --key is given, minor. Default: bright.",
)
@click.option("--chords", metavar="CHORDS", help='Fit the melody to a progression: "C G Am F", or "C G | Am F".')
@_model_options
def compose(source: str, named: Sequence[str], takes: int, **options: Unpack[api.Options]) -> None:
    """Set the words in LYRICS, a text file or - for standard input, to a melody.

    With no -o, it writes MIDI, MusicXML and JSON into the current folder, never over an existing file.
    """
    outputs = Outputs(named, source, takes)
    outputs.protect(source)
    words = _read(source, options.get("language"), meanwhile=lambda: import_module("onnxruntime"))
    if not words.title and source != "-":
        words = replace(words, title=_title_of(Path(source)))
    songs = api.compose_takes(words, takes, **options)
    _tell(words)
    _write(songs, outputs)


@click.command()
@click.argument("source", metavar="SONG.json")
@click.option("-o", "--output", "named", multiple=True, metavar="FILE", help=_OUTPUT_HELP)
@click.option("--line", type=int, multiple=True, help="A line to write again, from 1. May be repeated.")
@click.option("--section", help='A section to write again, such as chorus or "Verse 2". --line then counts within it.')
@click.option(
    "--lyrics", "new_words", metavar="FILE", help="The whole new text. Lines that did not change keep their notes."
)
@_model_options
def revise(
    source: str,
    named: Sequence[str],
    line: Sequence[int],
    section: str | None,
    new_words: str | None,
    takes: int,
    **options: Unpack[api.ModelOptions],
) -> None:
    """Write part of a saved song again. The other lines and the chords stay as they are.

    With no -o, it writes MIDI, MusicXML and JSON into the current folder, never over an existing file.
    """
    outputs, song = Outputs(named, source, takes), formats.load(source)
    words = None
    if new_words is not None:
        outputs.protect(new_words)
        words = _read(new_words, song.language)
    songs = api.revise_takes(song, takes, line=line, section=section, lyrics=words, **options)
    if words:
        _tell(words)
    _write(songs, outputs)


@click.command()
@_lyrics_argument
@_language_option
@click.option("--json", "for_programs", is_flag=True, help="Print JSON, with one object a syllable.")
def lyrics(source: str, language: Language | None, for_programs: bool) -> None:
    """Show how the words in LYRICS will be read."""
    words = _read(source, language)
    _tell(words)
    click.echo(json.dumps(as_json(words), ensure_ascii=False) if for_programs else as_table(words))


@click.command()
@click.argument("source", metavar="SONG.json")
@click.option("-o", "--output", "named", multiple=True, required=True, metavar="FILE", help=_OUTPUT_HELP)
def export(source: str, named: Sequence[str]) -> None:
    """Write a saved song in other formats."""
    outputs = Outputs(named, source)
    for path in outputs.write(formats.load(source)):
        click.echo(shown(path))


def _write(songs: Sequence[Song], outputs: Outputs) -> None:
    for take, song in enumerate(songs):
        paths = outputs.write(song, take)
        click.echo(_describe(song))
        for path in paths:
            click.echo(f"  {shown(path)}")


def _read(source: str, language: Language | None, meanwhile: Callable[[], object] = object) -> Lyrics:
    """Detecting the encoding mostly unpacks tables, which leaves the interpreter free for other work."""
    try:
        with click.open_file(source, "rb") as stream:
            data = read_bytes(stream)
    except OSError as error:
        raise TunesmithError(f"cannot read {shown(source)}: {str(error.strerror).lower()}") from None
    with ThreadPoolExecutor(1) as pool:
        text = pool.submit(decode, data)
        meanwhile()
    return read_lyrics(text.result(), language)


def _title_of(path: Path) -> str:
    name = " ".join("".join(c if c.isprintable() and c not in "_-" else " " for c in path.stem).split())
    return name[:1].upper() + name[1:]


def _tell(words: Lyrics) -> None:
    for notice in words.notices:
        click.echo(f"note: {notice}", err=True)


def _describe(song: Song) -> str:
    seed = f", seed {song.origin.seed}" if song.origin else ""
    style = f", style {song.origin.style}" if song.origin and song.origin.style else ""
    bars = f"{song.bars} bars"
    return f"{LANGUAGE_NAMES[song.language]}, {song.key}, {song.meter}, tempo {song.tempo}, {bars}{style}{seed}"
