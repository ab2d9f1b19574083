"""The best labelling of a sequence whose label seldom changes."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def best_path(scores: Floats, step_costs: Floats) -> tuple[list[int], float]:
    """The states with the highest total of `scores[t, state]`, and that total.

    The states lie on a circle, and moving `k` places round it at time `t` costs `step_costs[t, k]`.
    """
    states = np.arange(scores.shape[1])
    steps = (states[:, None] - states) % len(states)
    totals, origins = scores[0], []
    for row, costs in zip(scores[1:], step_costs[1:], strict=True):
        arrivals = totals - costs[steps]
        origins.append(arrivals.argmax(axis=1))
        totals = row + arrivals.max(axis=1)
    path = [int(totals.argmax())]
    for origin in reversed(origins):
        path.append(int(origin[path[-1]]))
    return path[::-1], float(totals.max())
