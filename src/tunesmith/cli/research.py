"""The researcher's commands. Each imports its work late: only they need the train extra."""

import os
from importlib import import_module
from pathlib import Path

import click

from tunesmith.cli.options import FOLDER, language_option
from tunesmith.files import check_writable
from tunesmith.words import Language

_folder_option = click.option("-o", "--output", "folder", type=FOLDER, required=True, help="The folder to write into.")

_LSTM_MODELS = "tbc-gan tbc-mle tbc-gan-standard sbc-gan sbc-mle c-lstm-gan".split()
_TRANSFORMERS = "transformer transformer-sampling transformer-adversarial".split()
_DMG_MODELS = """dmg dmg-lp icomposer dmg-no-mi dmg-no-sampling dmg-no-forcing dmg-k4 dmg-all-songs dmg-printed
    dmg-lp-printed""".split()
# Each module has `train(name, folder, *, start, epochs, seed)`.
_TRAINERS = {
    "composer": "tunesmith.training.composer",
    **dict.fromkeys(_LSTM_MODELS, "tunesmith.training.thesis.lstm"),
    **dict.fromkeys(_TRANSFORMERS, "tunesmith.training.thesis.transformer"),
    **dict.fromkeys(_DMG_MODELS, "tunesmith.training.dmg.trainer"),
}
# Each module has `evaluate(model_folder) -> str`.
_BENCHMARKS = {
    "corpus": "tunesmith.evaluation.likelihood",
    "songcraft": "tunesmith.evaluation.songcraft.benchmark",
    "yu-canales": "tunesmith.evaluation.thesis.benchmark",
    "icomposer": "tunesmith.evaluation.dmg.benchmark",
}
# Each module has `reproduce(folder)`.
_PAPERS = {
    "yu-canales": "tunesmith.evaluation.thesis.reproduce",
    "icomposer": "tunesmith.evaluation.dmg.reproduce",
}


@click.group()
def data() -> None:
    """Get the public song data and build the training corpus."""


@data.command()
@click.option("--mirror", metavar="URL", help="Where to find the OWNER/NAME repositories instead of GitHub.")
def fetch(mirror: str | None) -> None:
    """Download the data sets at their pinned commits. Run it again to resume."""
    from tunesmith.corpus import fetch
    from tunesmith.home import sources_folder

    fetch.fetch(sources_folder(), mirror or fetch.GITHUB)
    click.echo(f"The data sets are in {sources_folder()}")


@data.command()
@click.option(
    "--from",
    "sources",
    type=FOLDER,
    help="The folder of unpacked data sets. Default: where fetch puts them.",
)
def prepare(sources: Path | None) -> None:
    """Build the corpus from the data sets. Run it again to resume."""
    from tunesmith.corpus.prepare import prepare
    from tunesmith.corpus.summary import summarise
    from tunesmith.home import corpus_folder, sources_folder

    click.echo(summarise(prepare(sources or sources_folder(), corpus_folder())))
    click.echo(f"\nThe corpus, and the name of each skipped file, is in {corpus_folder()}")


@click.command()
@click.argument("model", type=click.Choice(list(_TRAINERS)))
@_folder_option
@click.option("--songs", type=FOLDER, help="Fine-tune the composer on the MusicXML, MIDI and song files in here.")
@language_option
@click.option("--start", metavar="NAME|FOLDER", help="Go on from this model's weights instead of from scratch.")
@click.option("--epochs", type=click.IntRange(1), help="Stop after this many. Default: the model's own schedule.")
@click.option("--seed", type=click.IntRange(0, 2**32), default=0, help="Default: 0.")
def train(
    model: str,
    folder: Path,
    songs: Path | None,
    language: Language | None,
    start: str | None,
    epochs: int | None,
    seed: int,
) -> None:
    """Train a model. Run the same command again to resume. The composer can be trained under torchrun."""
    from tunesmith.runtime.folder import find_model

    if model != "composer" and (songs or os.environ.get("WORLD_SIZE", "1") != "1"):
        raise click.UsageError(f"only the composer trains {'on your own songs' if songs else 'in several processes'}")
    if language and not songs:
        raise click.UsageError("--language goes with --songs")
    trainer = import_module(_TRAINERS[model])
    if songs:
        trainer.fine_tune(songs, language, folder, start=find_model(start or model), epochs=epochs, seed=seed)
    else:
        trainer.train(model, folder, start=find_model(start) if start else None, epochs=epochs, seed=seed)
    if os.environ.get("RANK", "0") == "0":
        click.echo(f"The model is in {folder}")


@click.command()
@click.argument("model")
@click.option("--benchmark", type=click.Choice(list(_BENCHMARKS)), default="corpus", help="Default: corpus.")
@click.option("--samples", type=click.Path(path_type=Path), metavar="FILE.npy", help="Save the sampled test melodies.")
def evaluate(model: str, benchmark: str, samples: Path | None) -> None:
    """Measure MODEL, a name or a folder, on songs that it was not trained on."""
    from tunesmith.runtime.folder import find_model

    if samples:
        if benchmark != "yu-canales":
            raise click.UsageError("--samples goes with --benchmark yu-canales")
        check_writable(samples)
    extra = {"samples": samples} if samples else {}
    click.echo(import_module(_BENCHMARKS[benchmark]).evaluate(find_model(model), **extra))


@click.command()
@click.argument("benchmark", type=click.Choice(list(_PAPERS)))
@_folder_option
def reproduce(benchmark: str, folder: Path) -> None:
    """Retrain all of a paper's models, then draw its tables and figures. Run it again to resume."""
    import_module(_PAPERS[benchmark]).reproduce(folder)
    click.echo(f"The models, tables and figures are in {folder}")
