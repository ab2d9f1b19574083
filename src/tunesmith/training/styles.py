"""Learning the composer's styles with DMG's mutual-information term (Eq. 4), on the finished network.

A style is one vector for each branch, added to the trunk's state. Nothing else is trained, so a song that asks for
no style is not touched by them.
"""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from tunesmith.composing.columns import COLUMNS, INDEX, PITCHES
from tunesmith.composing.composer import STYLES
from tunesmith.frozen import Frozen
from tunesmith.models.dmg import Posterior
from tunesmith.models.straight_through import straight_through
from tunesmith.models.transformer import BranchingTransformer
from tunesmith.progress import say
from tunesmith.runtime.folder import write_arrays
from tunesmith.training.dmg.objective import expected_embedding, objective, style_bound
from tunesmith.training.examples import Example
from tunesmith.training.loop import Figures, Stateful, fit, identity_of, prepare_folder
from tunesmith.training.windows import as_tensors, cut

_NOTES = 24
_EMBEDDING = 16
# The posterior tells no wider leaps or longer times apart, so that no style can be made of oddities.
_WIDEST_LEAP, _LONGEST_HEARD = 4, 18


class StyleRecipe(Frozen, frozen=True, omit_defaults=False):
    """`balance` is Eq. 4's λ. An epoch is `steps` batches of passages, drawn from at most `songs` songs."""

    count: int = 4
    balance: float = 0.975
    rate: float = 0.04
    songs: int = 450
    batch: int = 32
    steps: int = 60
    epochs: int = 12
    seed: int = 0


class _Passages(NamedTuple):
    """Each is (passage, note, ...)."""

    states: Tensor
    rows: Tensor
    known: Tensor


def learn_styles(network: BranchingTransformer, songs: Sequence[Example], folder: Path, recipe: StyleRecipe) -> None:
    say("Learning the styles")
    task = _Task(network.requires_grad_(False), songs, folder, recipe)
    prepare_folder(inner := folder / f"styles-{task.identity[:8]}")
    fit(task, inner, epochs=recipe.epochs, seed=recipe.seed)
    write_arrays(folder / STYLES, {name: vectors.detach().numpy() for name, vectors in task.styles.vectors.items()})
    shutil.rmtree(inner)


class Styles(nn.Module):
    """The styles' vectors, and the posterior that must tell them apart from notes alone, blind to key and register."""

    def __init__(self, network: BranchingTransformer, count: int) -> None:
        super().__init__()
        self.vectors = nn.ParameterDict(
            {name: 0.01 * torch.randn(count, network.spec.width) for name in network.branches}
        )
        self.embeddings = nn.ParameterDict({name: torch.randn(COLUMNS[name], _EMBEDDING) for name in network.branches})
        self.posterior = Posterior(_EMBEDDING * len(network.branches), count)

    def hear(self, choices: Mapping[str, Tensor], rows: Tensor) -> Tensor:
        """Logits of (style, passage, style), for each branch's one-hot choices of (style, passage, note, class)."""
        embedded = []
        for name, chosen in choices.items():
            table, classes = self.embeddings[name], torch.arange(COLUMNS[name])
            if name == "pitch":
                moves = (classes + 1 - rows[..., INDEX["last_pitch"], None]).clamp(-_WIDEST_LEAP, _WIDEST_LEAP)
                embedded.append(expected_embedding(chosen.unsqueeze(-2), table[moves + PITCHES // 2]).squeeze(-2))
            else:
                embedded.append(expected_embedding(chosen, table[classes.clamp(max=_LONGEST_HEARD)]))
        return self.posterior(torch.cat(embedded, -1).flatten(0, 1)).unflatten(0, embedded[0].shape[:2])


class _Task:
    """See `loop.Task`."""

    def __init__(
        self, network: BranchingTransformer, songs: Sequence[Example], folder: Path, recipe: StyleRecipe
    ) -> None:
        self._network, self._recipe = network, recipe
        torch.manual_seed(recipe.seed)
        self._passages = _passages(network, _fair_sample(songs, recipe))
        self.styles = Styles(network, recipe.count)
        self._adam = torch.optim.Adam(self.styles.parameters(), recipe.rate)
        self.parts: Mapping[str, Stateful] = {"styles": self.styles, "adam": self._adam}
        self.identity = identity_of(recipe, folder, None)

    def batches(self, epoch: int, rng: np.random.Generator) -> list[Tensor]:
        self._adam.param_groups[0]["lr"] = self._recipe.rate * (1 - epoch / self._recipe.epochs)
        return list(
            torch.from_numpy(rng.integers(len(self._passages.rows), size=(self._recipe.steps, self._recipe.batch)))
        )

    def step(self, batch: Tensor) -> Figures:
        states, rows, known = (each[batch] for each in self._passages)
        shape = (self._recipe.count, *rows.shape[:2])
        every_row = rows.expand(*shape, -1).flatten(0, 2)
        likelihoods, drawn = torch.zeros(shape[:2]), {}
        for at, (name, branch) in enumerate(self._network.branches.items()):
            styled = states + self.styles.vectors[name][:, None, None]
            odds = branch(styled.flatten(0, 2), every_row).log_softmax(-1).unflatten(0, shape)
            true = odds.gather(-1, rows[..., INDEX[name], None].expand(*shape, 1))[..., 0]
            likelihoods = likelihoods + (true * known[..., at]).sum(-1)
            drawn[name] = straight_through(odds.exp())
        # Songs have no style labels, so each passage counts for the style that explains it best. Taking each
        # style's mean away first keeps all of them in use.
        best = (likelihoods - likelihoods.mean(1, keepdim=True)).argmax(0)
        likelihood = likelihoods.gather(0, best[None]).mean()
        bound = style_bound(self.styles.hear(drawn, rows))
        self._adam.zero_grad()
        (-objective(likelihood, bound, self._recipe.balance)).backward()
        self._adam.step()
        return {"loss": -likelihood.item() / _NOTES, "style loss": -bound.item()}

    def review(self, _epoch: int) -> Figures:
        return {}

    def keep(self, _history: Sequence[Figures]) -> None:
        """The last epoch is the one that is written."""


def _fair_sample(songs: Sequence[Example], recipe: StyleRecipe) -> list[Example]:
    """As many from each source as it has, up to an equal share."""
    order = np.random.default_rng(recipe.seed).permutation(len(songs))
    sources = sorted({song.record.source for song in songs})
    by_source = ([songs[at] for at in order if songs[at].record.source == source] for source in sources)
    return [song for own in by_source for song in own[: recipe.songs // len(sources)]]


@torch.no_grad()
def _passages(network: BranchingTransformer, songs: Sequence[Example]) -> _Passages:
    parts = []
    for window in (window for song in songs for window in cut(song, network.spec.context)):
        rows, known = as_tensors([window], torch.device("cpu"))
        count = max(len(window.rows) // _NOTES, 1) * _NOTES
        places = torch.arange(count) % len(window.rows)
        parts.append([each[0, places].unflatten(0, (-1, _NOTES)) for each in (network.states(rows), rows, known)])
    return _Passages(*map(torch.cat, zip(*parts, strict=True)))
