"""What each choice may be, so that every line is singable and fits its bars whatever the network prefers.

Each method gives, for every candidate and class, nats to add to the network's logits; `NEVER` rules a class out.
Whatever is allowed leaves time for the syllables still to come, so no candidate reaches a dead end.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from tunesmith.composing.columns import LONGEST, PITCHES
from tunesmith.composing.frame import Frame
from tunesmith.composing.harmoniser import slot_length
from tunesmith.composing.moment import NO_PITCH, Ints, Past
from tunesmith.composing.phrase import Tone
from tunesmith.composing.plan import LinePlan
from tunesmith.composing.surroundings import Surroundings
from tunesmith.composing.timing import EIGHTH, SIXTEENTH, least_times, shortest_note
from tunesmith.prosody import is_particle, metrical_weights, small_word_steps, stress_steps, tone_steps
from tunesmith.theory import SCALE, Meter
from tunesmith.twelfths import STEPS, bar_steps, beat_steps
from tunesmith.words import Language, Syllable

Bias = NDArray[np.float64]

NEVER = -1e9
_TIMES = np.arange(LONGEST + 1)
_AT_LEAST, _AT_MOST = NEVER * (_TIMES[:, None] > _TIMES), NEVER * (_TIMES[:, None] < _TIMES)
_PITCHES = np.arange(PITCHES)
_MOVES = _PITCHES - np.arange(NO_PITCH, PITCHES)[:, None]
_LONGEST_MELISMA = 4
_HALF_SPAN = 10
_CHORD_COST = 3.0
# The breath that every line is given pushes the next one later than singers come in.
_LATE_ENTRY = 1.0
_AGAINST_THE_STRESS, _PARTICLE_ON_A_BAR_LINE = 3.5, 2.5
# English songs bend these degrees: the blue third and seventh, and in minor the blue fifth and the leading note.
_BLUE_NOTES = {"major": (3, 10), "minor": (3, 8)}
# The network does not see the chords, so it takes their accidentals for as rare as they are in general.
_ACCIDENTAL_BONUS = 3.5 * ~np.isin(range(12), SCALE)
# Nats against a move that stays level, and one that goes the wrong way, where the tones rise or fall.
_TONE_COSTS: dict[Language, tuple[float, float]] = {"en": (0, 0), "zh": (0.3, 1.0), "yue": (1, 5)}


def _duration_table(*, triplets: bool) -> Bias:
    """By place in the beat: notes keep to sixteenths or to triplets, and change between them only on a beat."""
    starts = np.arange(STEPS)[:, None]
    ends = starts + _TIMES
    plain = (ends % STEPS == 0) | ((starts % SIXTEENTH == 0) & (ends % SIXTEENTH == 0))
    triplet = triplets & (starts % 4 == 0) & np.isin(_TIMES, (4, 8))
    return np.where(plain, 0, np.where(triplet, -1.0 * (starts == 0), NEVER))


_DURATIONS = np.stack([_duration_table(triplets=False), _duration_table(triplets=True)])


@cache
def _prosody(meter: Meter) -> Bias:
    """By (what a syllable leads to, its place in the bar, its length): against what is sure to misplace the next."""
    bar = bar_steps(meter)
    # The weight of a syllable on each place, by how long it lasts.
    weights = np.array([[metrical_weights([at, at + time], meter)[0] for time in range(STEPS)] for at in range(bar)])
    own, following = weights[:, np.minimum(_TIMES, STEPS - 1)], (np.arange(bar)[:, None] + _TIMES) % bar
    return -np.stack(
        [
            np.zeros(own.shape),
            _AGAINST_THE_STRESS * (weights[following, -1] < own),
            _PARTICLE_ON_A_BAR_LINE * (following == 0),
            _AGAINST_THE_STRESS * (weights[following, 1] > own),
        ]
    )


def _leads(syllables: Sequence[Syllable]) -> Ints:
    """For each: 1 if the next is stronger, -1 if it is weaker, 2 if it is a Mandarin particle, and else 0."""
    pairs = zip(stress_steps(syllables), small_word_steps(syllables), syllables[1:], strict=True)
    return np.array([*(2 if is_particle(s) else stress or small for stress, small, s in pairs), 0])


class Limits:
    """For one line. Times count from its main downbeat, and `at` is the syllable that each candidate has reached."""

    def __init__(self, plan: LinePlan, frame: Frame, language: Language, around: Surroundings) -> None:
        syllables, deadline, self._chords = plan.syllables, around.deadline, around.chords
        self._shortest = shortest_note(frame)
        self._deadline, self._last, self._closes = deadline, len(syllables) - 1, plan.closes
        self._rests, self._lengths = map(np.array, least_times(syllables, frame, closes=plan.closes))
        needed = np.cumsum((self._rests + self._lengths)[::-1])[::-1]
        self._latest_ends = deadline - np.append(needed[1:], 0)
        latest = min(-1 if plan.pickup else bar_steps(frame.meter) // 2 - 1, self._latest_ends[0] - self._lengths[0])
        latest = latest if plan.enters_by is None else min(latest, plan.enters_by)
        latest -= latest % self._shortest
        self._entries = min(max(around.earliest, 0) if plan.pickup is False else around.earliest, latest), latest
        beat = beat_steps(frame.meter)
        self._longest_rests = np.array([0, *((2 if s.breath else 1) * beat * s.ends_word for s in syllables[:-1])])
        # A triplet needs a next syllable that is free to complete it.
        free = (self._rests == 0) & (self._lengths == SIXTEENTH)
        self._triplets = np.append(free[1:], False) & (not frame.meter.compound)

        low = max(frame.range.low, frame.centre - _HALF_SPAN) - frame.low_do
        high = min(frame.range.high, frame.centre + _HALF_SPAN - 1) - frame.low_do
        blue = np.isin(_PITCHES % 12, _BLUE_NOTES[frame.key.mode]) & (language == "en" and not self._chords)
        in_key = np.isin(_PITCHES % 12, SCALE) | blue | bool(self._chords)
        singable = (low <= _PITCHES) & (high >= _PITCHES) & in_key
        self._moves = (
            np.where(singable, 0, NEVER) - 8.0 * (np.abs(_MOVES) > 12) - 2.0 * np.isin(np.abs(_MOVES), (6, 11))
        )
        self._moves[0] = np.where(singable, 0, NEVER)
        self._moves[1:] -= 20.0 * (blue[:, None] & ((np.abs(_MOVES[1:]) > 2) | blue))
        self._has_blue_notes, self._never_blue = blue.any(), NEVER * blue
        self._strong_beat = slot_length(frame.meter)
        self._bar, self._prosody, self._leads = bar_steps(frame.meter), _prosody(frame.meter), _leads(syllables)
        self._on_the_grid = NEVER * (_TIMES % self._shortest > 0)
        # A short last note may open a melisma. If it does not, it is lengthened afterwards.
        self._least_lengths = np.append(self._lengths[:-1], self._shortest)
        self._tonic = np.where((_PITCHES + frame.low_do) % 12 == frame.key.tonic, 0, NEVER)
        self._tone_steps = np.array([0, *tone_steps(syllables, language)])
        self._is_tonal = self._tone_steps.any()
        self._tone_costs = np.array([0, *_TONE_COSTS[language]])

    def last_length(self, tone: Tone) -> int:
        """The line's last note, lengthened if need be, and held to an eighth where there is time."""
        end = tone.start + max(tone.length, int(self._lengths[-1]))
        return min(end + -end % EIGHTH, self._deadline) - tone.start

    def in_time(self, end: int) -> int:
        """When the line before ends. If that is too late, this one waits whole bars when it is laid out."""
        return end + min((self._entries[1] - end) // self._bar, 0) * self._bar

    def entry(self, past: Past) -> Bias:
        """The rest before the line: it starts within half a bar of its downbeat, after a breath."""
        onsets = past.end[:, None] + _TIMES
        earliest, latest = self._entries
        missed = np.maximum(earliest - onsets, 0) + np.maximum(onsets - latest, 0)
        return np.where(
            onsets % self._shortest == 0,
            -1.0 * (onsets % EIGHTH > 0) - _LATE_ENTRY * (onsets > 0) - 1000.0 * missed,
            NEVER,
        )

    def rest(self, past: Past, at: Ints) -> Bias:
        free = (past.held == 0) & (past.end % SIXTEENTH == 0)
        longest = np.minimum(self._longest_rests[at], self._latest_ends[at] - self._lengths[at] - past.end)
        return _AT_LEAST[self._rests[at] * free] + _AT_MOST.take(longest * free, 0, mode="clip") + self._on_the_grid

    def duration(self, onset: Ints, at: Ints) -> Bias:
        room = self._latest_ends[at] - onset
        triplets = self._triplets[at] & (room >= 2 * STEPS)
        bias = _AT_LEAST[self._least_lengths[at]] + _AT_MOST.take(room, 0, mode="clip")
        bias += _DURATIONS[triplets.view(np.int8), onset % STEPS] + self._prosody[self._leads[at], onset % self._bar]
        return bias + self._on_the_grid if self._shortest > SIXTEENTH else bias

    def pitch(self, past: Past, at: Ints, opening_pitch: Ints, onset: Ints, length: Ints) -> Bias:
        """`opening_pitch` is the first of the syllable before, which the tones are heard against."""
        bias = self._moves[past.pitch - NO_PITCH]
        if self._has_blue_notes:
            # A blue note passes: it is short, off the strong beats and inside its line, and a step leaves it.
            dwells = (length > STEPS) | (onset % self._strong_beat == 0) | (at == self._last)
            bias[dwells] += self._never_blue
        if self._chords:
            fit = -_CHORD_COST * np.minimum(self._chords.clash(onset, length), 2) - 100 * ~self._chords.degrees(onset)
            bias += (fit + _ACCIDENTAL_BONUS)[:, _PITCHES % 12]
        if self._is_tonal:
            wanted = (self._tone_steps[at] * (past.held == 0))[:, None]
            bias -= self._tone_costs[1 - np.sign(_MOVES[opening_pitch - NO_PITCH] * wanted)] * (wanted != 0)
        bias[np.arange(len(at)), past.pitch] += NEVER * (past.held > 0)
        return bias + (at == self._last)[:, None] * self._tonic if self._closes else bias

    def hold(self, past: Past, at: Ints, end: Ints) -> Bias:
        allowed = (end % SIXTEENTH == 0) & (end + self._lengths[at] <= self._latest_ends[at])
        allowed &= (past.held + 1 < _LONGEST_MELISMA) & ~(self._closes & (at == self._last))
        return np.where(allowed[:, None], 0, [0, NEVER])
