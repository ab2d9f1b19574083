"""Eqs. 3 and 4 of the paper, with scheduled sampling and forced decoding."""

import torch
from torch import Tensor
from torch.nn import functional

from tunesmith.composing.columns import PITCHES
from tunesmith.composing.dmg.tokens import TAGS, Vocabulary, forced_choices
from tunesmith.models.dmg import Seq2Seq
from tunesmith.models.straight_through import straight_through

_BARRED = -1e4


def expected_embedding(probabilities: Tensor, embeddings: Tensor) -> Tensor:
    """Eq. 3."""
    return probabilities @ embeddings


def style_bound(logits: Tensor) -> Tensor:
    """The mean over k of `log_softmax(Q(melody in style k))[k]`, from logits as (style, row, style)."""
    return logits.log_softmax(2).diagonal(dim1=0, dim2=2).mean()


def objective(log_likelihood: Tensor, bound: Tensor, balance: float) -> Tensor:
    """Eq. 4, to be maximised."""
    return (1 - balance) * log_likelihood + balance * bound


def log_likelihood(network: Seq2Seq, source: Tensor, target: Tensor, style: Tensor, truth: float = 1.0) -> Tensor:
    """Each row's log probability. A step reads the true token with probability `truth`, or else the likeliest."""
    bias, true = _forcing(network, source), torch.rand(source.shape) < truth

    def feedback(step: int, logits: Tensor) -> Tensor:
        predicted = (logits.detach() + bias[:, step]).argmax(1)
        return network.decoder.embedding(target[:, step].where(true[:, step], predicted))

    return network(source, style, feedback).log_softmax(2).gather(2, target[:, :, None]).sum((1, 2))


def style_logits(network: Seq2Seq, source: Tensor, *, drawn: bool, centring: "Centring | None") -> Tensor:
    """Write each row in every style, feeding back expected embeddings, and ask the posterior which style it was."""
    styles, embeddings = network.spec.styles, network.decoder.embedding.weight
    style, source = torch.eye(styles).repeat_interleave(len(source), 0), source.repeat(styles, 1)
    bias = _forcing(network, source)
    steps = []

    def feedback(step: int, logits: Tensor) -> Tensor:
        probabilities = (logits + bias[:, step]).softmax(1)
        steps.append(straight_through(probabilities) if drawn else probabilities)
        return expected_embedding(steps[-1], embeddings)

    network(source, style, feedback)
    return _ask_posterior(network, torch.stack(steps, 1), centring).unflatten(0, (styles, -1))


@torch.no_grad()
def infer_styles(network: Seq2Seq, target: Tensor, centring: "Centring | None") -> Tensor:
    """The style that the posterior hears in each human melody, against the batch so that every style gets some."""
    logits = _ask_posterior(network, functional.one_hot(target, network.vocabulary.classes).float(), centring)
    return (logits - logits.mean(0)).argmax(1)


class Centring:
    """Gives each melody the embeddings of its pitches transposed so that their mean is the same for all."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._pitches = torch.tensor([0] * TAGS + [token[0] for token in vocabulary.tokens])

    def __call__(self, melodies: Tensor, embeddings: Tensor) -> Tensor:
        counts = melodies.detach().sum(1)[:, TAGS:]
        means = (counts @ self._pitches[TAGS:].float() / counts.sum(1).clamp(min=1)).round().long()
        # The vocabulary opens with every single pitch in order. A melisma is heard as its first note.
        classes = TAGS + (self._pitches + PITCHES // 2 - means[:, None]).clamp(0, PITCHES - 1)
        classes[:, :TAGS] = torch.arange(TAGS)
        return functional.embedding(classes, embeddings)


def _ask_posterior(network: Seq2Seq, melodies: Tensor, centring: Centring | None) -> Tensor:
    embeddings = network.decoder.embedding.weight
    return network.posterior(expected_embedding(melodies, centring(melodies, embeddings) if centring else embeddings))


def _forcing(network: Seq2Seq, source: Tensor) -> Tensor:
    """What forced decoding adds to the logits."""
    barred = ~forced_choices(source.numpy(), network.vocabulary.classes) & network.spec.forced
    return torch.from_numpy(barred) * _BARRED
