"""Sound as samples, and a track to lay it on."""

import numpy as np
from numpy.typing import NDArray

RATE = 44_100

Samples = NDArray[np.float32]


def hertz(pitch: NDArray[np.float64] | float) -> NDArray[np.float64]:
    """Of a MIDI pitch."""
    return 440 * np.exp2((pitch - 69) / 12)


class Track:
    """Mono, and silent to begin with."""

    def __init__(self, seconds: float) -> None:
        self.samples = np.zeros(round(seconds * RATE), np.float32)

    def add(self, seconds: float, sound: Samples, gain: float = 1) -> None:
        """Whatever falls outside the track is lost."""
        start = round(seconds * RATE)
        sound = sound[max(-start, 0) : len(self.samples) - start]
        self.samples[max(start, 0) :][: len(sound)] += np.float32(gain) * sound
