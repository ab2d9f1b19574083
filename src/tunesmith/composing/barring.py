"""Fitting a line's drawn lengths into bars. The papers' models know nothing of metre or tempo."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from tunesmith.composing.frame import Frame
from tunesmith.composing.phrase import Tone, Tune
from tunesmith.composing.plan import LinePlan
from tunesmith.composing.timing import EIGHTH, SIXTEENTH, breath, least_times, shortest_note
from tunesmith.theory import Meter
from tunesmith.twelfths import STEPS, bar_steps, beat_steps

Token = tuple[int, ...]
"""One syllable's pitches or lengths. A melisma has several."""

_LONGEST = 4 * STEPS
_FILL = 0.6  # of a phrase, up to its last syllable
_SECONDS_A_SYLLABLE = (0.22, 0.8)
# Costs, where a length twice or half the drawn one costs 1.
_SYNCOPATION, _SIXTEENTH_SYNCOPATION, _WEAK_ENDING, _UNHELD_ENDING, _LATE_START = 0.5, 3.0, 0.8, 1.0, 0.25


def fit_rhythm(drawn: Sequence[Token], plan: LinePlan, frame: Frame) -> list[tuple[int, int]]:
    """Each syllable's start and length: the cheapest path through the line's bars, leaving a breath at their end."""
    rests, least = least_times(plan.syllables, frame, closes=plan.closes)
    grid, bar = shortest_note(frame), bar_steps(frame.meter)
    room = plan.bars * bar - breath(frame)
    places, gaps = np.arange(0, room, grid), np.arange(grid, _LONGEST + 1, grid)
    strength = _strengths(frame.meter)
    awkward = _awkwardness(frame.meter)[places[:, None] % bar, gaps]

    costs = np.where((places < bar) & (strength[places % bar] > 0), _LATE_START * places / STEPS, np.inf)
    origins = np.arange(len(places))[:, None] - gaps // grid
    best_gaps = []
    for wanted, shortest, rest in zip(_paced(drawn[:-1], plan, frame), least, rests[1:], strict=False):
        stretch = np.where(gaps >= shortest + rest, np.log2(gaps / (wanted + STEPS * bool(rest))) ** 2, np.inf)
        leaving = costs[:, None] + awkward + stretch
        arriving = np.where(origins >= 0, leaving[origins.clip(0), np.arange(len(gaps))], np.inf)
        best_gaps.append(gaps[arriving.argmin(1)])
        costs = arriving.min(1)
    left = room - places
    ending = _WEAK_ENDING * np.array([6, 2, 0.7, 0.2, 0])[strength[places % bar]] + _UNHELD_ENDING * (
        left < 1.5 * STEPS
    )
    starts = [int(places[np.where(left >= least[-1], costs + ending, np.inf).argmin()])]
    for gap in reversed(best_gaps):
        starts.insert(0, starts[0] - int(gap[starts[0] // grid]))
    ends = [
        following - (EIGHTH if rest and following - start > STEPS else rest)
        for (start, following), rest in zip(pairwise(starts), rests[1:], strict=True)
    ]
    ends.append(_release(starts[-1], least[-1], room, frame.meter))
    return [(start, end - start) for start, end in zip(starts, ends, strict=True)]


def sing(times: Sequence[tuple[int, int]], drawn: Sequence[Token], pitches: Sequence[Token], frame: Frame) -> Tune:
    """Join lengths and pitches. A melisma keeps as many of its last notes as its syllable has time for."""
    grid, tones = shortest_note(frame), []
    for syllable, ((start, length), lengths, melisma) in enumerate(zip(times, drawn, pitches, strict=True)):
        notes = melisma[-(length // grid) :]
        agreed = (len(lengths), sum(lengths)) == (len(notes), length) and not any(part % grid for part in lengths)
        even = EIGHTH if EIGHTH * len(notes) <= length and not start % EIGHTH else grid
        onsets = accumulate(lengths[:-1] if agreed else [even] * (len(notes) - 1), initial=start)
        for pitch, (onset, end) in zip(notes, pairwise([*onsets, start + length]), strict=True):
            tones.append(Tone(onset, end - onset, pitch, syllable))
    return tuple(tones)


def _paced(drawn: Sequence[Token], plan: LinePlan, frame: Frame) -> list[float]:
    """The syllables' lengths, doubled or halved where that better fills the bars at a pace that can be sung."""
    if not drawn:
        return []
    fastest, slowest = (seconds * frame.quarters_a_minute / 60 * STEPS for seconds in _SECONDS_A_SYLLABLE)
    pace = min(max(_FILL * plan.bars * bar_steps(frame.meter) / len(drawn), fastest), slowest)
    scale = 2.0 ** round(math.log2(pace * len(drawn) / sum(map(sum, drawn))))
    return [scale * sum(token) for token in drawn]


def _release(start: int, least: int, room: int, meter: Meter) -> int:
    """The last syllable is held for up to a bar, and let go on a beat or an eighth where it can spare the time."""
    end, beat = min(start + bar_steps(meter), room), beat_steps(meter)
    for unit, held in ((beat, max(least, 2 * STEPS)), (EIGHTH, least)):
        if end - end % unit - start >= held:
            return end - end % unit
    return end


@cache
def _strengths(meter: Meter) -> NDArray[np.int64]:
    """For each place in the bar: 4 on the bar line, 3 on a half bar that is a beat, 2 on a beat, 1 on an eighth."""
    bar, beat = bar_steps(meter), beat_steps(meter)
    places = np.arange(bar)
    on_beat = places % beat == 0
    return np.select([places == 0, on_beat & (2 * places == bar), on_beat, places % EIGHTH == 0], [4, 3, 2, 1], 0)


@cache
def _awkwardness(meter: Meter) -> NDArray[np.float64]:
    """For each place in the bar and length, the cost of starting there and sounding across a stronger place."""
    bar, strength = bar_steps(meter), _strengths(meter)
    costs = np.zeros((bar, _LONGEST + 1))
    for place in range(0, bar, SIXTEENTH):
        for length in range(SIXTEENTH, _LONGEST + 1, SIXTEENTH):
            crossed = strength[np.arange(place + 1, place + length) % bar].max()
            if crossed > strength[place]:
                costs[place, length] = _SYNCOPATION if strength[place] else _SIXTEENTH_SYNCOPATION
            if not strength[(place + length) % bar] and length > SIXTEENTH:
                costs[place, length] += (
                    _SYNCOPATION if strength[place] > 1 and length < STEPS else _SIXTEENTH_SYNCOPATION
                )
    return costs
