"""The leanings as they bear on one line's candidates, note by note."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tunesmith.composing import leanings
from tunesmith.composing.columns import LONGEST, PITCHES
from tunesmith.composing.leanings import COMMON_BAR, LAGS, SILENT, Floats, Leanings
from tunesmith.composing.moment import NO_PITCH, Ints, Past
from tunesmith.composing.surroundings import Surroundings

_TIMES, _PITCHES = np.arange(LONGEST + 1), np.arange(PITCHES)
_EARLY = int(LAGS[-1]) + 2 * COMMON_BAR
_MOVES_BEFORE = np.arange(-PITCHES, PITCHES + 1)


class _Tables(NamedTuple):
    """The leanings that depend on nothing but the note before, for every case.

    Attributes:
        lengths: By (the length before, the length).
        pitches: By (the move before, the pitch before, the pitch).
        moves: The move itself, by (the pitch before, the pitch).
    """

    lengths: Floats
    pitches: Floats
    moves: Ints


@lru_cache(maxsize=8)
def _tables(lean: Leanings) -> _Tables:
    before = np.arange(NO_PITCH, PITCHES)[:, None]
    moves = (_PITCHES - before) * (before != NO_PITCH)
    return _Tables(
        lean.towards(leanings.length_classes(_TIMES, _TIMES[:, None])),
        lean.towards(leanings.pitch_classes(_PITCHES, moves, _MOVES_BEFORE[:, None, None])),
        moves,
    )


class Pull:
    """Nats for every candidate and class. Times count from the line's main downbeat."""

    def __init__(self, lean: Leanings, register: float, bar: int, around: Surroundings, candidates: int) -> None:
        self._lean, self._tables, self._in_common_time = lean, _tables(lean), bar == COMMON_BAR
        self._heights = lean.towards(leanings.height_classes(_PITCHES, register))
        self._candidates = np.arange(candidates)
        self._last = _EARLY + around.deadline
        trail = np.full(self._last + _EARLY, SILENT)
        for (_, before), (time, pitch) in pairwise(around.recent):
            if 0 <= time + _EARLY < len(trail):
                trail[time + _EARLY] = pitch - before
        self._trail = np.tile(trail, (candidates, 1))
        self._onsets = np.tile(self._towards_onsets(np.arange(len(trail)), trail), (candidates, 1))
        self._ahead = sliding_window_view(self._onsets, len(_TIMES), axis=1)

    def rest(self, past: Past) -> Floats:
        return self._ahead[self._candidates, self._at(past.end)]

    def duration(self, past: Past, onset: Ints) -> Floats:
        """A note mostly ends where the next begins."""
        return self._tables.lengths.take(past.length, 0, mode="clip") + self._ahead[self._candidates, self._at(onset)]

    def pitch(self, past: Past, onset: Ints) -> Floats:
        move, before = np.maximum(np.minimum(past.move, PITCHES), -PITCHES), past.pitch - NO_PITCH
        bias = self._tables.pitches[move + PITCHES, before] + self._heights
        if not self._in_common_time:
            return bias
        earlier = self._trail[self._candidates[:, None], self._at(onset)[:, None] - LAGS]
        return bias + self._lean.towards(leanings.motif_classes(self._tables.moves[before], earlier[:, None]))

    def note(self, onset: Ints, move: Ints) -> None:
        """Add each candidate's newest note to its trail."""
        at = self._at(onset)
        self._trail[self._candidates, at] = move
        echoes = (at[:, None] + LAGS).ravel()
        self._onsets[:, echoes] = self._towards_onsets(echoes, self._trail)

    def _towards_onsets(self, times: Ints, trail: Ints) -> Floats:
        return self._lean.towards(leanings.onset_classes(times, trail)) * self._in_common_time

    def _at(self, times: Ints) -> Ints:
        """A candidate that has finished may run on past the line's end."""
        return np.minimum(times + _EARLY, self._last)
