"""Counting the corpus's harmonies into the harmoniser's tables."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from tunesmith.chords import Chord
from tunesmith.composing.harmoniser import CHORDS, FILE, MID_BAR, Tables, heard, place_kinds, slot_length
from tunesmith.composing.phrase import main_downbeat
from tunesmith.corpus.record import Record
from tunesmith.runtime.folder import write_arrays
from tunesmith.theory import Meter, Mode
from tunesmith.twelfths import bar_steps

_OTHER = len(CHORDS)
_NUMBERS = {(chord.root_class, chord.suffix): number for number, chord in enumerate(CHORDS)}
_MINOR_ROOTS = (2, 4, 9)
_BACK_OFF = 8.0


def learn_harmony(records: Iterable[Record], folder: Path) -> None:
    count = len(CHORDS)
    moves, changes = np.zeros((2, *[count + 1] * 3)), np.ones((MID_BAR + 1, 2))
    sung, opens, anywhere = np.zeros((count + 1, 2, 12)), np.zeros((2, count + 1)), np.zeros((2, count + 1))
    for record in records:
        if not (record.chords and record.meter and record.mode):
            continue
        mode, slot, bar = get_args(Mode).index(record.mode), slot_length(record.meter), bar_steps(record.meter)
        chords = _chords_by_slot(record, record.meter)
        notes = np.array([(event.start, event.length, event.pitch - (event.do or 0)) for event in record.events])
        np.add.at(sung, chords, heard(notes, len(chords), record.meter))
        np.add.at(anywhere[mode], chords, 1)
        distinct = [chord for chord, _ in groupby(chords.tolist())]
        np.add.at(moves[mode], (distinct[:-2], distinct[1:-1], distinct[2:]), 1)
        for line in record.lines():
            first, end = main_downbeat(line[0].start, bar) // slot, line[-1].start // slot + 1
            if 0 < first < end:
                changed = chords[first:end] != chords[first - 1 : end - 1]
                np.add.at(changes, (place_kinds(end - first, record.meter), changed.astype(int)), 1)
                opens[mode, chords[first]] += line[0].starts_section

    # With no data at all, a chord still goes with its own notes.
    own = np.array([[[0.5 + 5 * (degree in chord.classes) for degree in range(12)]] for chord in CHORDS])
    sung, usual = sung[:count] + own, _shares(anywhere[:, :count] + 1)
    tables = Tables(
        moves=np.log(_smoothed_moves(moves[:, :count, :count, :count])),
        changes=np.log(_shares(changes)),
        sung=np.log(_shares(sung) / _shares(sung.sum(axis=0))).transpose(1, 2, 0),
        opens=np.log(_shares(opens[:, :count] + 50 * usual) / usual),
    )
    write_arrays(folder / FILE, {name: table.astype(np.float32) for name, table in tables._asdict().items()})


def _chords_by_slot(record: Record, meter: Meter) -> NDArray[np.int64]:
    """The chord that is sounding just after each strong beat."""
    times = np.arange(2, record.events[-1].start + 3, slot_length(meter))
    chords = np.searchsorted([start for start, _ in record.chords], times, side="right") - 1
    events = np.maximum(np.searchsorted([event.start for event in record.events], times, side="right") - 1, 0)
    return np.array(
        [
            _number(record.chords[chord][1] if chord >= 0 else None, record.events[event].do or 0)
            for chord, event in zip(chords, events, strict=True)
        ]
    )


def _number(chord: Chord | None, do: int) -> int:
    """The nearest of `CHORDS`. A chord with no third takes the key's."""
    if chord is None or chord.figures.get(5) != 7:
        return _OTHER
    root = (chord.root_class - do) % 12
    if chord.figures.get(3, 3 if root in _MINOR_ROOTS else 4) == 3:
        return _NUMBERS.get((root, "m"), _OTHER)
    return _NUMBERS.get((root, "7" * (chord.figures.get(7) == 10)), _NUMBERS.get((root, ""), _OTHER))


def _smoothed_moves(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    pairs = _shares(counts.sum(axis=1) + 0.1 * (1 - np.eye(len(CHORDS))) + 1e-9)
    return _shares(counts + _BACK_OFF * pairs[:, None])


def _shares(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    return counts / counts.sum(axis=-1, keepdims=True)
