"""Fine-tunes on 50 of the hymns that the composer never saw, in one process and in two, and measures it on the rest."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from tunesmith.corpus.record import Record
from tunesmith.corpus.songs import song_of
from tunesmith.corpus.store import load_corpus
from tunesmith.home import corpus_folder
from tunesmith.runtime.folder import find_model, read_vocabulary
from tunesmith.tables import markdown_table
from tunesmith.training.composer import load_network, measure
from tunesmith.training.examples import make_example
from tunesmith.training.own_songs import SOURCE

LESSONS = 50


def loss(model: Path, hymns: list[Record], source: str) -> str:
    """The source decides which idiom the model is told of. Composing asks for the one that a user's songs are in."""
    examples = [make_example(replace(hymn, source=source), read_vocabulary(model)) for hymn in hymns]
    return f"{np.nansum(measure(load_network(model), examples)):.3f}"


def train(folder: Path, name: str, *launcher: str) -> tuple[float, list[float]]:
    started, command = time.perf_counter(), ["train", "composer", "--songs", folder / "hymns", "-o", folder / name]
    subprocess.run([sys.executable, *launcher, "-m", "tunesmith", *command], check=True)
    history = json.loads((folder / name / "history.json").read_text())
    return time.perf_counter() - started, [epoch["validation"] for epoch in history]


if __name__ == "__main__":
    records = load_corpus(corpus_folder()).records
    hymns = sorted(
        (r for r in records if (r.source, r.split) == ("openhymnal", "reserve") and r.meter), key=lambda r: r.song
    )
    # Two hymns may share a tune, and then neither is a fair test of the other.
    others = [hymn for hymn in hymns[LESSONS:] if hymn.song != hymns[LESSONS - 1].song]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "hymns").mkdir()
        for at, hymn in enumerate(hymns[:LESSONS]):
            song_of(hymn).save(folder / "hymns" / f"{at}.musicxml")
        seconds, one = train(folder, "one")
        _, two = train(folder, "two", "-m", "torch.distributed.run", "--nproc-per-node=2")
        rows = [
            ["shipped", loss(find_model("composer"), others, SOURCE)],
            ["shipped, told that they are hymns", loss(find_model("composer"), others, "openhymnal")],
            [f"fine-tuned, {len(one)} epochs in {seconds:.0f} s", loss(folder / "one", others, SOURCE)],
            ["fine-tuned in two processes", loss(folder / "two", others, SOURCE)],
        ]
    print(markdown_table(["model", f"nats a note on {len(others)} other hymns"], rows))
    print(
        f"\nThe validation curves differ by at most {max(abs(b / a - 1) for a, b in zip(one, two, strict=False)):.2%}."
    )
