"""Stepping a branching transformer note by note, for several candidates that share one past."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tunesmith.runtime.graph import Graph
from tunesmith.runtime.spec import NetworkSpec

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]


class Graphs:
    """The trunk and the branches of one model."""

    def __init__(self, folder: Path, spec: NetworkSpec) -> None:
        self.spec = spec
        self.trunk = Graph(folder / "trunk.onnx")
        self.branches = {branch.name: Graph(folder / f"{branch.name}.onnx") for branch in spec.branches}


class Decoder:
    """The attention cache of one song.

    Notes that are settled are stored once. Each candidate adds its own, and `keep` settles one candidate's.
    Caches hold each layer's keys and then its values, as (heads, note, size) or (heads, candidate, note, size).
    """

    def __init__(self, graphs: Graphs, nudges: Mapping[str, Floats] | None = None) -> None:
        """`nudges` are added to the state that each branch reads."""
        self._graphs, self._nudges = graphs, nudges
        spec = graphs.spec
        # ONNX Runtime cannot multiply by an empty matrix, so the cache opens with a slot that the trunk ignores.
        self._shape = (2 * spec.layers, spec.heads, 1, spec.width // spec.heads)
        self._settled = np.zeros(self._shape, np.float32)
        self._position = 0
        self.begin(1)

    def begin(self, candidates: int) -> None:
        """Drop any candidates, and start new ones from the settled notes."""
        layers, heads, _, size = self._shape
        self._own = list(np.zeros((layers, heads, candidates, 0, size), np.float32))

    def advance(self, rows: Ints) -> None:
        """Run the trunk on each candidate's next note."""
        position = np.array([self._position + self._own[0].shape[2]], np.float32)
        self._state, *self._own = self._graphs.trunk(rows, position, *self._settled, *self._own)

    def logits(self, branch: str, rows: Ints) -> Floats:
        return self._graphs.branches[branch](self._state + self._nudges[branch] if self._nudges else self._state, rows)[
            0
        ]

    def keep(self, candidate: int, notes: int) -> None:
        """Settle a candidate's first notes, forgetting old ones so that the next line fits in the context."""
        own = np.stack([cache[:, candidate, :notes] for cache in self._own])
        remembered = np.concatenate([self._settled[:, :, 1:], own], axis=2)[
            :, :, -(3 * self._graphs.spec.context // 4) :
        ]
        self._settled = np.concatenate([self._settled[:, :, :1], remembered], axis=2)
        self._position += notes
