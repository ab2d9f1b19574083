"""Recovering the beat, metre and bar lines of a melody that has only a pulse.

A classifier, fitted on notated songs, says for each syllable which place in which metre it has, or that
the note values are twice too long or too short. Its votes are summed over the song.
"""

import math
import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from tunesmith.corpus.bar_features import SIXTEENTH, bar_features
from tunesmith.corpus.record import Event, Record, UnusableError
from tunesmith.corpus.viterbi import best_path
from tunesmith.theory import METERS, Meter
from tunesmith.twelfths import STEPS, bar_steps, beat_steps

_PLACES = {meter: bar_steps(meter) // SIXTEENTH for meter in METERS}
_FIRST_CLASS = dict(zip(METERS, np.cumsum([0, *_PLACES.values()]).tolist(), strict=False))
_WRONG_SPEED = sum(_PLACES.values())

# How often each source's songs are shown: karaoke songs are most like CoCoPops, and POP909 is large.
_SHOWINGS = {"cocopops": 2.0, "pop909": 0.3}
_EPOCHS = 8
_SCALES = (0.25, 0.5, 1.0, 2.0)
_USUAL_TEMPO = {METERS[0]: 112, METERS[1]: 116, METERS[2]: 140}
_TEMPO_WEIGHT = 0.6
# Rare metres lose a little on every syllable only for being rare.
_METER_BONUS = {METERS[0]: 0.0, METERS[1]: 0.3, METERS[2]: 0.3}
# The price of an odd bar, halved after a long break. Half a bar is so often mistaken that it costs far more.
_ODD_BAR_COST, _HALF_BAR_COST = 140.0, 300.0
_LEAST_CONFIDENCE = -3.0


class _Reading(NamedTuple):
    score: float
    confidence: float
    scale: float
    meter: Meter
    shifts: list[int]


class BarFinder:
    """Fitted on the training songs whose sources have true bar lines."""

    def __init__(self, records: Sequence[Record]) -> None:
        rng = np.random.default_rng(0)
        examples = [
            example
            for record in records
            if record.meter and record.split == "train"
            for _ in range(
                int(_SHOWINGS.get(record.source, 1) * (1 if record.meter == METERS[0] else 2) + rng.random())
            )
            for example in _examples(record, record.meter, rng)
        ]
        self._classifier = None
        if examples:
            self._classifier = MLPClassifier((192, 96), alpha=0.02, batch_size=512, max_iter=_EPOCHS, random_state=0)
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                self._classifier.fit(*map(np.concatenate, zip(*examples, strict=True)))

    def place(self, record: Record) -> Record:
        """Give a record with true note values a metre, and move it onto its bars."""
        reading = self._best_reading(record, true_lengths=True)
        if reading.confidence < _LEAST_CONFIDENCE:
            raise UnusableError("no clear bar lines")
        return _moved(record, reading)

    def mend(self, record: Record) -> Record:
        """Move a melody whose stated bar lines are plainly off the beat, as some of POP909's are."""
        reading = self._best_reading(record, true_lengths=True)
        off_beat = np.mean(np.array(reading.shifts) * SIXTEENTH % beat_steps(reading.meter) > 0) > 0.5
        return _moved(record, reading) if off_beat else record

    def best_guess(self, record: Record, *, true_lengths: bool) -> Record:
        """As `place`, however unsure. Unless `true_lengths`, the beat is found too."""
        return _moved(record, self._best_reading(record, true_lengths=true_lengths))

    def _best_reading(self, record: Record, *, true_lengths: bool) -> _Reading:
        scales = [1.0] if true_lengths else [s for s in _SCALES if 45 <= s * (record.tempo or 100) <= 260]
        readings = [reading for scale in scales for reading in self._readings(record, scale)]
        if not readings:
            raise UnusableError("no clear bar lines")
        return max(readings)

    def _readings(self, record: Record, scale: float) -> list[_Reading]:
        if self._classifier is None:
            raise UnusableError("no notated songs to learn bar lines from")
        syllables = [event for event in record.events if not event.held]
        starts = np.round(scale * np.array([event.start for event in syllables])).astype(np.int64)
        odds = np.full((len(starts), _WRONG_SPEED + 1), 1e-3)
        odds[:, self._classifier.classes_] += self._classifier.predict_proba(bar_features(syllables, starts))
        firsts = [index for index, event in enumerate(syllables) if event.starts_line or not index]
        long_breaks = np.diff(starts, prepend=0)[firsts] >= 8 * STEPS
        cells = np.round(starts / SIXTEENTH).astype(int)
        readings = []
        for meter, places in _PLACES.items():
            classes = _FIRST_CLASS[meter] + (cells[:, None] + np.arange(places)) % places
            votes = np.log(np.take_along_axis(odds, classes, axis=1))
            costs = np.full(places, _ODD_BAR_COST)
            costs[0], costs[places // 2] = 0, _HALF_BAR_COST
            shifts, total = best_path(np.add.reduceat(votes, firsts), costs / (1 + long_breaks[:, None]))
            confidence = total / len(starts)
            oddness = math.log2(scale * record.tempo / _USUAL_TEMPO[meter]) ** 2 if record.tempo else 0
            score = confidence + _METER_BONUS[meter] - _TEMPO_WEIGHT * oddness
            readings.append(_Reading(score, confidence, scale, meter, shifts))
        return readings


def _examples(
    record: Record, meter: Meter, rng: np.random.Generator
) -> list[tuple[NDArray[np.float32], NDArray[np.int64]]]:
    """The song with a few syllables lost, as karaoke files lose them, and part of it at a wrong speed."""
    loss = rng.uniform(0, 0.12)
    syllables = [e for e in record.events if not e.held and (e.starts_line or rng.random() > loss)]
    starts = np.array([event.start for event in syllables])
    on_grid = starts % SIXTEENTH == 0
    places = _FIRST_CLASS[meter] + starts % bar_steps(meter) // SIXTEENTH
    wrong = bar_features(syllables, np.round(starts * rng.choice([0.5, 2])).astype(np.int64))[::3]
    return [
        (bar_features(syllables, starts)[on_grid], places[on_grid]),
        (wrong, np.full(len(wrong), _WRONG_SPEED)),
    ]


def _moved(record: Record, reading: _Reading) -> Record:
    events: list[Event] = []
    shift = 0
    for line, cells in zip(record.lines(), reading.shifts, strict=True):
        # Later lines only ever move later, so notes keep their order.
        shift += (cells * SIXTEENTH - shift) % bar_steps(reading.meter)
        for event in line:
            start = max(_snapped(event.start * reading.scale + shift), events[-1].start + 1 if events else 0)
            if events and events[-1].start + events[-1].length > start:
                events[-1] = replace(events[-1], length=start - events[-1].start)
            events.append(replace(event, start=start, length=max(1, round(event.length * reading.scale))))
    tempo = record.tempo and record.tempo * reading.scale
    return replace(record, events=tuple(events), meter=reading.meter, tempo=tempo, chords=())


def _snapped(time: float) -> int:
    """The nearest sixteenth or triplet eighth."""
    return min(3 * round(time / 3), 4 * round(time / 4), key=lambda step: abs(step - time))
