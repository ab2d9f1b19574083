"""The two papers' cures for exposure bias, as further stages for the transformer."""

import torch
from torch import Tensor, nn

from tunesmith.composing.thesis.attributes import WINDOW
from tunesmith.composing.thesis.encoder import DIMENSIONS
from tunesmith.composing.thesis.window_transformer import CHOICES, COLUMNS, INDEX, TOKENS, Ints, fill_past
from tunesmith.models.lstm_gan import Discriminator, Soft
from tunesmith.models.straight_through import straight_through
from tunesmith.models.transformer import BranchingTransformer
from tunesmith.training.loop import Figures
from tunesmith.training.thesis.adversary import adam, descend, gather_gradients


@torch.no_grad()
def with_own_past(network: BranchingTransformer, rows: Ints, truth: float) -> Ints:
    """Scheduled sampling in two passes: each note of the past stays true with probability `truth`, or is redrawn."""
    drawn = torch.stack([_draw(logits) for logits in network(_tensor(rows, network)).values()], -1).cpu()
    true = torch.rand(*rows.shape[:2], 1) < truth
    mixed = rows.copy()
    fill_past(mixed, torch.from_numpy(rows[..., CHOICES]).where(true, drawn).numpy())
    return mixed


class Adversary(nn.Module):
    """TBC's discriminator, with syllable vectors of its own, against melodies that the transformer draws unaided."""

    def __init__(self, network: BranchingTransformer, rate: float) -> None:
        super().__init__()
        self.syllables = nn.Embedding(TOKENS, 2 * DIMENSIONS)
        self.discriminator = Discriminator([COLUMNS[name] for name in network.branches], (32, 64, 128), 32, 64)
        self.adam = adam(self.to(next(network.parameters()).device).parameters(), rate)

    def play(self, network: BranchingTransformer, rows: Ints) -> Figures:
        """Step the discriminator, and leave the network the gradient of its relativistic loss."""
        truth, own = _tensor(rows, network), _tensor(_sample(network, rows.copy()), network)
        fakes = [
            [Soft(note) for note in straight_through(logits.softmax(-1), own[..., INDEX[name]]).unbind(1)]
            for name, logits in network(own).items()
        ]
        lyrics = self.syllables(truth[..., INDEX["syllable"]]).permute(1, 2, 0)
        figures = gather_gradients(
            network, self.discriminator, lyrics, truth[..., CHOICES].permute(2, 1, 0), fakes, "relativistic"
        )
        descend(self.adam)
        return figures


@torch.no_grad()
def _sample(network: BranchingTransformer, rows: Ints) -> Ints:
    for at in range(WINDOW):
        fill_past(rows, rows[..., CHOICES])
        state = network.states(_tensor(rows[:, : at + 1], network))[:, at]
        for name, branch in network.branches.items():
            rows[:, at, INDEX[name]] = _draw(branch(state, _tensor(rows[:, at], network))).cpu()
    return rows


def _draw(logits: Tensor) -> Tensor:
    return torch.distributions.Categorical(logits=logits, validate_args=False).sample()


def _tensor(rows: Ints, network: nn.Module) -> Tensor:
    return torch.from_numpy(rows).to(next(network.parameters()).device)
