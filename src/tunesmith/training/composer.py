"""Training the composer on the prepared corpus."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from msgspec.structs import replace
from numpy.typing import NDArray

from tunesmith.composing import harmoniser, leanings
from tunesmith.composing.columns import BRANCHES, PLAN, network_spec
from tunesmith.composing.composer import FAMILY, STYLES
from tunesmith.composing.originality import PassageIndex
from tunesmith.corpus.record import Record, fullest_versions
from tunesmith.corpus.store import load_corpus
from tunesmith.errors import TunesmithError
from tunesmith.files import write_atomically
from tunesmith.frozen import Frozen
from tunesmith.home import corpus_folder
from tunesmith.models.transformer import BranchingTransformer
from tunesmith.progress import say, track
from tunesmith.runtime.folder import (
    VOCABULARY,
    read_network,
    read_vocabulary,
    write_json,
    write_manifest,
)
from tunesmith.runtime.spec import NetworkSpec
from tunesmith.training import team
from tunesmith.training.curves import draw_curves
from tunesmith.training.examples import IDIOMS, Example, build_vocabulary, make_example
from tunesmith.training.export import export_transformer, load_weights
from tunesmith.training.harmony import learn_harmony
from tunesmith.training.leanings import LeaningRecipe, learn_leanings
from tunesmith.training.loop import Figures, fit, identity_of, mixed_precision, prepare_folder
from tunesmith.training.optimiser import Optimiser
from tunesmith.training.own_songs import SOURCE, read_folder
from tunesmith.training.styles import StyleRecipe, learn_styles
from tunesmith.training.windows import as_tensors, cut, hide_plan, pack
from tunesmith.words import Language

# How often a window hides each group of PLAN, and how often it hides them all.
_HIDE_GROUP = np.array([0.15, 0.2, 0.1, 0.15, 0.6, 0.1])
_HIDE_ALL = 0.12
_MOST_EPOCHS = 100
_FURTHER_RATE = 5e-4


class Recipe(Frozen, frozen=True, omit_defaults=False):
    """The composer's size and how it is trained."""

    width: int = 192
    layers: int = 4
    heads: int = 3
    context: int = 256
    dropout: float = 0.15
    rate: float = 3e-3
    weight_decay: float = 0.1
    notes_a_batch: int = 4096
    warm_up: int = 100
    styles: StyleRecipe = StyleRecipe()
    leanings: LeaningRecipe = LeaningRecipe()
    seed: int = 0


def train(_name: str, folder: Path, *, start: Path | None, epochs: int | None, seed: int) -> None:
    recipe = Recipe(seed=seed, rate=_FURTHER_RATE) if start else Recipe(seed=seed)
    train_composer(lambda: load_corpus(corpus_folder()).records, folder, recipe, epochs=epochs, start=start)


def fine_tune(
    songs: Path, language: Language | None, folder: Path, *, start: Path, epochs: int | None, seed: int
) -> None:
    """A few songs make few batches, so these are smaller."""
    recipe = Recipe(rate=_FURTHER_RATE, notes_a_batch=1024, warm_up=10, seed=seed)
    train_composer(lambda: read_folder(songs, language), folder, recipe, epochs=epochs, start=start)


def train_composer(
    read: Callable[[], Sequence[Record]], folder: Path, recipe: Recipe, *, epochs: int | None, start: Path | None = None
) -> list[Figures]:
    """Train from scratch or from `start` until three epochs bring no gain, keeping the best model in `folder`.

    It composes from its first epoch on, and gets its styles and leanings after the last. One that goes on from
    `start` keeps that model's chords, styles and leanings.
    """
    with team.joined() as leads:
        records = read()
        prepare_folder(folder)
        task = _ComposerTask(records, folder, recipe, start)
        before = task.validation()["validation"] if start else None
        curves = partial(draw_curves, folder=folder, before=before)
        history = fit(task, folder, epochs=epochs or _MOST_EPOCHS, seed=recipe.seed, patience=3, after_epoch=curves)
    if before is not None:
        after = min(figures["validation"] for figures in history)
        say(f"On the held-out songs the loss went from {before:.3f} to {after:.3f} nats a note.")
    if leads and not (start and (start / STYLES).exists()):
        learn_styles(load_network(folder), task.pop_songs(), folder, replace(recipe.styles, seed=recipe.seed))
        learn_leanings(records, folder, replace(recipe.leanings, seed=recipe.seed))
    return history


def load_network(folder: Path, dropout: float = 0.0) -> BranchingTransformer:
    network = BranchingTransformer(read_network(folder, FAMILY, NetworkSpec), dropout)
    load_weights(network, folder)
    return network.eval()


@torch.no_grad()
def measure(network: BranchingTransformer, examples: Sequence[Example]) -> NDArray[np.float64]:
    """Mean nats for each branch over the choices that are known; NaN for a branch with none."""
    device = next(network.parameters()).device
    totals = torch.zeros(2, len(BRANCHES), device=device)
    for batch in team.share(pack([part for example in examples for part in cut(example, network.spec.context)], 4096)):
        rows, known = as_tensors(batch, device)
        totals += torch.stack([(network.losses(rows) * known).sum((0, 1)), known.sum((0, 1))])
    team.total(totals)
    return (totals[0] / totals[1]).cpu().double().numpy()


class _ComposerTask:
    def __init__(self, records: Sequence[Record], folder: Path, recipe: Recipe, start: Path | None) -> None:
        training = [record for record in records if record.split == "train"]
        validation = fullest_versions([record for record in records if record.split == "validation"])
        if not training or not validation:
            raise TunesmithError("the corpus is too small: it needs songs to train on and songs to validate on")
        self._folder, self._recipe, self._records, self._start = folder, recipe, records, start
        self._device = team.best_device()
        torch.manual_seed(recipe.seed)
        if start:
            self._network, self._vocabulary = load_network(start, recipe.dropout), read_vocabulary(start)
        else:
            spec = network_spec(recipe.width, recipe.layers, recipe.heads, recipe.context)
            self._network, self._vocabulary = (
                BranchingTransformer(spec, recipe.dropout),
                build_vocabulary(training),
            )
        self._optimiser = Optimiser(
            self._network.to(self._device).train(), recipe.rate, recipe.weight_decay, warm_up=recipe.warm_up
        )
        self.parts = self._optimiser.parts
        self.identity = identity_of(recipe, start, training)

        self._versions = defaultdict(list)
        for record in track(training, "Describing the notes"):
            # Karaoke files, and a user's, are many takes on one song. Other sources' versions are distinct settings.
            song = record.song if record.source in ("yu-canales", SOURCE) else record.id
            self._versions[record.source, song].append(make_example(record, self._vocabulary))
        self._syllables = {record.id: record.syllable_count for record in training}
        self._validation = defaultdict(list)
        for record in validation:
            self._validation[record.language].append(make_example(record, self._vocabulary))

    def pop_songs(self) -> list[Example]:
        """The training songs that are in bars and in the idiom that is composed in."""
        songs = [versions[0] for versions in self._versions.values() if versions[0].record.meter]
        return [song for song in songs if song.record.source not in IDIOMS] or songs

    def batches(self, _epoch: int, rng: np.random.Generator) -> list[list[Example]]:
        """One version of every song, the more often the more of its words it has."""
        songs = [
            max(versions, key=lambda v: self._syllables[v.record.id] * rng.exponential())
            for versions in self._versions.values()
        ]
        windows = [
            hide_plan(window, (rng.random(len(PLAN)) < _HIDE_GROUP) | (rng.random() < _HIDE_ALL))
            for index in rng.permutation(len(songs))
            for window in cut(songs[index], self._network.spec.context, rng)
        ]
        batches = pack(windows, self._recipe.notes_a_batch)
        return [batches[index] for index in rng.permutation(len(batches))]

    def step(self, batch: list[Example]) -> Figures:
        """The team shares the batch out, so that its gradient is the same whatever the team's size."""
        own = team.share(batch)
        # A process with no share must still take part in the exchange.
        rows, known = as_tensors(own or batch[:1], self._device)
        with mixed_precision(self._device):
            loss = (self._network.losses(rows) * known).sum() * bool(own) / sum(len(window.rows) for window in batch)
        self._optimiser.descend(loss)
        return {"loss": team.total(loss.detach()).item()}

    def review(self, _epoch: int) -> Figures:
        figures = self.validation()
        return figures | {"rate": self._optimiser.note_validation(figures["validation"])}

    def validation(self) -> Figures:
        """Nats a note in each language. Their mean decides, so that English does not drown out the others."""
        with mixed_precision(self._device):
            losses = {
                str(language): float(np.nansum(measure(self._optimiser.average, examples)))
                for language, examples in sorted(self._validation.items())
            }
        return losses | {"validation": float(np.mean(list(losses.values())))}

    def _write_chords_and_index(self) -> None:
        index = PassageIndex.load(self._start) if self._start else PassageIndex()
        index.add([event.pitch for event in record.events] for record in self._records)
        index.save(self._folder)
        if not self._start:
            learn_harmony((record for record in self._records if record.split == "train"), self._folder)
            return
        for name in (harmoniser.FILE, STYLES, leanings.FILE):
            if (self._start / name).exists():
                write_atomically(self._folder / name, (self._start / name).read_bytes())

    def keep(self, history: Sequence[Figures]) -> None:
        if len(history) == 1:
            self._write_chords_and_index()
        export_transformer(self._optimiser.average, self._folder)
        write_json(self._folder / VOCABULARY, list(self._vocabulary))
        record = {
            "recipe": self._recipe,
            "epochs": len(history),
            "validation": round(history[-1]["validation"], 4),
        }
        write_manifest(self._folder, FAMILY, self._network.spec, record)
