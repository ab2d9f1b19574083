"""How far one set of melodies is from another. Melodies are an array of (melody, note, pitch/duration/rest)."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

WIDEST_STEP = 24
_BANDWIDTH_ROWS = 1000


def transitions(melodies: Floats) -> Floats:
    """The share of each pitch step from −24 to 24, wider ones clipped, with 0.5 added to each count."""
    steps = np.clip(np.diff(melodies[..., 0]), -WIDEST_STEP, WIDEST_STEP).round().astype(int)
    counts = np.bincount(steps.ravel() + WIDEST_STEP, minlength=2 * WIDEST_STEP + 1) + 0.5
    return counts / counts.sum()


def transition_kl(melodies: Floats, truth: Floats) -> float:
    """KL(truth ‖ melodies) over `transitions`, in nats."""
    wanted = transitions(truth)
    return float(wanted @ np.log(wanted / transitions(melodies)))


def summed_mmd(melodies: Floats, truth: Floats) -> float:
    """`mmd` of the pitches, plus that of the durations, plus that of the rests."""
    return sum(mmd(melodies[..., attribute], truth[..., attribute]) for attribute in range(3))


def mmd(one: Floats, other: Floats) -> float:
    """The unbiased MMD² between two sets of at least two vectors, with the kernel exp(−d² / 2σ²).

    σ² is half the median non-zero d² between the sets' first 1,000 rows. 0 where every vector is the same.
    """
    across = _squared_distances(one, other)
    apart = across[:_BANDWIDTH_ROWS, :_BANDWIDTH_ROWS]
    if not apart.any():
        return 0.0
    width = np.median(apart[apart > 0])

    def within(vectors: Floats) -> float:
        count = len(vectors)
        return float(np.exp(-_squared_distances(vectors, vectors) / width).sum() - count) / (count * (count - 1))

    return within(one) + within(other) - 2 * float(np.exp(-across / width).mean())


def _squared_distances(one: Floats, other: Floats) -> Floats:
    return np.maximum((one**2).sum(axis=1)[:, None] + (other**2).sum(axis=1) - 2 * one @ other.T, 0)
