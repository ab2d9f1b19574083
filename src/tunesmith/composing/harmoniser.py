"""Chords for a melody: the likeliest path through a second-order Markov model of the corpus's harmonies."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from tunesmith.chords import Changes, Chord
from tunesmith.composing.frame import Frame
from tunesmith.composing.phrase import Phrase
from tunesmith.composing.plan import LinePlan
from tunesmith.runtime.folder import read_arrays
from tunesmith.theory import SCALE, Meter, Mode
from tunesmith.twelfths import STEPS, bar_steps, beat_steps

Floats = NDArray[np.float64]

FILE = "harmony.npz"
CHORDS = tuple(map(Chord.parse, "C Dm Em F G Am G7 E E7 D D7 A C7 Bb Fm".split()))
"""The chords that it chooses among, as in C major and A minor."""
ON_EVEN_BAR, ON_ODD_BAR, MID_BAR = range(3)

_TONICS = {"major": "C", "minor": "Am"}
_CADENCES = {"major": ("G", "G7", "F"), "minor": ("E", "E7", "Em", "G", "Dm")}
_MINOR = np.array([chord.suffix == "m" for chord in CHORDS])
_CHROMATIC = np.array([not chord.classes <= set(SCALE) for chord in CHORDS])
_NEVER = -1e6
# In nats. Notes are not independent evidence, so a quarter note counts for less than one observation of each step.
_EVIDENCE_A_QUARTER, _CADENCE, _AS_BEFORE, _DARK, _TASTE = 2.2, 4.0, 1.5, 0.4, 0.2
# The melody mostly keeps to the scale, so it seldom asks for a borrowed chord as a human one can. The minor
# subdominant would otherwise win wherever a tune dwells on do or fa.
_BORROWED = _CHROMATIC + 2.0 * np.array([str(chord) == "Fm" for chord in CHORDS])
# The likeliest path changes chord less often than songs do, because each change is one of many.
_ON_A_BAR_LINE = 1.0


class Tables(NamedTuple):
    """Log odds, with each chord as its index in `CHORDS`.

    Attributes:
        moves: (mode, the chord before the last, the last, the next), given that it changes.
        changes: (kind of place, whether the chord changes there).
        sung: (whether on a strong beat, the melody's degree, chord), against that degree's odds under any chord.
        opens: (mode, chord) at the start of a section, against its odds anywhere.
    """

    moves: Floats
    changes: Floats
    sung: Floats
    opens: Floats


def slot_length(meter: Meter) -> int:
    """From one strong beat to the next, which is how often a chord may change: half a bar, or in triple time a bar."""
    return bar_steps(meter) // (1 if bar_steps(meter) // beat_steps(meter) % 2 else 2)


def heard(notes: NDArray[np.int64], slots: int, meter: Meter) -> Floats:
    """Quarter notes of each (slot, strong beat or not, degree), for notes of (start, length, degree)."""
    slot = slot_length(meter)
    starts, lengths, degrees = notes.T
    times = np.repeat(starts - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())
    inside = (times >= 0) & (times < slots * slot)
    places = (times // slot * 2 + (times % slot < beat_steps(meter))) * 12 + np.repeat(degrees % 12, lengths)
    return np.bincount(places[inside], minlength=24 * slots).reshape(slots, 2, 12) / STEPS


def place_kinds(slots: int, meter: Meter) -> NDArray[np.int64]:
    """For slots counted from a line's main downbeat."""
    bars, within = np.divmod(np.arange(slots) * slot_length(meter), bar_steps(meter))
    return np.where(within, MID_BAR, bars % 2)


class Harmoniser:
    """Its tables, loaded from a model's folder."""

    def __init__(self, folder: Path) -> None:
        self._tables = Tables(*read_arrays(folder / FILE, Tables._fields))

    def harmonise(
        self, plans: Sequence[LinePlan], phrases: Sequence[Phrase], frame: Frame, rng: np.random.Generator
    ) -> list[Phrase]:
        """Give chords to the phrases that lack them: a repeated line the same ones, and a later verse like ones."""
        chords = [chord.transposed(frame.key.fifths) for chord in CHORDS]
        taste = _TASTE * rng.standard_normal(len(CHORDS)) + _DARK * _MINOR * (frame.mood == "dark") - _BORROWED
        done = list(phrases)
        at = 0
        while at < len(done):
            original = plans[at].repeats
            if _is_bare(done[at]) and original is not None:
                done[at] = done[at]._replace(chords=done[original].chords)
            end = at
            while (
                end < len(done)
                and _is_bare(done[end])
                and plans[end].repeats is None
                and (end == at or plans[end].place[0])
            ):
                end += 1
            if end > at:
                evidence = [self._evidence(index, plans, done, frame, chords) + taste for index in range(at, end)]
                path = self._best_path(evidence, _ending(done[at - 1].chords if at else (), chords), frame)
                for index, each in enumerate(evidence, at):
                    changes = tuple((slot * slot_length(frame.meter), chords[path.pop()]) for slot in range(len(each)))
                    done[index] = done[index]._replace(chords=changes)
            at = max(end, at + 1)
        return done

    def _evidence(
        self, index: int, plans: Sequence[LinePlan], phrases: Sequence[Phrase], frame: Frame, chords: Sequence[Chord]
    ) -> Floats:
        """What the melody and the form say for each (slot, chord) of a line."""
        plan, phrase, slot, mode = plans[index], phrases[index], slot_length(frame.meter), frame.key.mode
        span = max(phrase.bars, 1) * bar_steps(frame.meter)
        # The line before may hang over into these bars, and the next one's pickup falls in them.
        neighbours = [(-line.bars * bar_steps(frame.meter), line) for line in phrases[max(index - 1, 0) : index]]
        neighbours += [(0, phrase), *((span, line) for line in phrases[index + 1 : index + 2])]
        notes = np.array([(t.start + shift, t.length, t.pitch) for shift, line in neighbours for t in line.tones])
        evidence = _EVIDENCE_A_QUARTER * np.tensordot(heard(notes, span // slot, frame.meter), self._tables.sung)
        if plan.follows is not None:
            for start, chord in phrases[plan.follows].chords:
                evidence[start // slot : start // slot + 1] += _AS_BEFORE * np.array([c == chord for c in chords])
        if not plan.place[0]:
            evidence[0] += self._tables.opens[get_args(Mode).index(mode)]
        if plan.closes and (frame.low_do + phrase.tones[-1].pitch) % 12 == frame.key.tonic:
            # A last note that comes early belongs to the strong beat that it is held over.
            last = phrase.tones[-1]
            arrival = min(max(min(last.start + STEPS, phrase.end - 1) // slot, 0), len(evidence) - 1)
            evidence[arrival:] += _NEVER * ~_among([_TONICS[mode]])
            evidence[max(arrival - 1, 0) : arrival] += _CADENCE * _among(_CADENCES[mode])
        return evidence

    def _best_path(self, lines: Sequence[Floats], before: int | None, frame: Frame) -> list[int]:
        """Viterbi over (the chord before, the chord), given last slot first."""
        moves, count = self._tables.moves[get_args(Mode).index(frame.key.mode)], len(CHORDS)
        kinds = np.concatenate([place_kinds(len(line), frame.meter) for line in lines])
        scores = (
            np.zeros((count, count)) if before is None else np.tile(_NEVER * (np.arange(count) != before), (count, 1))
        )
        origins = []
        for kind, evidence in zip(kinds, np.concatenate(lines), strict=True):
            stay, change = self._tables.changes[kind]
            moved = scores[:, :, None] + moves
            held, changed = scores + stay, moved.max(axis=0) + change + _ON_A_BAR_LINE * (kind != MID_BAR)
            origins.append(np.where(held >= changed, -1, moved.argmax(axis=0)))
            scores = np.maximum(held, changed) + evidence
        earlier, chord = divmod(int(scores.argmax()), count)
        path = []
        for origin in reversed(origins):
            path.append(chord)
            if origin[earlier, chord] >= 0:
                earlier, chord = int(origin[earlier, chord]), earlier
        return path


def _is_bare(phrase: Phrase) -> bool:
    """A line that the writer keeps stays as it is, even with no chords."""
    return not phrase.chords and not phrase.written


def _ending(changes: Changes, chords: Sequence[Chord]) -> int | None:
    return chords.index(changes[-1][1]) if changes and changes[-1][1] in chords else None


def _among(symbols: Sequence[str]) -> NDArray[np.bool_]:
    return np.array([str(chord) in symbols for chord in CHORDS])
