"""What differs between the models that choose among classes and the one that emits numbers."""

from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from tunesmith.composing.thesis import samplers
from tunesmith.composing.thesis.attributes import WINDOW, Melodies
from tunesmith.composing.thesis.spec import CODEBOOKS, CONTINUOUS_FAMILY, LSTM_FAMILY, ContinuousSpec, LstmSpec
from tunesmith.files import write_atomically
from tunesmith.models.c_lstm_gan import ContinuousDiscriminator, ContinuousGenerator
from tunesmith.models.lstm_gan import Discriminator, Generator
from tunesmith.training.thesis.recipes import Recipe

_CONTINUOUS_NOISE = 30


def encode(melodies: Melodies, codebooks: samplers.Codebooks) -> Tensor:
    """Classes of (branch, note, window): the inverse of `samplers.decode`."""
    classes = []
    for book in codebooks:
        # A codebook is sorted, and uses no attribute of another branch.
        weights = np.array([2.0**20, 2.0**10, 1]) * book.any(axis=0)
        classes.append(np.searchsorted(book @ weights, melodies @ weights).T)
    return torch.from_numpy(np.stack(classes)).contiguous()


class Discrete:
    """TBC and SBC. As in the thesis, the classes are the values that occur anywhere in the benchmark's windows."""

    family = LSTM_FAMILY

    def __init__(self, recipe: Recipe, melodies: Melodies) -> None:
        notes = melodies.reshape(-1, 3)
        self._codebooks = [np.unique(notes * np.isin(range(3), chosen), axis=0) for chosen in recipe.attributes]
        self.spec = LstmSpec(recipe.branches, tuple(map(len, self._codebooks)))
        self.generator = Generator(self.spec)
        self.discriminator = Discriminator(self.spec.classes, [b.embedding for b in recipe.branches], *recipe.judge)
        self.noise_shape = (WINDOW + 1, sum(self.spec.classes))

    def encode(self, melodies: Melodies) -> Tensor:
        return encode(melodies, self._codebooks)

    def decode(self, outputs: NDArray[Any]) -> Melodies:
        return samplers.decode(outputs, self._codebooks)

    def save(self, folder: Path) -> None:
        write_atomically(folder / CODEBOOKS, msgspec.json.encode([book.ravel().tolist() for book in self._codebooks]))


class Continuous:
    """C-LSTM-GAN."""

    family = CONTINUOUS_FAMILY
    noise_shape = (WINDOW, _CONTINUOUS_NOISE)

    def __init__(self, recipe: Recipe, melodies: Melodies) -> None:
        notes = melodies.reshape(-1, 3)
        figures = (np.unique(notes[:, 0]), notes.mean(axis=0), notes.std(axis=0) + 1e-6)
        self.spec = ContinuousSpec(recipe.judge[1], _CONTINUOUS_NOISE, *(tuple(each.tolist()) for each in figures))
        self.generator, self.discriminator = ContinuousGenerator(self.spec), ContinuousDiscriminator(self.spec)

    def encode(self, melodies: Melodies) -> Tensor:
        return torch.from_numpy(((melodies - self.spec.means) / self.spec.spreads).T).float()

    def decode(self, outputs: NDArray[Any]) -> Melodies:
        return samplers.snap(outputs, self.spec)

    def save(self, folder: Path) -> None:
        """The manifest holds all that it needs."""


def design_for(recipe: Recipe, melodies: Melodies) -> Discrete | Continuous:
    return (Discrete if recipe.attributes else Continuous)(recipe, melodies)
