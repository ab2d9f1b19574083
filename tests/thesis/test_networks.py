import pytest
import torch
from torch.nn.functional import softplus

from tunesmith.composing.thesis.spec import LstmSpec, Sizes
from tunesmith.models import lstm_gan
from tunesmith.models.lstm_gan import Discriminator, Generator, Lstm
from tunesmith.training.thesis import adversary
from tunesmith.training.thesis.adversary import GumbelPool, gather_gradients, inverse_temperature


@pytest.fixture(autouse=True)
def _float32(monkeypatch):
    monkeypatch.setattr(adversary, "mixed_precision", lambda _: torch.autocast("cpu", enabled=False))
    torch.manual_seed(0)


def test_the_lstm_is_pytorchs():
    ours, theirs, inputs = Lstm(5, 4), torch.nn.LSTM(5, 4, 2), torch.randn(6, 3, 5)
    with torch.no_grad():
        for matrix, (into, recurrent, *biases) in zip(ours.gates, theirs.all_weights, strict=True):
            i, f, c, o = torch.cat([into, recurrent, sum(biases)[:, None]], 1).chunk(4)
            matrix.copy_(torch.cat([i, f, o, c]))
    step = ours.start(inputs[0].T)
    torch.testing.assert_close(torch.stack([step(each.T).T for each in inputs]), theirs(inputs)[0])


@pytest.mark.parametrize("loss", ["relativistic", "standard"])
def test_one_pass_gives_each_side_the_gradient_of_its_own_loss(loss):
    generator, judge = Generator(LstmSpec((Sizes(4, 4, 4),) * 2, (5, 3))), Discriminator((5, 3), (4, 4), 4, 4)
    lyrics, truth = torch.randn(6, 20, 7), torch.randint(3, (2, 6, 7))
    fakes, tables = generator.relax(lyrics, 2.0, GumbelPool(lyrics.device)), judge.tables()
    embedded = sum(torch.stack([t @ note.weights.T for note in notes]) for t, notes in zip(tables, fakes, strict=True))
    real, fake = judge(judge.embed(truth, tables), lyrics), judge(embedded, lyrics)
    losses = {
        "relativistic": (softplus(fake - real), softplus(real - fake)),
        "standard": (softplus(-real) + softplus(fake), softplus(-fake)),
    }[loss]
    sides = [list(judge.parameters()), list(generator.parameters())]
    wanted = [torch.autograd.grad(own.mean(), side, retain_graph=True) for own, side in zip(losses, sides, strict=True)]

    gather_gradients(generator, judge, lyrics, truth, fakes, loss)
    for side, gradients in zip(sides, wanted, strict=True):
        torch.testing.assert_close([parameter.grad for parameter in side], list(gradients), atol=1e-7, rtol=1e-3)
    assert all(parameter.grad.any() for parameter in sides[1])


def test_a_shortlist_of_classes_gives_the_whole_softmax_and_its_gradient(monkeypatch):
    generator, lyrics, table = (
        Generator(LstmSpec((Sizes(4, 4, 4),), (600,))),
        torch.randn(3, 20, 50),
        torch.randn(2, 600),
    )

    def relaxed():
        torch.manual_seed(1)
        [notes] = generator.relax(lyrics, 4.0, GumbelPool(lyrics.device))
        melody = torch.stack([note.through(table) for note in notes])
        return (
            notes[0].weights.shape[1],
            melody,
            torch.autograd.grad(melody.mean(), generator.branches[0].output.weight),
        )

    few, *short = relaxed()
    monkeypatch.setattr(lstm_gan, "_MANY_CLASSES", 1000)
    many, *whole = relaxed()
    assert (few, many) == (16, 600)
    torch.testing.assert_close(short[0], whole[0], atol=0.02, rtol=0)
    assert (short[1][0] - whole[1][0]).norm() < 0.01 * whole[1][0].norm()


def test_sampling_draws_each_class_as_often_as_the_softmax_says():
    generator, odds = Generator(LstmSpec((Sizes(4, 4, 4),), (3,))), torch.tensor([0.6, 0.3, 0.1])
    with torch.no_grad():
        generator.branches[0].output.weight.zero_()
        generator.branches[0].output.bias.copy_(odds.log())
    drawn = generator(torch.randn(20, 20, 500), torch.rand(21, 500, 3))
    torch.testing.assert_close(drawn.flatten().bincount() / drawn.numel(), odds, atol=0.02, rtol=0)


def test_the_inverse_temperature_rises_from_one_to_a_thousand():
    assert [inverse_temperature(step, 3) for step in range(4)] == pytest.approx([1, 10, 100, 1000])
