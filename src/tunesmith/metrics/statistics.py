"""The seven statistics of the thesis's Table 4.3. Melodies are an array of (melody, note, pitch/duration/rest)."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float64]

STATISTICS = ("2-rep", "3-rep", "span", "unique", "mean rest", "no rest", "length")


def statistics(melodies: Floats) -> Floats:
    """The mean over the melodies of each of `STATISTICS`."""
    pitches, durations, rests = np.moveaxis(melodies, -1, 0)
    unique = 1 + np.count_nonzero(np.diff(np.sort(pitches)), axis=1)
    columns = [repetitions(pitches, 2), repetitions(pitches, 3), np.ptp(pitches, axis=1), unique]
    columns += [rests.mean(axis=1), (rests == 0).sum(axis=1), (durations + rests).sum(axis=1)]
    return np.mean(columns, axis=1)


def repetitions(pitches: Floats, size: int) -> NDArray[np.int64]:
    """For each melody of T notes, the pairs (i, j) of equal n-grams with i + n ≤ j < T − n.

    Leaving out the last n-gram is what gives the thesis's own figures.
    """
    grams = sliding_window_view(pitches, size, axis=1)[:, :-1]
    return np.triu((grams[:, :, None] == grams[:, None]).all(axis=-1), size).sum(axis=(1, 2))


def table_error(found: Floats, truth: Floats) -> float:
    """The mean of |found − truth| / truth over the statistics whose truth is not 0."""
    return float(np.mean(np.abs(found - truth)[truth > 0] / truth[truth > 0]))


def without_drones(melodies: Floats) -> Floats:
    """The melodies that are not one repeated pitch."""
    return melodies[np.ptp(melodies[..., 0], axis=1) > 0]
