"""Training the thesis's five LSTM models: maximum likelihood, then the adversarial game."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
import numpy as np
import torch
from msgspec.structs import replace
from torch import Tensor

from tunesmith.composing.thesis.attributes import WINDOW
from tunesmith.composing.thesis.encoder import DIMENSIONS, LyricEncoder
from tunesmith.composing.thesis.spec import GRAPH
from tunesmith.corpus.thesis_split import ThesisSplit, load_split
from tunesmith.errors import TunesmithError
from tunesmith.runtime.folder import read_manifest, write_manifest
from tunesmith.training.export import export_graph, load_weights, save_weights
from tunesmith.training.loop import (
    Figures,
    Stateful,
    fit,
    identity_of,
    kept_epoch,
    mixed_precision,
    prepare_folder,
)
from tunesmith.training.team import best_device
from tunesmith.training.thesis.adversary import GumbelPool, adam, descend, gather_gradients, inverse_temperature
from tunesmith.training.thesis.designs import design_for
from tunesmith.training.thesis.encoders import fit_encoder
from tunesmith.training.thesis.recipes import RECIPES, Recipe
from tunesmith.training.thesis.review import curves, score

_REVIEW_EVERY = 4

Batch = tuple[Tensor, float | None]
"""Which windows, and the inverse temperature if the step is adversarial."""


def train(name: str, folder: Path, *, start: Path | None, epochs: int | None, seed: int) -> None:
    torch.set_flush_denormal(True)  # a sharp softmax is full of them, and they slow a step by a tenth
    recipe = replace(RECIPES[name], seed=seed)
    if start and recipe.adversarial_epochs:
        recipe = replace(recipe, likelihood_epochs=0)
    train_lstm(load_split(), folder, recipe.lasting(epochs) if epochs else recipe, start)


def train_lstm(split: ThesisSplit, folder: Path, recipe: Recipe, start: Path | None = None) -> list[Figures]:
    """Run the whole schedule, and keep the epoch of its last stage that does best on validation."""
    prepare_folder(folder)
    task = LstmTask(split, folder, recipe, start)
    history = fit(task, folder, epochs=recipe.likelihood_epochs + recipe.adversarial_epochs, seed=recipe.seed)
    task.export(history)
    return history


class LstmTask:
    """See `loop.Task`."""

    def __init__(self, split: ThesisSplit, folder: Path, recipe: Recipe, start: Path | None = None) -> None:
        self._folder, self._recipe, self._device = folder, recipe, best_device()
        torch.manual_seed(recipe.seed)
        self._design = design_for(recipe, np.concatenate([part.melodies for part in split.windows.values()]))
        self.generator, self.discriminator = self._design.generator, self._design.discriminator
        if start:
            if read_manifest(start).network != msgspec.json.decode(msgspec.json.encode(self._design.spec)):
                raise TunesmithError(f"the model in {start} has another shape, so this one cannot start from it")
            load_weights(self.generator, start)
        self._encoder = LyricEncoder.load(start) if start else fit_encoder(split)
        self._lyrics, self._truth = {}, {}
        for part in ("train", "valid"):
            self._lyrics[part] = torch.from_numpy(self._encoder(split.windows[part].texts)).to(self._device)
            self._truth[part] = self._design.encode(split.windows[part].melodies).to(self._device)
        self._validation_melodies = split.official("valid")

        self._likelihood_adam = adam(self.generator.to(self._device).parameters(), recipe.likelihood_rate)
        self._generator_adam = adam(self.generator.parameters(), recipe.generator_rate)
        self._discriminator_adam = adam(self.discriminator.to(self._device).parameters(), recipe.discriminator_rate)
        self.parts: Mapping[str, Stateful] = {
            "generator": self.generator,
            "discriminator": self.discriminator,
            "likelihood adam": self._likelihood_adam,
            "generator adam": self._generator_adam,
            "discriminator adam": self._discriminator_adam,
        }
        self.identity = identity_of(recipe, start, split.windows["train"].names)

    def batches(self, epoch: int, rng: np.random.Generator) -> list[Batch]:
        count = self._lyrics["train"].shape[2]
        chosen = torch.from_numpy(rng.permutation(count)).split(self._recipe.batch)
        if epoch < self._recipe.likelihood_epochs:
            return [(windows, None) for windows in chosen]
        self._noise = GumbelPool(self._device)
        done, steps = (
            (epoch - self._recipe.likelihood_epochs) * len(chosen),
            self._recipe.adversarial_epochs * len(chosen),
        )
        return [(windows, inverse_temperature(step, steps)) for step, windows in enumerate(chosen, done)]

    def step(self, batch: Batch) -> Figures:
        windows, beta = batch
        lyrics, truth = (_pick(each["train"], windows.to(self._device)) for each in (self._lyrics, self._truth))
        if beta is None:
            with mixed_precision(self._device):
                loss = self.generator.loss(lyrics, truth)
            loss.backward()
            descend(self._likelihood_adam)
            return {"loss": loss.item()}
        with mixed_precision(self._device):
            fakes = self.generator.relax(lyrics, beta, self._noise)
        figures = gather_gradients(self.generator, self.discriminator, lyrics, truth, fakes, self._recipe.loss)
        descend(self._discriminator_adam)
        descend(self._generator_adam)
        return figures

    @torch.no_grad()
    def review(self, epoch: int) -> Figures:
        recipe = self._recipe
        epochs = recipe.likelihood_epochs + recipe.adversarial_epochs
        if (epochs - 1 - epoch) % _REVIEW_EVERY and epochs > 5 * _REVIEW_EVERY:
            return {}
        parts = self._lyrics["valid"].split(128, dim=2)
        samples = [
            self._design.decode(self.generator(part, self._uniform(part.shape[2])).cpu().numpy()) for part in parts
        ]
        figures = curves(np.concatenate(samples), self._validation_melodies)
        figures["validation_loss"] = self.generator.loss(self._lyrics["valid"], self._truth["valid"]).item()
        if not recipe.adversarial_epochs:
            return figures | {"validation": figures["validation_loss"]}
        return figures | {"validation": score(figures, mmd=2, kl=0.5)} if epoch >= recipe.likelihood_epochs else figures

    def keep(self, _history: Sequence[Figures]) -> None:
        save_weights(self.generator, self._folder)

    def export(self, history: Sequence[Figures]) -> None:
        """Make the kept weights into a model that composes."""
        load_weights(self.generator.cpu(), self._folder)
        inputs = {"lyrics": (torch.zeros(WINDOW, 2 * DIMENSIONS, 2), [2]), "uniform": (self._uniform(2).cpu(), [1])}
        export_graph(self.generator, inputs, self._folder / GRAPH)
        self._encoder.save(self._folder)
        self._design.save(self._folder)
        record = {"recipe": self._recipe, "kept_epoch": kept_epoch(history)}
        write_manifest(self._folder, self._design.family, self._design.spec, record)

    def _uniform(self, windows: int) -> Tensor:
        notes, size = self._design.noise_shape
        return torch.rand(notes, windows, size, device=self._device)


def _pick(values: Tensor, windows: Tensor) -> Tensor:
    # Several times as fast as indexing the last axis.
    return values.gather(2, windows.expand(*values.shape[:2], -1))
