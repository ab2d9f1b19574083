"""The leanings as they bear on one line's candidates, note by note."""

from itertools import pairwise

import numpy as np

from tunesmith.composing import leanings
from tunesmith.composing.columns import LONGEST, PITCHES
from tunesmith.composing.leanings import COMMON_BAR, LAGS, SILENT, Floats, Leanings
from tunesmith.composing.moment import NO_PITCH, Ints, Past
from tunesmith.composing.surroundings import Surroundings

_TIMES, _PITCHES = np.arange(LONGEST + 1), np.arange(PITCHES)
_EARLY = int(LAGS[-1]) + 2 * COMMON_BAR


class Pull:
    """Nats for every candidate and class. Times count from the line's main downbeat."""

    def __init__(self, lean: Leanings, register: float, bar: int, around: Surroundings, candidates: int) -> None:
        self._lean, self._register, self._in_common_time = lean, register, bar == COMMON_BAR
        self._candidates = np.arange(candidates)[:, None]
        trail = np.full(2 * _EARLY + around.deadline, SILENT)
        for (_, before), (time, pitch) in pairwise(around.recent):
            if 0 <= time + _EARLY < len(trail):
                trail[time + _EARLY] = pitch - before
        self._trail = np.tile(trail, (candidates, 1))
        self._onsets = np.tile(self._towards_onsets(np.arange(len(trail)), trail), (candidates, 1))

    def rest(self, past: Past) -> Floats:
        return self._onsets[self._candidates, self._at(past.end, _TIMES)]

    def duration(self, past: Past, onset: Ints) -> Floats:
        """A note mostly ends where the next begins."""
        lengths = self._lean.towards(leanings.length_classes(_TIMES, past.length[:, None]))
        return lengths + self._onsets[self._candidates, self._at(onset, _TIMES)]

    def pitch(self, past: Past, onset: Ints) -> Floats:
        moves = (_PITCHES - past.pitch[:, None]) * (past.pitch != NO_PITCH)[:, None]
        classes = leanings.pitch_classes(_PITCHES, moves, past.move[:, None], self._register)
        if self._in_common_time:
            classes |= leanings.motif_classes(moves, self._trail[self._candidates, self._at(onset, -LAGS)][:, None])
        return self._lean.towards(classes)

    def note(self, onset: Ints, move: Ints) -> None:
        """Add each candidate's newest note to its trail."""
        self._trail[self._candidates, self._at(onset, _TIMES[:1])] = move[:, None]
        echoes = self._at(onset, LAGS).ravel()
        self._onsets[:, echoes] = self._towards_onsets(echoes, self._trail)

    def _towards_onsets(self, times: Ints, trail: Ints) -> Floats:
        return self._lean.towards(leanings.onset_classes(times, trail)) * self._in_common_time

    def _at(self, times: Ints, offsets: Ints) -> Ints:
        return np.minimum((times + _EARLY)[:, None] + offsets, self._trail.shape[1] - 1)
