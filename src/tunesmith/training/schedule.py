"""Scheduled sampling."""

import math


def truth_probability(epoch: float, mu: float) -> float:
    """The chance of feeding back the true note and not the model's own: μ / (μ + exp(epoch / μ)), DMG's Eq. 5."""
    return mu / (mu + math.exp(min(epoch / mu, 700)))
