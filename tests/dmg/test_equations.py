import math

import numpy as np
import pytest
import torch

from tunesmith.composing.dmg.tokens import END, LINE, START, TAGS, Spec, Vocabulary, forced_choices
from tunesmith.models.dmg import Posterior, Seq2Seq
from tunesmith.training.dmg.objective import (
    Centring,
    expected_embedding,
    log_likelihood,
    objective,
    straight_through,
    style_bound,
    style_logits,
)
from tunesmith.training.schedule import truth_probability

VOCABULARY = Vocabulary(("a1", "ba2"), (*((pitch,) for pitch in range(48)), (26, 24)))
SOURCE = torch.tensor([[3, 4, LINE, 4, END], [4, LINE, 3, 3, END]])
TARGET = torch.tensor([[27, 29, LINE, 31, END], [27, LINE, 29, 51, END]])
NO_STYLE = torch.zeros(2, 2)


def network(**settings):
    torch.manual_seed(0)
    return Seq2Seq(Spec(embedding=8, width=16, **settings), VOCABULARY)


def test_equation_3():
    embeddings = torch.tensor([[1.0, 0.0], [0.0, 2.0], [4.0, 4.0]])
    assert expected_embedding(torch.tensor([[0.5, 0.25, 0.25]]), embeddings).tolist() == [[1.5, 1.5]]


def test_equation_4():
    # Q gives style 1's melody 3/4 for style 1, and style 2's melody 1/2 for style 2.
    logits = torch.tensor([[[math.log(3), 0.0]], [[7.0, 7.0]]])
    assert style_bound(logits).item() == pytest.approx(-0.490415, abs=1e-5)
    # Two tokens of probability 1/2 and 1/4: 0.8 ln(1/8) + 0.2/2 (ln(3/4) + ln(1/2)).
    assert objective(torch.tensor(1 / 8).log(), style_bound(logits), 0.2).item() == pytest.approx(-1.761636, abs=1e-5)


def test_the_likelihood_sums_over_the_steps():
    flat = network()
    torch.nn.init.zeros_(flat.decoder.output.weight)
    torch.nn.init.zeros_(flat.decoder.output.bias)
    assert log_likelihood(flat, SOURCE, TARGET, NO_STYLE).tolist() == pytest.approx([5 * math.log(1 / 52)] * 2)


@pytest.mark.parametrize(("epoch", "mu", "chance"), [(0, 12, 12 / 13), (12, 12, 0.815313), (80, 40, 0.844077)])
def test_equation_5(epoch, mu, chance):
    assert truth_probability(epoch, mu) == pytest.approx(chance, abs=1e-5)


@pytest.mark.parametrize("posterior", ["gru", "linear"])
@pytest.mark.parametrize("drawn", [False, True])
def test_the_style_terms_gradient_reaches_the_decoder(posterior, drawn):
    model = network(posterior=posterior)
    logits = style_logits(model, SOURCE, drawn=drawn, centring=Centring(VOCABULARY) if drawn else None)
    style_bound(logits).backward()
    assert model.decoder.cell.weight_ih.grad[:, -2:].abs().sum(0).all()
    if drawn:
        assert model.decoder.output.weight.grad[TAGS:].abs().sum(1).all()


def test_a_drawn_token_follows_its_probabilities_and_keeps_their_gradient():
    torch.manual_seed(0)
    probabilities = torch.tensor([[0.0, 0.2, 0.0, 0.8, 0.0]] * 2000, requires_grad=True)
    drawn = straight_through(probabilities)
    assert drawn.max(1).values.tolist() == pytest.approx([1] * 2000)
    assert drawn.mean(0).tolist() == pytest.approx([0, 0.2, 0, 0.8, 0], abs=0.03)
    (drawn @ torch.arange(5.0)).sum().backward()
    assert probabilities.grad[0].tolist() == [0, 1, 2, 3, 4]


def test_only_the_gru_hears_the_order_of_the_notes():
    torch.manual_seed(0)
    melody = torch.randn(1, 6, 24)
    gru, linear = Posterior(24, 2), Posterior(24, 2, recurrent=False)
    assert torch.allclose(linear(melody), linear(melody.flip(1)), atol=1e-6)
    assert not torch.allclose(gru(melody), gru(melody.flip(1)), atol=1e-4)


def test_centring_hides_the_register():
    low, high, other = [20, 22, LINE, 24, END], [27, 29, LINE, 31, END], [27, 28, LINE, 31, END]
    melodies = torch.eye(52)[torch.tensor([low, high, other])]
    heard = expected_embedding(melodies, Centring(VOCABULARY)(melodies, torch.eye(52)))
    assert torch.equal(heard[0], heard[1])
    assert not torch.equal(heard[1], heard[2])


def test_forcing_answers_a_tag_with_itself_and_a_syllable_with_notes():
    choices = forced_choices(np.array([0, 7, LINE, END]), 5)
    assert [np.flatnonzero(row).tolist() for row in choices] == [[3, 4], [3, 4], [LINE], [END]]


@pytest.mark.parametrize(
    ("forced", "truth", "fed"),
    [(True, 1.0, [27, 29, LINE, 31]), (True, 0.0, [40, 40, LINE, 40]), (False, 0.0, [END] * 4)],
)
def test_what_the_decoder_is_fed_when_it_would_end_at_once(forced, truth, fed):
    model, read = network(forced=forced), []
    with torch.no_grad():
        model.decoder.output.bias[[END, 40]] = torch.tensor([20.0, 10.0])
    embeddings = model.decoder.embedding.weight
    model.decoder.cell.register_forward_pre_hook(lambda _, inputs: read.append(inputs[0][0, :8]))
    log_likelihood(model, SOURCE, TARGET, NO_STYLE, truth)
    assert torch.equal(torch.stack(read), embeddings[[START, *fed]])
