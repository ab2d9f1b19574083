"""Finding the pulse behind onsets that are given in seconds."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tunesmith.twelfths import STEPS

Floats = NDArray[np.float64]

_PERIODS = np.geomspace(0.085, 0.62, 500)
_LAGS = np.arange(0, 2.5, 0.005)
_LAG_FIT = np.cos(2 * np.pi * _LAGS / _PERIODS[:, None])
# Whatever fits a pulse fits its half too, so a longer one wins when it is nearly as good.
_LONG_PULSE_BONUS = 0.06 * np.log2(_PERIODS)
_DRIFT_SECONDS = 4.0
_TIMING_SECONDS = 0.025
# Where an onset may fall between two pulses, in twelfths, and how unusual each place is in nats.
_PLACES = np.array([-6, -4, -3, 0, 3, 4, 6])
_PLACE_COSTS = np.array([2.0, 3.5, 4.5, 0.0, 4.5, 3.5, 2.0])


class Grid(NamedTuple):
    """Onsets in twelfths of a pulse, the pulse in seconds, and how tightly they keep to it (at most 1)."""

    steps: NDArray[np.int64]
    period: float
    steadiness: float


def fit_grid(seconds: Floats) -> Grid:
    """Snap rising onset times to their steadiest pulse, letting its phase drift over a few seconds."""
    period = _sharpen(seconds, _rough_period(seconds))
    pulses = seconds / period
    nearby = np.exp(-0.5 * ((seconds[:, None] - seconds) / _DRIFT_SECONDS) ** 2)
    phasors = np.exp(2j * np.pi * pulses)
    # The song's mean phase steadies passages that are mostly off the pulse; under drift it is near zero.
    local = nearby @ phasors + 4 * phasors.mean()
    pulses = pulses - np.unwrap(np.angle(local)) / (2 * np.pi)
    nearest = np.round(pulses)
    errors = ((pulses - nearest)[:, None] - _PLACES / STEPS) * period
    places = np.argmin(0.5 * (errors / _TIMING_SECONDS) ** 2 + _PLACE_COSTS, axis=1)
    steps = (nearest - nearest[0] + 1).astype(np.int64) * STEPS + _PLACES[places]
    return Grid(steps, period, float(np.cos(2 * np.pi * pulses).mean()))


def _rough_period(seconds: Floats) -> float:
    lags = np.concatenate([seconds[apart:] - seconds[:-apart] for apart in (1, 2, 3)])
    counts, _ = np.histogram(lags, np.append(_LAGS, 2.5) - 0.0025)
    return float(_PERIODS[np.argmax(_LAG_FIT @ counts / max(counts.sum(), 1) + _LONG_PULSE_BONUS)])


def _sharpen(seconds: Floats, period: float) -> float:
    periods = period * np.linspace(0.985, 1.015, 241)
    angles = (2 * np.pi * seconds / periods[:, None]).astype(np.float32)
    return float(periods[np.argmax(np.hypot(np.cos(angles).sum(axis=1), np.sin(angles).sum(axis=1)))])
