"""A hashed index of the passages in known songs, so that the composer never hands one back."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from tunesmith.runtime.folder import read_arrays, write_arrays

FILE = "passages.npz"
LENGTH = 16
"""Notes in a passage, counting a repeated pitch once. docs/model.md gives the collision rates behind it."""

_FEWEST_PITCHES = 5
_BITS = 24
_PROBES = 8
_BASE = np.uint64(0x9E3779B97F4A7C15)


def passages(pitches: Sequence[int], length: int = LENGTH) -> tuple[NDArray[np.uint64], NDArray[np.int64]]:
    """A hash of each distinctive passage, the same in every key and rhythm, and its first and last note's index."""
    heights = np.array(pitches)
    changes = np.flatnonzero(np.diff(heights, prepend=-1000))
    if len(changes) < length:
        return np.zeros(0, np.uint64), np.zeros((0, 2), np.int64)
    windows = sliding_window_view(heights[changes], length)
    distinctive = np.count_nonzero(np.diff(np.sort(windows)), axis=1) >= _FEWEST_PITCHES - 1
    hashes = np.diff(windows).astype(np.uint64) @ np.cumprod(np.full(length - 1, _BASE))
    return hashes[distinctive], sliding_window_view(changes, length)[distinctive][:, [0, -1]]


class PassageIndex:
    """A Bloom filter. It holds no notes, and a rare false alarm only costs a line another try."""

    def __init__(self, bits: NDArray[np.uint8] | None = None) -> None:
        self._bits = np.zeros(2**_BITS // 8, np.uint8) if bits is None else bits

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(*read_arrays(folder / FILE, ["bits"]))

    def save(self, folder: Path) -> None:
        write_arrays(folder / FILE, {"bits": self._bits})

    def add(self, tunes: Iterable[Sequence[int]]) -> None:
        for pitches in tunes:
            np.bitwise_or.at(self._bits, *_places(passages(pitches)[0]))

    def find(self, pitches: Sequence[int]) -> list[list[int]]:
        """The first and last note of each passage that a known song has."""
        hashes, spans = passages(pitches)
        places, masks = _places(hashes)
        return spans[(self._bits[places] & masks).all(axis=1)].tolist()


def _places(hashes: NDArray[np.uint64]) -> tuple[NDArray[np.int64], NDArray[np.uint8]]:
    """Each probe's byte and its bit in that byte."""
    mixed = hashes ^ (hashes >> np.uint64(29))
    bits = mixed[:, None] * np.cumprod(np.full(_PROBES, _BASE)) >> np.uint64(64 - _BITS)
    return (bits >> np.uint64(3)).astype(np.int64), (1 << (bits & np.uint64(7))).astype(np.uint8)
