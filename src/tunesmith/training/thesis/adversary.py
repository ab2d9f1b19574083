"""The one adversarial step, for any generator that gives relaxed choices."""

from collections.abc import Iterable, Sequence
from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

from tunesmith.models.c_lstm_gan import ContinuousDiscriminator
from tunesmith.models.lstm_gan import Discriminator, Relaxed
from tunesmith.training.loop import Figures, mixed_precision

Loss = Literal["relativistic", "standard"]

_LONGEST_GRADIENT = 5.0
_HIGHEST_BETA = 1000.0
_POOL = 2**22


def inverse_temperature(step: int, steps: int) -> float:
    return float(_HIGHEST_BETA ** (step / steps))


def adam(parameters: Iterable[Tensor], rate: float) -> torch.optim.Adam:
    return torch.optim.Adam(parameters, rate, (0.9, 0.99), fused=True)


def descend(optimiser: torch.optim.Optimizer) -> None:
    """Clip the gradients that have been gathered, take the step, and clear them."""
    nn.utils.clip_grad_norm_(optimiser.param_groups[0]["params"], _LONGEST_GRADIENT, foreach=True)
    optimiser.step()
    optimiser.zero_grad()


class GumbelPool:
    """Gumbel noise, cut at random from a stock. Drawing SBC's 35 million values a step afresh would double its time."""

    def __init__(self, device: torch.device) -> None:
        self._stock = -(-torch.rand(_POOL, device=device).clamp_(min=1e-20).log_()).log_()

    def __call__(self, rows: int, columns: int) -> Tensor:
        start = int(torch.randint(_POOL - rows * columns, ()))
        return self._stock[start : start + rows * columns].view(rows, columns)


def gather_gradients(
    generator: nn.Module,
    discriminator: Discriminator | ContinuousDiscriminator,
    lyrics: Tensor,
    truth: Tensor,
    fakes: Relaxed,
    loss: Loss,
) -> Figures:
    """Give the discriminator, and the generator that made `fakes`, each the gradient of its own loss.

    A fake's logit depends on that fake alone, and each side's loss is a softplus of the same margin m, with opposite
    signs. So the generator's gradient at a fake is the discriminator's times −exp(m), and one pass back through the
    discriminator serves both.
    """
    with mixed_precision(lyrics.device):
        tables = discriminator.tables()
        embedded = _embed(fakes, tables)
        judged = embedded.detach().requires_grad_()
        both = torch.cat([discriminator.embed(truth, tables).to(judged.dtype), judged], dim=2)
        real, fake = discriminator(both, torch.cat([lyrics, lyrics], dim=2)).chunk(2)
    margin = real - fake if loss == "relativistic" else -fake
    own_loss = softplus(-margin).mean() + (softplus(-real).mean() if loss == "standard" else 0)
    own_loss.backward(retain_graph=True)
    assert judged.grad is not None
    embedded.backward(judged.grad, retain_graph=True, inputs=list(discriminator.parameters()))
    embedded.backward(judged.grad * -margin.detach().clamp(max=60).exp(), inputs=list(generator.parameters()))
    return {"discriminator": own_loss.item(), "generator": softplus(margin).mean().item()}


def _embed(fakes: Relaxed, tables: Sequence[Tensor]) -> Tensor:
    terms = [
        torch.stack([choice.through(table) for choice in choices]) for table, choices in zip(tables, fakes, strict=True)
    ]
    return sum(terms[1:], terms[0])
