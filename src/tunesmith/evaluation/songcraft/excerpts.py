"""Eight-bar excerpts as feature vectors that show nothing of key, register or tempo."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tunesmith.corpus.record import Record
from tunesmith.theory import Meter
from tunesmith.twelfths import bar_steps

Floats = NDArray[np.float64]
Notes = NDArray[np.int64]
"""(start, length, pitch, degree) for each note."""

BARS = 8
_MOST_SILENT_BARS = 2
_LAGS = (1, 2, 4)
_INTERVAL_EDGES = np.arange(-8.5, 9)
_COARSE_INTERVAL_EDGES = np.array([-4.5, -2.5, -0.5, 0.5, 2.5, 4.5])
_TIME_EDGES = np.array([2.5, 3.5, 4.5, 6.5, 8.5, 9.5, 12.5, 15.5, 18.5, 24.5, 36.5, 48.5])
_COARSE_TIME_EDGES = np.array([4.5, 7.5, 10.5, 15.5, 24.5])


def excerpts(record: Record, meter: Meter, hop: int) -> Iterator[Notes]:
    """From every `hop`th bar, the distinct excerpts in which at most two bars start no note."""
    bar, seen = bar_steps(meter), set()
    notes = np.array([(e.start, e.length, e.pitch, (e.pitch - (e.do or 0)) % 12) for e in record.events])
    for first in range(notes[0, 0] // bar, notes[-1, 0] // bar - BARS + 2, hop):
        part = notes[(notes[:, 0] >= first * bar) & (notes[:, 0] < (first + BARS) * bar)] - (first * bar, 0, 0, 0)
        if len(set(part[:, 0] // bar)) >= BARS - _MOST_SILENT_BARS and part.tobytes() not in seen:
            seen.add(part.tobytes())
            yield part


def features(notes: Notes, meter: Meter) -> dict[str, Floats]:
    """Named groups of features."""
    bar = bar_steps(meter)
    starts, lengths, pitches, degrees = notes.T
    intervals, gaps = np.diff(pitches), np.diff(starts)
    directions = np.sign(intervals[intervals != 0])
    return {
        "intervals": _histogram([intervals], _INTERVAL_EDGES),
        "interval pairs": _histogram([intervals[:-1], intervals[1:]], _COARSE_INTERVAL_EDGES),
        "degrees": _histogram([degrees], np.linspace(0.5, 10.5, 11)),
        "gaps": _histogram([gaps], _TIME_EDGES),
        "gap pairs": _histogram([gaps[:-1], gaps[1:]], _COARSE_TIME_EDGES),
        "lengths": _histogram([lengths], _TIME_EDGES),
        "places": _histogram([starts % bar], np.arange(1.5, bar - 3, 3)),
        "span": np.array([np.ptp(pitches)], float),
        "notes a bar": np.array([len(notes) / BARS]),
        "turns": np.array([np.count_nonzero(np.diff(directions)) / len(intervals)]),
        "likeness": np.array([each for lag in _LAGS for each in _likeness(starts, pitches, lag * bar, BARS * bar)]),
    }


def feature_matrix(parts: Sequence[Notes], meter: Meter) -> Floats:
    return np.array([np.concatenate(list(features(part, meter).values())) for part in parts])


def shuffled(notes: Notes, rng: np.random.Generator) -> Notes:
    """The same pitches and the same gaps, each in a random order."""
    rhythm, tune = rng.permutation(len(notes) - 1), rng.permutation(len(notes))
    starts = np.cumsum([notes[0, 0], *np.diff(notes[:, 0])[rhythm]])
    return np.column_stack([starts, notes[[*rhythm, -1], 1], notes[tune, 2:]])


def _histogram(columns: Sequence[NDArray[np.int64]], edges: Floats) -> Floats:
    shape = [len(edges) + 1] * len(columns)
    cells = np.ravel_multi_index([np.searchsorted(edges, column) for column in columns], shape)
    return np.bincount(cells, minlength=np.prod(shape)) / max(len(cells), 1)


def _likeness(starts: NDArray[np.int64], pitches: NDArray[np.int64], lag: int, end: int) -> tuple[float, float]:
    """Against itself `lag` later: the share of onsets in common, and of those that move the same way."""
    moves = {start: np.sign(after - pitch) for start, (pitch, after) in zip(starts[1:], pairwise(pitches), strict=True)}
    early, late = {start for start in moves if start < end - lag}, {start - lag for start in moves if start >= lag}
    both = early & late
    return len(both) / max(len(early | late), 1), sum(moves[s] == moves[s + lag] for s in both) / max(len(both), 1)
