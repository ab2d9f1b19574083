"""The columns that depend on the notes so far, filled in the order in which the branches choose.

Each function works on many rows at once: a line's notes in training, one note of each candidate in composing.
Times count from the line's main downbeat. A line with no rhythm leaves its time columns unknown.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tunesmith.composing.columns import ALIGNMENTS, LONGEST, PITCHES, Rows
from tunesmith.composing.phrase import Tone

Ints = NDArray[np.int64]

NO_PITCH = -1


class Past(NamedTuple):
    """The note before each row's: where it ended, its choices, and its syllable's notes so far if that goes on."""

    end: Ints
    rest: Ints
    length: Ints
    pitch: Ints
    move: Ints
    held: Ints


def move_between(pitch: Ints, following: Ints) -> Ints:
    return np.where(pitch == NO_PITCH, 0, following - pitch)


def note_rows(by_syllable: Rows, tones: Sequence[Tone], before: Ints) -> tuple[Rows, Ints]:
    """The rows of a line whose notes are known, and its last note. That and `before` hold the fields of a `Past`."""
    starts, lengths, pitches, owners = np.array(tones).T
    rests = np.maximum(starts - np.append(before[0], (starts + lengths)[:-1]), 0)
    # Whole bars of a long rest are left out, which keeps its place in the bar.
    rests = np.where(rests > LONGEST, LONGEST - (LONGEST - rests) % by_syllable["bar"][0], rests)
    moves = move_between(np.append(before[3], pitches[:-1]), pitches)
    holds = np.append(np.diff(owners) == 0, False)
    held = (np.arange(len(owners)) - np.searchsorted(owners, owners) + 1) * holds
    notes = np.stack([starts + lengths, rests, lengths, pitches, moves, held], axis=1)
    past = Past(*np.vstack([before, notes[:-1]]).T)._replace(end=starts - rests)
    rows = Rows(by_syllable.matrix[owners])
    before_note(rows, past)
    after_rest(rows, past, rests)
    after_duration(rows, past, lengths)
    after_pitch(rows, past, pitches)
    rows["hold"] = holds
    return rows, notes[-1]


def before_note(rows: Rows, past: Past) -> None:
    rows["held"] = past.held
    rows["last_pitch"], rows["last_move"] = past.pitch + 1, np.maximum(past.move + 13, 1)
    rows["move_shift"] = -past.pitch % PITCHES
    answered = rows["syllables_more"][0] > 0
    if answered:
        for alignment in ALIGNMENTS:
            rows[f"{alignment}_move_shift"] = (rows[f"{alignment}_move_shift"] - past.pitch) % PITCHES
    if not rows["meter"][0]:
        return
    bar = rows["bar"][0]
    rows["cursor"] = past.end % bar + 1
    rows["last_rest"], rows["last_length"] = past.rest + 1, past.length
    if rows["bars"][0]:
        rows["clock"] = np.maximum(past.end // 3 + 33, 1)
        rows["room"], rows["pace"] = _room_and_pace(rows, past.end)
    if answered:
        for alignment in ALIGNMENTS:
            rows[f"{alignment}_rest_shift"] = (past.end - rows[f"{alignment}_place"] + 1) % bar


def after_rest(rows: Rows, past: Past, rest: Ints) -> None:
    rows["rest"] = rest
    if not rows["meter"][0]:
        return
    bar, onset = rows["bar"][0], past.end + rest
    rows["silence"], rows["onset"] = rest + 1, onset % bar + 1
    if rows["bars"][0]:
        rows["onset_room"], rows["onset_pace"] = _room_and_pace(rows, onset)
    if rows["syllables_more"][0]:
        for alignment in ALIGNMENTS:
            answered_end = rows[f"{alignment}_place"] - 1 + rows[f"{alignment}_length"]
            rows[f"{alignment}_duration_shift"] = (onset - answered_end) % bar


def after_duration(rows: Rows, past: Past, duration: Ints) -> None:
    rows["duration"] = rows["length"] = duration
    if rows["meter"][0]:
        rows["end"] = (past.end + rows["rest"] + duration) % rows["bar"][0] + 1


def after_pitch(rows: Rows, past: Past, pitch: Ints) -> None:
    rows["pitch"], rows["move"] = pitch, np.maximum(move_between(past.pitch, pitch) + 13, 1)


def _room_and_pace(rows: Rows, now: Ints) -> tuple[Ints, Ints]:
    """Eighths until the next line's downbeat, and on a log scale how much of that each syllable left can have."""
    room = np.maximum((rows["bars"] - 1) * rows["bar"] - now, 1)
    pace = 3 * np.log2(room / rows["syllables_left"]) - 2
    return room // 6 + 1, np.maximum(pace, 1).astype(np.int64)
