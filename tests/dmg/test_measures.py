import random
from types import SimpleNamespace

import numpy as np
import pytest

from tunesmith.composing.dmg.tokens import END, LINE, Spec, Vocabulary
from tunesmith.evaluation.dmg import measures
from tunesmith.evaluation.dmg.samples import draw_samples

MELODY = [[(24,), (24,), (26, 25)], [(38,), (26,)]]


@pytest.mark.parametrize(
    ("measure", "value"),
    [
        (measures.in_key, 5 / 6),
        (measures.octave_leaps, 1 / 5),
        (measures.step_between_lines, 13),
        (measures.mean_step, 28 / 5),
        (measures.repeated_notes, 1 / 5),
        (measures.distinct_pitches, 4),
        (measures.commonest_figure, 1 / 3),
    ],
)
def test_a_melody_worked_by_hand(measure, value):
    assert measure([MELODY]) == pytest.approx(value)
    assert measure([]) == 0


def test_the_classifiers_hear_contour_but_not_register():
    rng = random.Random(0)

    def melodies(shift=0, order=list):
        return [[order((pitch + shift,) for pitch in rng.choices([12, 14, 16, 19], k=12))] for _ in range(200)]

    def recovery(features, **second):
        return measures.style_recovery(*([melodies(), melodies(**second)] for _ in range(2)), features)

    assert recovery(measures.step_features, order=sorted) > 0.95
    assert recovery(measures.step_features, shift=5) == pytest.approx(0.5, abs=0.08)
    assert recovery(measures.degree_features, shift=12) == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize(
    ("written", "aligned", "fitted"),
    [
        ([3, 4, LINE, 5, 5, 3, END], [True, True], ["ab", "cca"]),
        ([3, 4, 5, LINE, 3, 4, END, 5], [False, False], ["ab", "aba"]),
        ([3, 4, END, LINE, 5, 5, 5], [True, False], ["ab", "aba"]),
        ([3, 4, LINE, 5, LINE, 5, END], [True, False], ["ab", "ccc"]),
        ([END], [False, False], ["", ""]),
    ],
)
def test_a_line_of_the_wrong_length_is_counted_then_cut_or_repeated(written, aligned, fitted):
    network = SimpleNamespace(
        spec=Spec(),
        vocabulary=Vocabulary((), ("a", "b", "c")),
        read=lambda _: np.zeros(7, int),
        sample=lambda *_: (np.array([written]), None),
    )
    samples = draw_samples(network, [["晚风", "吹过来"]], 1, None, forced=False)
    assert samples.aligned.tolist() == aligned
    assert ["".join(line) for line in samples.melodies[0]] == fitted
