import math

import pytest

from tunesmith.evaluation.ngram import KneserNey

SEEN = [(("a", "x"), 0), (("a", "x"), 0), (("a", "y"), 1), (("b", "x"), 2)]


@pytest.mark.parametrize("context", [("a", "x"), ("a", "new"), ("new", "x")])
def test_the_probabilities_add_up_to_one(context):
    model = KneserNey(SEEN, 4)
    assert sum(math.exp(-model.nats(context, outcome)) for outcome in range(4)) == pytest.approx(1)


def test_a_value_worked_by_hand():
    anywhere = (0.15 + 0.85 * 3 / 4) / 3
    after_a = (0.15 + 0.85 * 2 * anywhere) / 2
    assert KneserNey(SEEN, 4).nats(("a", "x"), 0) == pytest.approx(-math.log((1.15 + 0.85 * after_a) / 2))
