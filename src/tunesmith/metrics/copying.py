"""Whether melodies replay training songs, which would pass every other measure."""

from collections.abc import Iterable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Passages:
    """Every run of `length` notes in some songs of (note, pitch/duration/rest), in any key."""

    def __init__(self, songs: Iterable[Floats], length: int) -> None:
        self._weights = np.random.default_rng(0).integers(2**62, size=(2, length))
        runs = (sliding_window_view(song, length, axis=0).transpose(0, 2, 1) for song in songs if len(song) >= length)
        self._hashes = np.sort(np.concatenate([self._hash(run) for run in runs]))

    def copy_rate(self, melodies: Floats) -> float:
        """The share of melodies whose pitch steps and durations are those of some run."""
        hashes = self._hash(melodies)
        return float(np.mean(self._hashes[np.searchsorted(self._hashes, hashes) % len(self._hashes)] == hashes))

    def _hash(self, melodies: Floats) -> NDArray[np.int64]:
        heights = (melodies[..., 0] - melodies[:, :1, 0]).astype(np.int64)
        return heights @ self._weights[0] + (4 * melodies[..., 1]).astype(np.int64) @ self._weights[1]
