"""How a branching transformer is optimised."""

import copy
import math
from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor

from tunesmith.models.transformer import BranchingTransformer
from tunesmith.training import team
from tunesmith.training.loop import Stateful
from tunesmith.training.muon import Muon

_AVERAGE_OVER_STEPS = 300


class Optimiser:
    """Muon for the hidden matrices and AdamW for the rest, with a running average of the weights.

    The average is what gets measured and kept. The rate falls to nothing at `last_step`. A run with no
    length fixed in advance halves it whenever validation stalls.
    """

    def __init__(
        self,
        network: BranchingTransformer,
        rate: float,
        weight_decay: float,
        last_step: float = math.inf,
        warm_up: int = 100,
    ) -> None:
        self._network, self._last_step, self._warm_up = network, last_step, warm_up
        self.average = copy.deepcopy(network).eval().requires_grad_(False)
        hidden = [p for name, p in network.named_parameters() if name.startswith("blocks") and p.ndim == 2]
        others = [p for name, p in network.named_parameters() if not (name.startswith("blocks") and p.ndim == 2)]
        groups: list[dict[str, Any]] = [
            {"params": [p for p in others if p.ndim == 2]},
            {"params": [p for p in others if p.ndim < 2], "weight_decay": 0},
        ]
        self._optimisers = [
            Muon(hidden, rate, weight_decay),
            torch.optim.AdamW(groups, rate, (0.9, 0.98), weight_decay=weight_decay, fused=True),
        ]
        self._clock = {"steps": 0.0, "rate": rate, "best": float("inf")}

    @property
    def parts(self) -> Mapping[str, Stateful]:
        muon, adam = self._optimisers
        return {"network": self._network, "average": self.average, "muon": muon, "adam": adam, "clock": self}

    def state_dict(self) -> dict[str, float]:
        return self._clock

    def load_state_dict(self, state: dict[str, float]) -> None:
        self._clock = state

    def descend(self, loss: Tensor) -> None:
        """Take a step on the gradient of `loss`, added to any that the network already has."""
        self._clock["steps"] += 1
        steps, warm_up = self._clock["steps"], min(self._warm_up, self._last_step / 10)
        loss.backward()
        team.sum_gradients(self._network.parameters())
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 1.0)
        for optimiser in self._optimisers:
            for group in optimiser.param_groups:
                group["lr"] = self._clock["rate"] * min(1, steps / warm_up, 1.5 * (1 - steps / self._last_step))
            optimiser.step()
        self._network.zero_grad()
        with torch.no_grad():
            for average, weight in zip(self.average.parameters(), self._network.parameters(), strict=True):
                average.lerp_(weight, max(1 / _AVERAGE_OVER_STEPS, min(1, 5 / steps)))

    def note_validation(self, loss: float) -> float:
        """Halve the rate unless the loss fell by a thousandth of itself. Gives the new rate."""
        if loss > 0.999 * self._clock["best"]:
            self._clock["rate"] /= 2
        self._clock["best"] = min(loss, self._clock["best"])
        return self._clock["rate"]
