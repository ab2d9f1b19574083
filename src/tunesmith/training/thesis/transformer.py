"""Training the composer's network on the thesis's three attributes."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
import torch
from msgspec.structs import replace

from tunesmith.composing.thesis.spec import TRANSFORMER_FAMILY
from tunesmith.composing.thesis.window_transformer import (
    Ints,
    Temperatures,
    TransformerSampler,
    TransformerSpec,
    network_spec,
)
from tunesmith.corpus.thesis_split import ThesisSplit, load_split
from tunesmith.frozen import Frozen
from tunesmith.models.transformer import BranchingTransformer
from tunesmith.progress import track
from tunesmith.runtime.folder import VOCABULARY, read_network, read_vocabulary, write_json, write_manifest
from tunesmith.training.export import export_transformer, load_weights, save_weights
from tunesmith.training.loop import (
    Figures,
    Stateful,
    fit,
    identity_of,
    kept_epoch,
    mixed_precision,
    prepare_folder,
)
from tunesmith.training.optimiser import Optimiser
from tunesmith.training.schedule import truth_probability
from tunesmith.training.team import best_device
from tunesmith.training.thesis.review import closeness, score
from tunesmith.training.thesis.transformer_data import WindowStock, benchmark_rows, build_vocabulary
from tunesmith.training.thesis.transformer_stages import Adversary, with_own_past

_MU = 6.0
_PLAYED_WINDOWS = 48
_TRIALS: tuple[list[dict[str, float]], ...] = (
    [{"pitch": pitch, "spread": spread} for pitch in (0.97, 0.985, 1.0) for spread in (0.12, 0.16, 0.2)],
    [{"duration": each} for each in (0.97, 1.0)],
    [{"rest": each} for each in (0.97, 1.0)],
)


class Recipe(Frozen, frozen=True, omit_defaults=False):
    """Sizes and schedule. The rate falls to nothing over the epochs, each of `windows` windows.

    `own_share` of them are the benchmark's own, which open their songs and lie lower than the rest. These defaults are
    for the short last stage that settles on them.
    """

    stage: Literal["likelihood", "scheduled sampling", "adversarial"] = "likelihood"
    width: int = 128
    layers: int = 3
    heads: int = 4
    dropout: float = 0.1
    rate: float = 1.2e-3
    epochs: int = 2
    windows: int = 7_680
    own_share: float = 0.9
    batch: int = 256
    tuning_seeds: int = 5
    seed: int = 0


_WHOLE_SONGS = Recipe(rate=4e-3, epochs=9, windows=40_960, own_share=0.06, tuning_seeds=0)
RECIPES = {
    "transformer": Recipe(),
    "transformer-sampling": Recipe("scheduled sampling", rate=4e-4, epochs=1, tuning_seeds=2),
    "transformer-adversarial": Recipe("adversarial", rate=4e-4, epochs=1, tuning_seeds=2),
}


def train(name: str, folder: Path, *, start: Path | None, epochs: int | None, seed: int) -> None:
    """With no `start`, the network first learns from whole songs, in a folder of its own. `epochs` is for that."""
    split, recipe = load_split(), replace(RECIPES[name], seed=seed)
    if not start:
        prepare_folder(folder)
        start = folder / "whole-songs"
        train_transformer(split, start, replace(_WHOLE_SONGS, epochs=epochs or _WHOLE_SONGS.epochs, seed=seed))
    elif epochs:
        recipe = replace(recipe, epochs=epochs)
    train_transformer(split, folder, recipe, start)


def train_transformer(split: ThesisSplit, folder: Path, recipe: Recipe, start: Path | None = None) -> list[Figures]:
    """Train, then choose each branch's temperature on the validation windows."""
    prepare_folder(folder)
    task = _Task(split, folder, recipe, start)
    history = fit(task, folder, epochs=recipe.epochs, seed=recipe.seed)
    load_weights(task.network, folder)
    export_transformer(task.network, folder)
    write_json(folder / VOCABULARY, list(task.vocabulary))
    spec = TransformerSpec(task.network.spec, Temperatures())
    spec = replace(spec, temperatures=_best_temperatures(TransformerSampler(folder, spec), split, recipe.tuning_seeds))
    write_manifest(folder, TRANSFORMER_FAMILY, spec, {"recipe": recipe, "kept_epoch": kept_epoch(history)})
    return history


def load_network(folder: Path, dropout: float = 0.0) -> BranchingTransformer:
    network = BranchingTransformer(read_network(folder, TRANSFORMER_FAMILY, TransformerSpec).network, dropout)
    load_weights(network, folder)
    return network.eval()


@torch.no_grad()
def nats_a_note(network: BranchingTransformer, rows: Ints) -> float:
    parts = torch.from_numpy(rows).to(next(network.parameters()).device).split(256)
    return float(torch.cat([network.losses(part) for part in parts]).sum(-1).mean())


def _best_temperatures(sampler: TransformerSampler, split: ThesisSplit, seeds: int) -> Temperatures:
    """One branch at a time. Every setting gets the same noise, so that small gains show."""
    texts, truth = split.windows["valid"].texts, split.official("valid")

    @cache
    def distance(setting: Temperatures) -> float:
        sampler.temperatures = setting
        samples = (sampler.sample(texts, np.random.default_rng(seed)) for seed in range(seeds))
        return sum(score(closeness(each, truth), mmd=10, kl=5) for each in samples)

    best = Temperatures()
    for trials in track(_TRIALS, "Choosing temperatures"):
        best = min((replace(best, **trial) for trial in trials), key=distance)
    return best


class _Task:
    """See `loop.Task`. It learns from no song that has a version among the validation or test songs."""

    def __init__(self, split: ThesisSplit, folder: Path, recipe: Recipe, start: Path | None) -> None:
        self._folder, self._recipe, self._device = folder, recipe, best_device()
        songs = split.without_versions_in("train", "valid", "test")
        torch.manual_seed(recipe.seed)
        if start:
            self.network, self.vocabulary = load_network(start, recipe.dropout), read_vocabulary(start)
        else:
            self.network = BranchingTransformer(network_spec(recipe.width, recipe.layers, recipe.heads), recipe.dropout)
            self.vocabulary = build_vocabulary(songs)
        self._stock = WindowStock(songs, split.song_of, self.vocabulary)
        self._validation = benchmark_rows(split.windows["valid"], self.vocabulary)
        steps = recipe.epochs * -(-recipe.windows // recipe.batch)
        self._optimiser = Optimiser(self.network.to(self._device).train(), recipe.rate, 0.1, last_step=steps)
        self._adversary = Adversary(self.network, 3e-3)
        self.parts: Mapping[str, Stateful] = {
            **self._optimiser.parts,
            "adversary": self._adversary,
            "adversary's adam": self._adversary.adam,
        }
        self.identity = identity_of(recipe, start, [song.name for song in songs])

    def batches(self, epoch: int, rng: np.random.Generator) -> list[Ints]:
        self._truth = truth_probability(epoch, _MU)
        return np.array_split(
            self._stock.draw(self._recipe.windows, self._recipe.own_share, rng),
            -(-self._recipe.windows // self._recipe.batch),
        )

    def step(self, batch: Ints) -> Figures:
        rows, figures = self._stock.rows(batch), {}
        if self._recipe.stage == "scheduled sampling":
            rows = with_own_past(self.network, rows, self._truth)
        elif self._recipe.stage == "adversarial":
            figures = self._adversary.play(self.network, rows[:_PLAYED_WINDOWS])
        with mixed_precision(self._device):
            loss = self.network.losses(torch.from_numpy(rows).to(self._device)).sum(-1).mean()
        self._optimiser.descend(loss)
        return {"loss": loss.item(), **figures}

    def review(self, epoch: int) -> Figures:
        """A further stage gives up likelihood for better samples, so its last epoch is the one to judge."""
        nats = nats_a_note(self._optimiser.average, self._validation)
        judged = self._recipe.stage == "likelihood" or epoch + 1 == self._recipe.epochs
        return {"validation" if judged else "validation_loss": nats}

    def keep(self, _history: Sequence[Figures]) -> None:
        save_weights(self._optimiser.average, self._folder)
