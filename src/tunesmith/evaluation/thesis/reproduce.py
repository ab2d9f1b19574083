"""Retraining all of the thesis's models, and drawing its tables and figures."""

from pathlib import Path

import numpy as np

from tunesmith import api
from tunesmith.corpus.thesis_split import ThesisSplit, load_split
from tunesmith.evaluation.thesis.benchmark import Benchmark
from tunesmith.evaluation.thesis.figures import draw_attributes, draw_curves, draw_transitions
from tunesmith.evaluation.thesis.tables import TRUTH, printed_table, tables
from tunesmith.files import write_atomically
from tunesmith.progress import say, track
from tunesmith.runtime.folder import MANIFEST, read_json
from tunesmith.training.loop import HISTORY, Figures
from tunesmith.training.thesis import lstm, transformer

# Each model, and the one whose weights it goes on from.
_STARTS = {
    "tbc-mle": None,
    "tbc-gan": "tbc-mle",
    "tbc-gan-standard": "tbc-mle",
    "sbc-mle": None,
    "sbc-gan": "sbc-mle",
    "c-lstm-gan": None,
    "transformer": None,
    "transformer-sampling": "transformer",
    "transformer-adversarial": "transformer",
}
_LINES = "The day is done, and the darkness\nFalls from the wings of night"  # Longfellow, 1844


def reproduce(folder: Path) -> None:
    for name, start in _STARTS.items():
        if not (folder / name / MANIFEST).exists():
            say(f"Training {name}")
            trainer = transformer if name in transformer.RECIPES else lstm
            trainer.train(name, folder / name, start=folder / start if start else None, epochs=None, seed=0)
    say(report(load_split(), folder))


def report(split: ThesisSplit, folder: Path) -> str:
    """Write the tables and figures of the models in `folder`, and give the tables."""
    benchmark = Benchmark(split)
    names = [name for name in _STARTS if (folder / name / MANIFEST).exists()]
    results, first_samples = {TRUTH: benchmark.human()}, {}
    for name in track(names, "Measuring"):
        samples = benchmark.sample(folder / name)
        results[name], first_samples[name] = benchmark.score(folder / name, samples), samples[0]
        api.compose(_LINES, title=name, model=folder / name, seed=0).save(folder / f"figure-4.5-{name}.svg")
    text = f"{tables(results)}\n\n{printed_table()}"
    write_atomically(folder / "tables.md", f"{text}\n".encode())

    draw_attributes(np.concatenate([part.melodies for part in split.windows.values()]), folder / "figure-3.1.png")
    draw_transitions(first_samples, benchmark.truth, folder / "figure-4.1.png")
    histories = {name: _history(folder, name) for name in names if name.startswith(("tbc-gan", "sbc-gan"))}
    draw_curves(histories, {"mmd": "Summed MMD on validation"}, folder / "figure-4.2.png")
    draw_curves(histories, {f"self_bleu_{n}": f"Self-BLEU-{n}" for n in range(2, 6)}, folder / "figure-4.3.png")
    return text


def _history(folder: Path, name: str) -> list[Figures]:
    start = _STARTS[name]
    return (_history(folder, start) if start else []) + read_json(folder / name / HISTORY, list[Figures])
