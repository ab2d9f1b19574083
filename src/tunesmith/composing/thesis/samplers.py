"""Drawing melodies for windows of lyrics from the LSTM generators' graphs."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from tunesmith.composing.thesis.attributes import DURATIONS, RESTS, WINDOW, Melodies, Texts
from tunesmith.composing.thesis.encoder import LyricEncoder
from tunesmith.composing.thesis.spec import (
    CODEBOOKS,
    CONTINUOUS_FAMILY,
    GRAPH,
    LSTM_FAMILY,
    TRANSFORMER_FAMILY,
    ContinuousSpec,
)
from tunesmith.composing.thesis.window_transformer import TransformerSampler
from tunesmith.errors import TunesmithError
from tunesmith.runtime.folder import read_json, read_manifest, read_network
from tunesmith.runtime.graph import Graph
from tunesmith.theory import SCALE, best_do

Floats = NDArray[np.float32]
Codebooks = list[NDArray[np.float64]]
"""For each branch, the (pitch, duration, rest) that each class stands for, with 0 for what other branches choose."""

# This many windows' activations stay in a core's own cache.
_WINDOWS_A_RUN = 128


class Sampler(Protocol):
    """Any of the thesis's models."""

    def sample(self, texts: Texts, rng: np.random.Generator) -> Melodies:
        """A melody for each window of twenty syllables."""


def load_sampler(folder: Path) -> Sampler:
    samplers: dict[str, Callable[[Path], Sampler]] = {
        LSTM_FAMILY: LstmSampler,
        CONTINUOUS_FAMILY: ContinuousSampler,
        TRANSFORMER_FAMILY: TransformerSampler,
    }
    if (family := read_manifest(folder).family) not in samplers:
        raise TunesmithError(f"the model in {folder} is a {family!r}, not one of the thesis's")
    return samplers[family](folder)


def read_codebooks(folder: Path) -> Codebooks:
    return [np.array(book).reshape(-1, 3) for book in read_json(folder / CODEBOOKS, list[list[float]])]


def decode(classes: NDArray[Any], codebooks: Codebooks) -> Melodies:
    """From classes of (branch, note, window)."""
    return np.sum([book[chosen.T] for book, chosen in zip(codebooks, classes, strict=True)], axis=0)


class LstmSampler:
    """TBC or SBC, by maximum likelihood or adversarial."""

    def __init__(self, folder: Path) -> None:
        self._graph, self._encoder, self._codebooks = (
            Graph(folder / GRAPH),
            LyricEncoder.load(folder),
            read_codebooks(folder),
        )
        self._classes = sum(map(len, self._codebooks))

    def sample(self, texts: Texts, rng: np.random.Generator) -> Melodies:
        if len(texts) <= _WINDOWS_A_RUN:
            return self._run(texts, rng)
        parts = [texts[start : start + _WINDOWS_A_RUN] for start in range(0, len(texts), _WINDOWS_A_RUN)]
        return np.concatenate(list(_threads().map(self._run, parts, rng.spawn(len(parts)))))

    def _run(self, texts: Texts, rng: np.random.Generator) -> Melodies:
        uniform = rng.random((WINDOW + 1, len(texts), self._classes), np.float32)
        return decode(self._graph(self._encoder(texts), uniform)[0], self._codebooks)


class ContinuousSampler:
    """C-LSTM-GAN."""

    def __init__(self, folder: Path) -> None:
        self._graph, self._encoder = Graph(folder / GRAPH), LyricEncoder.load(folder)
        self._spec = read_network(folder, CONTINUOUS_FAMILY, ContinuousSpec)

    def sample(self, texts: Texts, rng: np.random.Generator) -> Melodies:
        noise = rng.random((WINDOW, len(texts), self._spec.noise), np.float32)
        return snap(self._graph(self._encoder(texts), noise)[0], self._spec)


def snap(outputs: Floats, spec: ContinuousSpec) -> Melodies:
    """Standardised triplets of (note, window, 3), moved to the nearest allowed values and then onto a scale."""
    values = outputs.transpose(1, 0, 2) * np.array(spec.spreads) + np.array(spec.means)
    pitches = np.array(spec.pitches)
    melodies = np.stack([_nearest(values[..., at], each) for at, each in enumerate((pitches, DURATIONS, RESTS))], -1)
    for melody, wanted in zip(melodies, values[..., 0], strict=True):
        do = best_do(melody[:, 0].astype(int).tolist())
        melody[:, 0] = _nearest(wanted, pitches[np.isin((pitches - do) % 12, SCALE)])
    return melodies


def _nearest(values: NDArray[np.float64], allowed: NDArray[np.float64]) -> NDArray[np.float64]:
    return allowed[np.abs(values[..., None] - allowed).argmin(axis=-1)]


@cache
def _threads() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(os.cpu_count())
