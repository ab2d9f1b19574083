"""Objective stand-ins for the paper's listening test. Pitches count semitones from a low C."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from tunesmith.evaluation.dmg.samples import Melody
from tunesmith.theory import SCALE

Features = Callable[[Melody], list[str]]

_FIGURE = 4


def pitches(melody: Melody) -> list[int]:
    return [pitch for line in melody for token in line for pitch in token]


def steps(melody: Melody) -> list[int]:
    return [after - pitch for pitch, after in pairwise(pitches(melody))]


def in_key(melodies: Iterable[Melody]) -> float:
    """The share of notes in the scale of C major and A minor."""
    return _mean(pitch % 12 in SCALE for melody in melodies for pitch in pitches(melody))


def octave_leaps(melodies: Iterable[Melody]) -> float:
    """The share of steps that are wider than an octave."""
    return _mean(abs(step) > 12 for melody in melodies for step in steps(melody))


def step_between_lines(melodies: Iterable[Melody]) -> float:
    """Mean semitones from a line's last note to the next one's first."""
    return _mean(abs(b[0][0] - a[-1][-1]) for melody in melodies for a, b in pairwise(melody) if a and b)


def mean_step(melodies: Iterable[Melody]) -> float:
    return _mean(abs(step) for melody in melodies for step in steps(melody))


def repeated_notes(melodies: Iterable[Melody]) -> float:
    """The share of steps that stay on the pitch."""
    return _mean(not step for melody in melodies for step in steps(melody))


def distinct_pitches(melodies: Iterable[Melody]) -> float:
    return _mean(len(set(pitches(melody))) for melody in melodies)


def commonest_figure(melodies: Iterable[Melody]) -> float:
    """The share of all four-note figures, at any pitch, that the commonest takes. With none it is 0."""
    figures = Counter(figure for melody in melodies for figure in _grams(steps(melody), _FIGURE - 1))
    return max(figures.values(), default=0) / max(figures.total(), 1)


def step_features(melody: Melody) -> list[str]:
    """Runs of one to three steps: the same in every register and key."""
    return [f"step {gram}" for size in (1, 2, 3) for gram in _grams(steps(melody), size)]


def degree_features(melody: Melody) -> list[str]:
    """Those, and runs of one or two degrees of the scale: the same in every octave."""
    degrees = [pitch % 12 for pitch in pitches(melody)]
    return step_features(melody) + [f"degree {gram}" for size in (1, 2) for gram in _grams(degrees, size)]


def style_recovery(lessons: Sequence[Sequence[Melody]], exam: Sequence[Sequence[Melody]], features: Features) -> float:
    """The accuracy on `exam` of a logistic regression fitted to `lessons`. Both hold each style's melodies."""
    counter = CountVectorizer(analyzer=features)
    melodies, styles = _labelled(lessons)
    classifier = LogisticRegression(C=0.3, max_iter=1000).fit(counter.fit_transform(melodies), styles)
    melodies, styles = _labelled(exam)
    return float(classifier.score(counter.transform(melodies), styles))


def _labelled(by_style: Sequence[Sequence[Melody]]) -> tuple[list[Melody], list[int]]:
    return [melody for melodies in by_style for melody in melodies], [
        style for style, melodies in enumerate(by_style) for _ in melodies
    ]


def _grams(values: Sequence[int], size: int) -> Iterable[tuple[int, ...]]:
    return zip(*(values[at:] for at in range(size)), strict=False)


def _mean(values: Iterable[float]) -> float:
    """0 where there is nothing to measure."""
    listed = list(values)
    return float(np.mean(listed)) if listed else 0.0
