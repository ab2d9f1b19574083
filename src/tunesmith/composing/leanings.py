"""Small learnt additions to the network's logits, which give whole songs the habits of human ones.

The plan, the masks and the critic each pull the network away from what it learnt. A leaning pulls back: it is one
number for each class of a habit, such as "starts on the fourth beat", fitted until composed songs show that class as
often as human songs do. The functions here name the classes, both of notes that might be chosen and of sung ones.
"""

from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from tunesmith.composing.moment import Ints
from tunesmith.runtime.folder import read_arrays
from tunesmith.words import LANGUAGE_NAMES, Language

Floats = NDArray[np.float64]

FILE = "leanings.npz"
COMMON_BAR = 48
"""Places in the bar are learnt in 4/4, and apply only there."""
LAGS = COMMON_BAR * np.array([1, 2, 4])
SILENT = 99
"""In a *trail*, which has the move into the note that began at each time, a time when none did."""

_WIDEST, _FARTHEST = 9, 7
_MOVE_KINDS = np.searchsorted([-4.5, -2.5, -0.5, 0.5, 2.5, 4.5], np.arange(-_WIDEST, _WIDEST + 1))
_TIME_EDGES = np.array([3.5, 4.5, 6.5, 8.5, 9.5, 12.5, 18.5, 24.5, 36.5, 48.5])
_TIMES = len(_TIME_EDGES) + 1
_BITS, _TRITS = 2 ** np.arange(len(LAGS)), 3 ** np.arange(len(LAGS))
HABITS = {
    "degree": 12,
    "move": 2 * _WIDEST + 1,
    "turn": 7 * 7,
    "height": _FARTHEST + 1,
    "length": _TIMES,
    "lilt": _TIMES * _TIMES,
    "place": COMMON_BAR,
    "groove": 2 ** len(LAGS),
    "motif": 3 ** len(LAGS),
}
"""How many classes each has."""


def pitch_classes(pitch: Ints, move: Ints, move_before: Ints) -> dict[str, Ints]:
    """`pitch` counts from a do."""
    move, move_before = (np.minimum(np.maximum(each + _WIDEST, 0), 2 * _WIDEST) for each in (move, move_before))
    return {
        "degree": pitch % 12,
        "move": move,
        "turn": 7 * _MOVE_KINDS[move_before] + _MOVE_KINDS[move],
    }


def height_classes(pitch: Ints, register: Floats | float) -> dict[str, Ints]:
    """`register` is the mean pitch of the passage."""
    return {"height": np.minimum(np.abs(pitch - register), _FARTHEST).round().astype(np.int64)}


def length_classes(length: Ints, length_before: Ints) -> dict[str, Ints]:
    kind, kind_before = np.searchsorted(_TIME_EDGES, length), np.searchsorted(_TIME_EDGES, length_before)
    return {"length": kind, "lilt": _TIMES * kind_before + kind}


def onset_classes(times: Ints, trail: Ints) -> dict[str, Ints]:
    """A groove is which of the same places one, two and four bars earlier began a note."""
    return {"place": times % COMMON_BAR, "groove": (trail[..., times[:, None] - LAGS] != SILENT) @ _BITS}


def motif_classes(move: Ints, earlier: Ints) -> dict[str, Ints]:
    """`earlier` has the trail at each lag on its last axis. Each is silent, this same move, or another."""
    return {"motif": ((earlier != SILENT).astype(np.int64) + (earlier == move[..., None])) @ _TRITS}


class Leanings:
    """One language's, in nats."""

    def __init__(self, weights: Floats | None = None) -> None:
        self.weights = np.zeros(sum(HABITS.values())) if weights is None else weights
        self._tables = dict(zip(HABITS, np.split(self.weights, np.cumsum(list(HABITS.values()))), strict=False))

    @classmethod
    def load(cls, folder: Path) -> dict[Language, Self]:
        """A model that has learnt none leans no way."""
        if not (folder / FILE).exists():
            return dict.fromkeys(LANGUAGE_NAMES, cls())
        return dict(zip(LANGUAGE_NAMES, map(cls, read_arrays(folder / FILE, LANGUAGE_NAMES)), strict=True))

    def towards(self, classes: dict[str, Ints]) -> Floats:
        return sum((self._tables[habit][each] for habit, each in classes.items()), np.zeros(1))
