"""The songwriter's commands."""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Unpack

import click
from msgspec.structs import replace

from tunesmith import api, importing
from tunesmith.cli.options import language_option, model_options, output_options
from tunesmith.cli.outputs import NAME, Outputs, file_ids, names_files
from tunesmith.cli.report import Report, describe
from tunesmith.errors import TunesmithError
from tunesmith.files import shown
from tunesmith.formats import Rendition
from tunesmith.lyrics import as_json, as_table, decode, read_bytes, read_lyrics
from tunesmith.song import Song
from tunesmith.voices import check_singable
from tunesmith.wishes import DEFAULT_RANGE, VOICES
from tunesmith.words import Language, Lyrics


@click.command()
@click.argument("sources", metavar="LYRICS...", nargs=-1, required=True)
@output_options()
@language_option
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
@model_options
def compose(
    sources: Sequence[str], named: Sequence[str], rendition: Rendition, takes: int, **options: Unpack[api.Options]
) -> int:
    """Set the words in each of LYRICS, a text file or - for standard input, to a melody.

    With no -o, it writes MIDI, MusicXML and JSON into the current folder, never over an existing file.
    """
    taken: set[str] = set()
    inputs = file_ids(*sources)

    def prepare(source: str) -> Callable[[], Report]:
        outputs = Outputs(named, source, rendition, takes, taken)
        outputs.protect(inputs)
        return partial(_compose, source, outputs, takes, options)

    if len(sources) == 1:
        prepare(sources[0])().show()
        return 0
    from tunesmith.cli.batch import run_batch

    if "-" in sources:
        raise TunesmithError("standard input cannot be one of several lyrics files")
    if names_files(named) and not all(NAME in name for name in named):
        raise TunesmithError(f"with several lyrics files, -o needs a folder, or {NAME} in it as in out/{NAME}.mid")
    api.check_options(takes, **options)
    return run_batch(sources, prepare, in_turn=rendition["sing"])


@click.command()
@click.argument("source", metavar="SONG")
@output_options()
@language_option
@click.option("--line", type=int, multiple=True, help="A line to write again, from 1. May be repeated.")
@click.option("--section", help='A section to write again, such as chorus or "Verse 2". --line then counts within it.')
@click.option(
    "--lyrics", "new_words", metavar="FILE", help="The whole new text. Lines that did not change keep their notes."
)
@model_options
def revise(
    source: str,
    named: Sequence[str],
    rendition: Rendition,
    language: Language | None,
    line: Sequence[int],
    section: str | None,
    new_words: str | None,
    takes: int,
    **options: Unpack[api.ModelOptions],
) -> None:
    """Write part of SONG again: a .json song file, MusicXML, MIDI or .kar. The other lines and the chords stay.

    With no -o, it writes MIDI, MusicXML and JSON into the current folder, never over an existing file.
    """
    outputs = Outputs(named, source, rendition, takes)
    song, notices = _load(source, language, outputs)
    words = None
    if new_words is not None:
        outputs.protect(file_ids(new_words))
        words = _read(new_words, song.language)
    songs = api.revise_takes(song, takes, line=line, section=section, lyrics=words, **options)
    _write(songs, outputs, (*notices, *(words.notices if words else ()))).show()


@click.command()
@click.argument("source", metavar="LYRICS")
@language_option
@click.option("--json", "for_programs", is_flag=True, help="Print JSON, with one object a syllable.")
def lyrics(source: str, language: Language | None, for_programs: bool) -> None:
    """Show how the words in LYRICS will be read."""
    words = _read(source, language)
    Report(words.notices).show()
    click.echo(json.dumps(as_json(words), ensure_ascii=False) if for_programs else as_table(words))


@click.command()
@click.argument("source", metavar="SONG")
@output_options(required=True)
@language_option
def export(source: str, named: Sequence[str], rendition: Rendition, language: Language | None) -> None:
    """Write SONG, a .json song file, MusicXML, MIDI or .kar, in other formats."""
    outputs = Outputs(named, source, rendition)
    song, notices = _load(source, language, outputs)
    paths = outputs.write(song)
    Report(notices).show()
    for path in paths:
        click.echo(shown(path))


def _compose(source: str, outputs: Outputs, takes: int, options: api.Options) -> Report:
    words = _read(source, options.get("language"), meanwhile=lambda: import_module("onnxruntime"))
    if outputs.rendition["sing"]:
        check_singable(words.syllables())
    if not words.title and source != "-":
        words = replace(words, title=_title_of(Path(source)))
    return _write(api.compose_takes(words, takes, **options), outputs, words.notices)


def _write(songs: Sequence[Song], outputs: Outputs, notices: Sequence[str]) -> Report:
    return Report(notices, [(describe(song), outputs.write(song, take)) for take, song in enumerate(songs)])


def _load(source: str, language: Language | None, outputs: Outputs) -> importing.Loaded:
    if not importing.is_foreign(source):
        return importing.read_song(source)
    outputs.protect(file_ids(source), "the file being imported, whose other parts would be lost")
    song, notices = importing.read_song(source, language)
    return importing.Loaded(song if song.title else replace(song, title=_title_of(Path(source))), notices)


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
