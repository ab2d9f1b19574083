"""Melodies from a 5-gram model, which the two-sample test should catch."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import cast

from tunesmith.corpus.record import Event, Record
from tunesmith.evaluation.ngram import KneserNey
from tunesmith.theory import METERS
from tunesmith.training.examples import pitches_above_do
from tunesmith.twelfths import bar_steps

_BEFORE = 4
_NOTES = 200
_BAR = bar_steps(METERS[0])


def five_gram_songs(lessons: Sequence[Record], count: int) -> list[Record]:
    """One model draws pitches, and another each note's gap and length, knowing its place in the bar."""
    pitches, times = [], []
    for record in (record for record in lessons if record.meter == METERS[0]):
        tune, events = pitches_above_do(record).tolist(), record.events
        rhythm = [(after.start - event.start, event.length) for event, after in pairwise(events)]
        for at, time in enumerate(rhythm):
            pitches.append((_last(tune[:at]), tune[at]))
            times.append(((events[at].start % _BAR, *_last(rhythm[:at])), time))
    if not times:
        return []
    tunes, rhythms, rng = KneserNey(pitches, 1), KneserNey(times, 1), Random(0)
    songs = []
    for number in range(count):
        tune, rhythm, notes, now = [], [], [], 0
        for _ in range(_NOTES):
            tune.append(cast(int, tunes.draw(_last(tune), rng)))
            rhythm.append(cast(tuple[int, int], rhythms.draw((now % _BAR, *_last(rhythm)), rng)))
            notes.append(Event(tune[-1], now, rhythm[-1][1], do=0))
            now += rhythm[-1][0]
        songs.append(Record("5-gram", str(number), "en", tuple(notes), METERS[0], song=f"5-gram {number}"))
    return songs


def _last(values: Sequence[object]) -> tuple[object, ...]:
    return tuple(values[: -_BEFORE - 1 : -1])
