"""Whole songs from the thesis's models, which write twenty notes at a time and know nothing of keys or bars."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, cycle, islice, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tunesmith.composing.barring import fit_rhythm, sing
from tunesmith.composing.frame import Frame
from tunesmith.composing.papers import check_wishes
from tunesmith.composing.phrase import Tune
from tunesmith.composing.plan import LinePlan, settled_tune
from tunesmith.composing.thesis.attributes import WINDOW, Token
from tunesmith.composing.thesis.samplers import load_sampler
from tunesmith.theory import SCALE, best_do
from tunesmith.twelfths import STEPS
from tunesmith.wishes import Wishes
from tunesmith.words import Language, Lyrics, Syllable

Notes = NDArray[np.float64]

_CANDIDATES = 4
# The data's rests are often holes in the words, and some of its durations last for bars.
_LONGEST_BEATS = 3


class Model:
    """A trained model of the thesis, loaded from its folder."""

    def __init__(self, folder: Path) -> None:
        self._sampler = load_sampler(folder)

    def check(self, lyrics: Lyrics, wishes: Wishes) -> None:
        check_wishes(lyrics, wishes, "en")

    def draft(
        self, plans: Sequence[LinePlan], _language: Language, frame: Frame, rng: np.random.Generator
    ) -> list[Tune]:
        new = [plan for plan in plans if plan.is_open]
        tokens = [token for plan in new for token in _tokens(plan.syllables)]
        lines = list(pairwise(accumulate((len(plan.syllables) for plan in new), initial=0)))
        spans = list(_spans(lines))
        # A short window is filled with the words that follow, whose notes are dropped.
        texts = [list(islice(cycle(tokens[start : start + WINDOW]), WINDOW)) for start, _ in spans]
        drawn = self._sampler.sample(texts * _CANDIDATES, rng).reshape(_CANDIDATES, len(spans), WINDOW, 3)
        notes = np.concatenate([_best(drawn[:, at, : end - start], frame) for at, (start, end) in enumerate(spans)])
        written = (_tune(notes[start:end], plan, frame) for plan, (start, end) in zip(new, lines, strict=True))
        tunes: list[Tune] = []
        for plan in plans:
            tunes.append(settled_tune(plan, tunes) or next(written))
        return tunes


def _tokens(syllables: Sequence[Syllable]) -> Iterator[Token]:
    word: list[str] = []
    for at, syllable in enumerate(syllables, 1):
        word.append(syllable.text)
        if syllable.ends_word or at == len(syllables):
            yield from (("".join(word), text) for text in word)
            word = []


def _spans(lines: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """As many whole lines as fit in a window. Only a longer line is cut."""
    first = 0
    for start, end in lines:
        if end - first > WINDOW and start > first:
            yield first, start
            first = start
        while end - first > WINDOW:
            yield first, first + WINDOW
            first += WINDOW
    yield first, lines[-1][1]


def _best(candidates: Sequence[Notes] | Notes, frame: Frame) -> Notes:
    """Each moved into the key and the voice, the one with the fewest notes still outside them, unless it drones."""

    def faults(notes: Notes) -> float:
        pitches = notes[:, 0]
        outside = np.abs(pitches + frame.low_do - frame.centre) > (frame.range.high - frame.range.low) / 2
        return int(np.sum(outside | ~np.isin(pitches % 12, SCALE))) + max(
            0, int(np.sum(np.diff(pitches) == 0)) - len(notes) / 2
        )

    return min((_moved(notes, frame) for notes in candidates), key=faults)


def _moved(notes: Notes, frame: Frame) -> Notes:
    do = best_do(notes[:, 0].astype(int).tolist())
    octaves = round((notes[:, 0].mean() - do + frame.low_do - frame.centre) / 12)
    return notes - (do + 12 * octaves, 0, 0)


def _tune(notes: Notes, plan: LinePlan, frame: Frame) -> Tune:
    beats = np.minimum(notes[:, 1] + np.append(notes[1:, 2], 0), _LONGEST_BEATS)
    lengths, pitches = [(int(each * STEPS),) for each in beats], notes[:, 0].astype(int).tolist()
    if plan.closes:
        pitches[-1] += (frame.key.tonic - frame.low_do - pitches[-1] + 6) % 12 - 6
    return sing(fit_rhythm(lengths, plan, frame), lengths, [(_singable(pitch, frame),) for pitch in pitches], frame)


def _singable(pitch: int, frame: Frame) -> int:
    """The nearest note of the key within the range, by octaves where the range allows."""
    notes = [
        note
        for note in range(frame.range.low - frame.low_do, frame.range.high - frame.low_do + 1)
        if note % 12 in SCALE
    ]
    return min(notes, key=lambda note: (min((note - pitch) % 12, (pitch - note) % 12), abs(note - pitch)))
