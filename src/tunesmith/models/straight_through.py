"""Drawn choices that a gradient can pass through."""

import torch
from torch import Tensor


def straight_through(probabilities: Tensor, drawn: Tensor | None = None) -> Tensor:
    """A class as a one-hot row, with the gradient of the probabilities. It is drawn from them unless given."""
    fixed = probabilities.detach()
    if drawn is None:
        totals = fixed.cumsum(-1)
        drawn = torch.searchsorted(totals, totals[..., -1:] * (1 - torch.rand_like(totals[..., -1:])))[..., 0]
    return (-fixed).scatter_add(-1, drawn[..., None], torch.ones_like(fixed[..., :1])) + probabilities
