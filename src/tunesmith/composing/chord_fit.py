"""How well each note would sit on the chords that a line has been given."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tunesmith.chords import Changes, Chord
from tunesmith.composing.columns import LONGEST
from tunesmith.composing.frame import Frame
from tunesmith.composing.harmoniser import slot_length
from tunesmith.composing.moment import Ints
from tunesmith.composing.phrase import Tone
from tunesmith.theory import SCALE, Key
from tunesmith.twelfths import STEPS, bar_steps, beat_steps

# For a quarter note on a strong beat: one outside the chord, a semitone above a chord's note, and one that the
# chord has altered, as E major alters G.
_OUTSIDE, _RUBBING, _CONTRADICTING = 1.0, 1.5, 4.0
_OFF_THE_BEAT = 0.25
_FIFTHS_OF_SEMITONES = (0, -5, 2, -3, 4, -1, -6, 1, 8, 3, -2, 5)


class ChordFit:
    """Times count from the line's main downbeat, and degrees are semitones above do."""

    def __init__(self, chords: Changes, bars: int, frame: Frame) -> None:
        """A chord that starts before 0 is the one under the pickup."""
        self._early = bar_steps(frame.meter)
        times = np.arange(-self._early, bars * self._early + LONGEST)
        in_force = np.searchsorted([start for start, _ in chords], times, side="right")
        by_chord = np.array([np.zeros(12), *(_clashes(chord, frame.key) for _, chord in chords)])
        self._clashes = by_chord[in_force]
        self._own = np.array([np.zeros(12, bool), *(by_chord[1:] == 0)])[in_force]
        weights = np.where(times % slot_length(frame.meter) < beat_steps(frame.meter), 1, _OFF_THE_BEAT) / STEPS
        self._totals = np.cumsum(np.vstack([np.zeros(12), weights[:, None] * self._clashes]), axis=0)

    def clash(self, starts: Ints, lengths: Ints) -> NDArray[np.float64]:
        """For each note and degree."""
        return self._totals[self._at(starts + lengths)] - self._totals[self._at(starts)]

    def degrees(self, starts: Ints) -> NDArray[np.bool_]:
        """For each note, the degrees that belong there: the scale as the chord alters it."""
        at = self._at(starts)
        return (np.isin(range(12), SCALE) & (self._clashes[at] < _CONTRADICTING)) | self._own[at]

    def of_line(self, tones: Sequence[Tone]) -> float:
        starts, lengths, pitches, _ = np.array(tones).T
        return float(self.clash(starts, lengths)[np.arange(len(tones)), pitches % 12].sum())

    def _at(self, times: Ints) -> Ints:
        return np.clip(times + self._early, 0, len(self._clashes) - 1)


def _clashes(chord: Chord, key: Key) -> NDArray[np.float64]:
    clashes = np.full(12, _OUTSIDE)
    fifths = [chord.root + _FIFTHS_OF_SEMITONES[semitones % 12] - key.fifths for semitones in chord.figures.values()]
    clashes[[(7 * each + 1) % 12 for each in fifths]] = _RUBBING
    for each in fifths:
        if (7 * each) % 12 not in SCALE:
            clashes[(7 * each + (-1 if each > 0 else 1)) % 12] = _CONTRADICTING
    clashes[[7 * each % 12 for each in fifths]] = 0
    return clashes
