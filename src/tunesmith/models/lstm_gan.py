"""The thesis's LSTM generator and discriminator. TBC has a branch for each attribute, and SBC one for all three.

Activations are laid out as (feature, window). Each gate is then one block of memory, which makes a step on a CPU
about twice as fast as `nn.LSTMCell` in bfloat16. Lyrics are (note, feature, window).
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from tunesmith.composing.thesis.encoder import DIMENSIONS
from tunesmith.composing.thesis.spec import LstmSpec, Sizes

Noise = Callable[[int, int], Tensor]
"""Gives Gumbel noise of that many rows and columns."""

_DEPTH = 2
# With Gumbel noise the j-th likeliest class weighs about j^−β of the first. From β = 4, all after the sixteenth weigh
# about a ten-thousandth together, and leaving them out halves the time that SBC's thousands of classes take.
_SHARP_BETA, _SHORTLIST, _MANY_CLASSES = 4, 16, 512


class Soft(NamedTuple):
    """A soft choice for each window: weights on every class, or on the classes in a shortlist."""

    weights: Tensor
    shortlist: Tensor | None = None

    def through(self, table: Tensor) -> Tensor:
        """(feature, window), for a table of (feature, class)."""
        if self.shortlist is None:
            return table @ self.weights.T
        return (self.weights[:, None] @ _rows(table.T, self.shortlist))[:, 0].T


Relaxed = Sequence[Sequence[Soft]]
"""For each branch and note."""


def _rows(matrix: Tensor, numbers: Tensor) -> Tensor:
    return matrix.index_select(0, numbers.flatten()).unflatten(0, numbers.shape)


class Lstm(nn.Module):
    """Two layers. Each has one matrix over its input, its state and a constant 1, for gates i, f, o and c̃."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.width = width
        self.gates = nn.ParameterList()
        for size in (inputs, *[width] * (_DEPTH - 1)):
            matrix = nn.init.xavier_uniform_(torch.empty(4 * width, size + width + 1))
            matrix[:, -1] = 0
            matrix[width : 2 * width, -1] = 1  # the forget gate starts open
            self.gates.append(nn.Parameter(matrix))

    def start(self, like: Tensor) -> Callable[[Tensor], Tensor]:
        """A function that takes each note's input in turn and gives the top layer's output."""
        matrices = [matrix.to(like.dtype) for matrix in self.gates]
        one = torch.ones_like(like[:1])
        states = [(torch.zeros_like(one).expand(self.width, -1),) * 2] * _DEPTH

        def step(below: Tensor) -> Tensor:
            for layer, (matrix, (output, cell)) in enumerate(zip(matrices, states, strict=True)):
                gates, news = (matrix @ torch.cat([below, output, one])).split([3 * self.width, self.width])
                admit, retain, show = gates.sigmoid().split([self.width] * 3)
                cell = retain * cell + admit * news.tanh()  # noqa: PLW2901
                below = show * cell.tanh()
                states[layer] = (below, cell)
            return below

        return step


class Intake(nn.Module):
    """FC_relu(FC_linear(choice) ‖ … ‖ lyric), before its ReLU, as a sum of one term for each part.

    An embedding and its slice of the projection are two linear maps in a row, so they are multiplied once a batch
    into a table, and not once a note.
    """

    def __init__(self, classes: Sequence[int], embeddings: Sequence[int], projection: int) -> None:
        super().__init__()
        self.embeddings = nn.ParameterList(
            torch.randn(count, size) for count, size in zip(classes, embeddings, strict=True)
        )
        self.sizes = [*embeddings, 2 * DIMENSIONS]
        self.projection = nn.Linear(sum(self.sizes), projection)

    def tables(self) -> list[Tensor]:
        """For each kind of choice, (projection, class)."""
        slices = self.projection.weight.split(self.sizes, dim=1)
        return [(embedding @ part.T).T for part, embedding in zip(slices[:-1], self.embeddings, strict=True)]

    def of_lyrics(self, lyrics: Tensor) -> Tensor:
        terms = self.projection.weight[:, -self.sizes[-1] :] @ lyrics
        return terms + self.projection.bias.to(terms.dtype)[:, None]


def look_up(table: Tensor, classes: Tensor) -> Tensor:
    """(note, projection, window) for classes of (note, window)."""
    return nn.functional.embedding(classes, table.T).transpose(1, 2)


class Branch(nn.Module):
    """Algorithm 1 of the thesis. `start` is its ŷ₀: uniform noise of (window, class), scaled to sum to 1."""

    def __init__(self, classes: int, sizes: Sizes) -> None:
        super().__init__()
        self.intake = Intake([classes], [sizes.embedding], sizes.projection)
        self.lstm = Lstm(sizes.projection, sizes.width)
        self.output = nn.Linear(sizes.width, classes)

    def losses(self, lyrics: Tensor, start: Tensor, truth: Tensor) -> Tensor:
        """Nats for each (note, window) of the true classes, with the true class fed back."""
        fed = look_up(self.intake.tables()[0], truth).contiguous().unbind()
        losses = []

        def emit(at: int, state: Tensor, _table: Tensor) -> Tensor:
            losses.append(nn.functional.cross_entropy(self.output(state.T), truth[at], reduction="none"))
            return fed[at]

        self._unroll(lyrics, start, emit)
        return torch.stack(losses)

    def relax(self, lyrics: Tensor, start: Tensor, beta: float, noise: Noise) -> list[Soft]:
        """Each note's softmax(β(o + g)), Eq. 2.13, fed back as it is so that gradients pass through every note."""
        choices = []
        weights = torch.cat([self.output.weight, self.output.bias[:, None]], dim=1)

        def emit(_at: int, state: Tensor, table: Tensor) -> Tensor:
            # In float32: times β, the rounding of bfloat16 would tie classes that the noise has parted.
            with torch.autocast(state.device.type, enabled=False):
                features = torch.cat([state, torch.ones_like(state[:1])]).T.float()
                gumbel, shortlist = noise(*start.shape), None
                if beta < _SHARP_BETA or len(weights) < _MANY_CLASSES:
                    scores = torch.addmm(gumbel, features, weights.T, beta=beta, alpha=beta)
                else:
                    shortlist = gumbel.addmm(features.detach(), weights.detach().T).topk(_SHORTLIST).indices
                    scores = beta * (
                        gumbel.gather(1, shortlist) + (_rows(weights, shortlist) * features[:, None]).sum(2)
                    )
            choices.append(Soft(scores.softmax(dim=1).to(table.dtype), shortlist))
            return choices[-1].through(table)

        self._unroll(lyrics, start, emit)
        return choices

    def sample(self, lyrics: Tensor, uniform: Tensor) -> Tensor:
        """Classes of (note, window) by Gumbel-max, Eq. 2.12. `uniform` is ŷ₀ and then each note's noise."""
        noise = (self.output.bias - (-uniform[1:].log()).log()).unbind()
        choices = []

        def emit(at: int, state: Tensor, table: Tensor) -> Tensor:
            choices.append(torch.addmm(noise[at], state.T, self.output.weight.T).argmax(dim=1))
            return table.index_select(1, choices[-1])

        self._unroll(lyrics, uniform[0], emit)
        return torch.stack(choices)

    def _unroll(self, lyrics: Tensor, start: Tensor, emit: Callable[[int, Tensor, Tensor], Tensor]) -> None:
        [table] = self.intake.tables()
        fed = table @ (start / start.sum(dim=1, keepdim=True)).T
        step = self.lstm.start(fed)
        for at, words in enumerate(self.intake.of_lyrics(lyrics).unbind()):
            fed = emit(at, step((fed + words).relu()), table)


class Generator(nn.Module):
    """Independent branches on the same lyrics. Classes are (branch, note, window)."""

    def __init__(self, spec: LstmSpec) -> None:
        super().__init__()
        self.classes = list(spec.classes)
        self._branches = [Branch(count, sizes) for count, sizes in zip(spec.classes, spec.branches, strict=True)]
        self.branches = nn.ModuleList(self._branches)

    def forward(self, lyrics: Tensor, uniform: Tensor) -> Tensor:
        """Sample, with `uniform` of (1 + note, window, every branch's classes)."""
        parts = uniform.split(self.classes, dim=2)
        return torch.stack([branch.sample(lyrics, part) for branch, part in zip(self._branches, parts, strict=True)])

    def loss(self, lyrics: Tensor, truth: Tensor) -> Tensor:
        """Nats a note, summed over the branches."""
        parts = zip(self._branches, self._starts(lyrics), truth, strict=True)
        return torch.stack([branch.losses(lyrics, start, classes).mean() for branch, start, classes in parts]).sum()

    def relax(self, lyrics: Tensor, beta: float, noise: Noise) -> Relaxed:
        parts = zip(self._branches, self._starts(lyrics), strict=True)
        return [branch.relax(lyrics, start, beta, noise) for branch, start in parts]

    def _starts(self, lyrics: Tensor) -> list[Tensor]:
        return [torch.rand(lyrics.shape[2], count, device=lyrics.device) for count in self.classes]


class Discriminator(nn.Module):
    """Algorithms 2 and 4 of the thesis: the mean over the notes of a logit that the melody is real."""

    def __init__(self, classes: Sequence[int], embeddings: Sequence[int], projection: int, width: int) -> None:
        super().__init__()
        self.intake = Intake(classes, embeddings, projection)
        self.lstm = Lstm(projection, width)
        self.output = nn.Linear(width, 1)

    def tables(self) -> list[Tensor]:
        return self.intake.tables()

    def embed(self, truth: Tensor, tables: Sequence[Tensor]) -> Tensor:
        return torch.stack([look_up(table, classes) for table, classes in zip(tables, truth, strict=True)]).sum(0)

    def forward(self, melodies: Tensor, lyrics: Tensor) -> Tensor:
        """One logit a window, for melodies already multiplied by the tables: (note, projection, window)."""
        inputs = (melodies + self.intake.of_lyrics(lyrics)).relu().unbind()
        step = self.lstm.start(inputs[0])
        return self.output(torch.stack([step(each) for each in inputs]).mean(0).T)[:, 0].float()
