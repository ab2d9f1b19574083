"""Retraining all of the DMG paper's models, and drawing its tables and figures."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from tunesmith.composing.dmg.tokens import DURATION_FOLDER
from tunesmith.evaluation.dmg.benchmark import HUMAN, Benchmark, tables
from tunesmith.evaluation.dmg.figures import draw_pitch_histograms, sample_lines
from tunesmith.files import write_atomically
from tunesmith.progress import say, track
from tunesmith.training.dmg.data import Data
from tunesmith.training.dmg.recipes import RECIPES, Recipe
from tunesmith.training.dmg.trainer import EPOCHS, train_model
from tunesmith.training.loop import prepare_folder

_COMPARED = ("dmg", "dmg-lp", "dmg-printed", "dmg-lp-printed")


def reproduce(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    data = Data.load()
    train_all(data, folder, RECIPES, EPOCHS)
    say(report(data, folder))


def train_all(data: Data, folder: Path, recipes: Mapping[str, Recipe], epochs: int) -> None:
    """A duration network is trained once: a model with the same recipe for it resumes from a copy."""
    trained: dict[Recipe, Path] = {}
    for name, recipe in recipes.items():
        say(f"Training {name}")
        prepare_folder(folder / name)
        durations = folder / name / DURATION_FOLDER
        if (first := trained.setdefault(recipe.for_durations(), durations)) != durations:
            shutil.copytree(first, durations, dirs_exist_ok=True)
        train_model(data, folder / name, recipe, epochs=epochs)


def report(data: Data, folder: Path) -> str:
    """Write the tables and figures of the models in `folder`, and give the tables."""
    benchmark = Benchmark(data)
    names = [name for name in RECIPES if (folder / name).is_dir()]
    results = {HUMAN: benchmark.human} | {name: benchmark.measure(folder / name) for name in track(names, "Measuring")}
    text = tables(results)
    write_atomically(folder / "tables.md", f"{text}\n".encode())
    compared = [name for name in _COMPARED if name in results]
    draw_pitch_histograms({name: results[name] for name in compared}, folder / "figure-2.png")
    for name in compared:
        sample_lines(folder / name).save(folder / f"figure-3-{name}.svg")
    return text
