"""Training a DMG model: its duration network, then its pitch network."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from msgspec.structs import replace
from torch import Tensor

from tunesmith.composing.barring import Token
from tunesmith.composing.dmg.network import DECODER, ENCODER
from tunesmith.composing.dmg.tokens import DURATION_FOLDER, FAMILY, TAGS, Ints, Reader, Spec, Vocabulary, joined
from tunesmith.errors import TunesmithError
from tunesmith.models.dmg import Seq2Seq
from tunesmith.progress import say
from tunesmith.runtime.folder import VOCABULARY, read_json, read_network, write_json, write_manifest
from tunesmith.training.dmg.data import Attribute, Data, Line, Tune, build_vocabulary, distinct_runs, runs, simplified
from tunesmith.training.dmg.objective import (
    Centring,
    infer_styles,
    log_likelihood,
    objective,
    style_bound,
    style_logits,
)
from tunesmith.training.dmg.recipes import RECIPES, Recipe
from tunesmith.training.export import export_graph, load_weights, save_weights
from tunesmith.training.loop import Figures, Stateful, fit, identity_of, prepare_folder
from tunesmith.training.schedule import truth_probability

EPOCHS = 30
_DURATION_PATIENCE = 4
_FURTHER_RATE = 2e-3


class Batch(NamedTuple):
    """Rows of one length."""

    source: Tensor
    target: Tensor


def train(name: str, folder: Path, *, start: Path | None, epochs: int | None, seed: int) -> None:
    train_model(Data.load(), folder, replace(RECIPES[name], seed=seed), epochs=epochs or EPOCHS, start=start)


def train_model(data: Data, folder: Path, recipe: Recipe, *, epochs: int, start: Path | None = None) -> list[Figures]:
    """Train both networks, keeping the best of each on the validation songs. Gives the pitch network's history."""
    if start and read_network(start, FAMILY, Spec) != recipe.spec:
        raise TunesmithError(f"the model in {start} has other settings than the one to be trained")
    prepare_folder(folder)
    inner = folder / DURATION_FOLDER
    inner.mkdir(exist_ok=True)
    say("The duration network")
    durations = Task(data.rhythms, "duration", inner, recipe.for_durations(), start and start / DURATION_FOLDER)
    fit(durations, inner, epochs=epochs, seed=recipe.seed, patience=_DURATION_PATIENCE)
    say("The pitch network")
    tunes = data.mandarin + ([tune for tune in data.cantonese if tune.split == "train"] if recipe.cantonese else [])
    return fit(Task(tunes, "pitch", folder, recipe, start), folder, epochs=epochs, seed=recipe.seed)


def load_network(folder: Path, dropout: float = 0.0) -> Seq2Seq:
    network = Seq2Seq(read_network(folder, FAMILY, Spec), read_json(folder / VOCABULARY, Vocabulary), dropout)
    load_weights(network, folder)
    return network.eval()


class Task:
    """One network and its data, for the training loop."""

    def __init__(
        self, tunes: Sequence[Tune], attribute: Attribute, folder: Path, recipe: Recipe, start: Path | None = None
    ) -> None:
        self._tunes = [tune for tune in tunes if tune.split == "train"]
        validation = distinct_runs(tunes, "validation", recipe.spec.lines)
        if not self._tunes or not validation:
            raise TunesmithError(
                f"the corpus has too few Chinese songs to train and validate DMG's {attribute} network"
            )
        self._attribute, self._folder = attribute, folder
        self._recipe = recipe = replace(recipe, rate=_FURTHER_RATE) if start else recipe
        torch.manual_seed(recipe.seed)
        self.network = (
            load_network(start, recipe.dropout)
            if start
            else Seq2Seq(recipe.spec, build_vocabulary(tunes, attribute, recipe.spec), recipe.dropout)
        )
        vocabulary = self.network.vocabulary
        self._read, self._rows = Reader(recipe.spec, vocabulary), cache(self._encode)
        self._classes = {token: number for number, token in enumerate(vocabulary.tokens, TAGS)}
        self._centring = Centring(vocabulary) if recipe.centred else None
        self._validation = self._bucketed(validation, len(validation))
        self._optimiser = torch.optim.AdamW(self.network.parameters(), weight_decay=recipe.weight_decay, fused=True)
        self.parts: Mapping[str, Stateful] = {"network": self.network, "adam": self._optimiser}
        self.identity = identity_of(recipe, start, tunes)
        self._truth = 1.0

    def batches(self, epoch: int, rng: np.random.Generator) -> list[Batch]:
        """Each line once, paired with the line before it or the one after."""
        recipe, size = self._recipe, self._recipe.spec.lines
        self._truth = 1.0 if recipe.mu is None else truth_probability(epoch, recipe.mu)
        self._optimiser.param_groups[0]["lr"] = recipe.rate * 0.5 ** (epoch / recipe.half_life)
        self.network.train()
        chosen = [run for tune in self._tunes for run in runs(tune, size, int(rng.integers(size)), size)]
        batches = self._bucketed((chosen[at] for at in rng.permutation(len(chosen))), recipe.batch)
        return [batches[at] for at in rng.permutation(len(batches))]

    def step(self, batch: Batch) -> Figures:
        likelihood, bound = self._terms(batch, self._truth)
        # A rare length makes a small batch, which must not count for as much as a full one.
        loss = -objective(likelihood, bound, self._recipe.balance) * len(batch.source) / self._recipe.batch
        self._optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 5.0)
        self._optimiser.step()
        return {"loss": -likelihood.item() / batch.source.shape[1], "style loss": -bound.item()}

    @torch.no_grad()
    def review(self, epoch: int) -> Figures:  # noqa: ARG002
        """Nats a token with teacher forcing, the posterior's nats a melody, and Eq. 4 negated."""
        self.network.eval()
        rows = torch.tensor([len(batch.source) for batch in self._validation]).float()
        terms = torch.tensor([self._terms(batch, 1.0) for batch in self._validation])
        likelihood, bound = rows @ terms / rows.sum()
        steps = sum(batch.source.numel() for batch in self._validation) / rows.sum()
        return {
            "nats": float(-likelihood / steps),
            "style nats": float(-bound),
            "validation": float(-objective(likelihood, bound, self._recipe.balance)),
        }

    def keep(self, history: Sequence[Figures]) -> None:
        """Write the weights and, from the weights as written, the graphs."""
        folder, spec, vocabulary = self._folder, self.network.spec, self.network.vocabulary
        save_weights(self.network, folder)
        load_weights(written := Seq2Seq(spec, vocabulary), folder)
        source, style = torch.ones(2, 3, dtype=torch.long), (torch.zeros(2, written.style_columns), [0])
        export_graph(written.encoder, {"source": (source, [0, 1]), "style": style}, folder / ENCODER)
        memory, keys, hidden, cell = written.encoder(source, style[0])
        state = {"memory": (memory, [0, 1]), "keys": (keys, [0, 1]), "hidden": (hidden, [0]), "cell": (cell, [0])}
        export_graph(written.decoder, {"previous": (source[:, 0], [0]), "style": style, **state}, folder / DECODER)
        write_json(folder / VOCABULARY, vocabulary)
        record = {"recipe": self._recipe, "epochs": len(history), "validation": round(history[-1]["validation"], 4)}
        write_manifest(folder, FAMILY, spec, record)

    def _terms(self, batch: Batch, truth: float) -> tuple[Tensor, Tensor]:
        """Eq. 4's two terms, as means over the rows. The second is measured on the first few."""
        recipe, network = self._recipe, self.network
        likelihood = log_likelihood(network, batch.source, batch.target, self._styles_of(batch), truth).mean()
        if not recipe.balance:
            return likelihood, torch.zeros(())
        logits = style_logits(network, batch.source[: recipe.rollouts], drawn=recipe.drawn, centring=self._centring)
        return likelihood, style_bound(logits)

    def _styles_of(self, batch: Batch) -> Tensor:
        """The likelihood term's style vectors."""
        rows, styles = len(batch.source), torch.eye(self.network.style_columns)
        match self._recipe.likelihood_style:
            case "zero":
                return torch.zeros(rows, len(styles))
            case "random":
                return styles[torch.randint(len(styles), (rows,))]
            case "inferred":
                return styles[infer_styles(self.network, batch.target, self._centring)]

    def _bucketed(self, chosen: Iterable[tuple[Line, ...]], size: int) -> list[Batch]:
        by_length = defaultdict(list)
        for rows in map(self._rows, chosen):
            by_length[rows.shape[1]].append(rows)
        return [
            Batch(*part.unbind(1))
            for bucket in by_length.values()
            for part in torch.from_numpy(np.stack(bucket)).tensor_split(-(-len(bucket) // size))
        ]

    def _encode(self, run: tuple[Line, ...]) -> Ints:
        target = joined(map(self._class_of, line.tokens) for line in run)
        return np.stack([self._read(line.words for line in run), target])

    def _class_of(self, token: Token) -> int:
        while token not in self._classes:
            token = simplified(token, self._attribute)
        return self._classes[token]
