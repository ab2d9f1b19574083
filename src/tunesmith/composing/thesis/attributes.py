"""The thesis's view of a song: windows of 20 syllables, and the values that a note's attributes take."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

WINDOW = 20
DURATIONS = np.array([0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 16, 32])
RESTS = np.array([0.0, 1, 2, 4, 8, 16, 32])

Melodies = NDArray[np.float64]
"""(melody, note, attribute): MIDI pitch, then duration and the rest before the note, in beats."""

Token = tuple[str, str]
"""A word, and one of its syllables."""

Texts = Sequence[Sequence[Token]]
"""The syllables of each of some windows of equal length."""


def class_below(values: NDArray[np.float64], allowed: NDArray[np.float64]) -> NDArray[np.int64]:
    """The index of each value rounded down to an allowed one, or of the least where none is below it."""
    return np.maximum(np.searchsorted(allowed, values, side="right") - 1, 0)
