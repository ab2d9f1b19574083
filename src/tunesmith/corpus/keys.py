"""Finding the key of a melody, and where it changes."""

from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from tunesmith.corpus.record import Record
from tunesmith.corpus.viterbi import best_path
from tunesmith.theory import Mode

_MODES: tuple[Mode, Mode] = ("major", "minor")
_MODULATION_COST = 22.0
# Notes are not independent draws, and the few that end a line or the song say most about the tonic.
_ROLE_WEIGHTS = np.array([0.6, 1.0, 2.0])
_INSIDE, _ENDS_LINE, _ENDS_SONG = range(3)


class KeyFinder:
    """Profiles of how often each degree is sung inside a line, at its end and at the song's end."""

    def __init__(self, records: Iterable[Record]) -> None:
        counts = np.ones((len(_MODES), len(_ROLE_WEIGHTS), 12))
        # A corpus with no stated keys still knows what a scale is.
        counts[:, :, [0, 2, 4, 5, 7, 9, 11]] += 10
        counts[0, :, 0] += 5
        counts[1, :, 9] += 5
        for record in records:
            if record.mode and record.split == "train" and record.events[0].do is not None:
                degrees = [(event.pitch - (event.do or 0)) % 12 for event in record.events]
                np.add.at(counts[_MODES.index(record.mode)], (_roles(record), np.array(degrees)), 1)
        self._scores = np.log(counts / counts.sum(axis=2, keepdims=True)) * _ROLE_WEIGHTS[:, None]

    def fill_in(self, record: Record) -> Record:
        """Add the key signature and mode where the source left them out."""
        stated = all(event.do is not None for event in record.events)
        if stated and record.mode:
            return record
        pitches = np.array([event.pitch for event in record.events])
        scores = self._scores[:, _roles(record)[:, None], (pitches[:, None] - np.arange(12)) % 12]
        if stated:
            totals = scores[:, np.arange(len(pitches)), [event.do or 0 for event in record.events]].sum(axis=1)
            return replace(record, mode=_MODES[totals.argmax()])
        lines = record.lines()
        by_line = np.add.reduceat(scores, np.cumsum([0] + [len(line) for line in lines[:-1]]), axis=1)
        costs = np.tile(_MODULATION_COST * (np.arange(12) > 0), (len(lines), 1))
        paths = {mode: best_path(by_line[i], costs) for i, mode in enumerate(_MODES)}
        mode = max(_MODES, key=lambda mode: paths[mode][1])
        events = (replace(event, do=do) for line, do in zip(lines, paths[mode][0], strict=True) for event in line)
        return replace(record, events=tuple(events), mode=mode)


def _roles(record: Record) -> NDArray[np.int64]:
    return np.array([_ENDS_LINE if event.starts_line else _INSIDE for event in record.events[1:]] + [_ENDS_SONG])
