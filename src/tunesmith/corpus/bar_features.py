"""What the bar-line classifier sees of each syllable: the rhythm and stresses for two bars around it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tunesmith.corpus.record import Event
from tunesmith.prosody import is_weak_word

SIXTEENTH = 3
_REACH = 32
_GAPS = 18


def bar_features(syllables: Sequence[Event], starts: NDArray[np.int64]) -> NDArray[np.float32]:
    """One row a syllable, for onsets `starts` in twelfths of a quarter. Nothing in it shows the bar lines."""
    cells = np.round((starts - starts[0]) / SIXTEENTH).astype(int)
    gaps = np.diff(cells, append=cells[-1] + 16)
    opens = np.array([event.starts_line for event in syllables])
    closes = np.append(opens[1:], True)
    accents = np.array([_accent(event) for event in syllables])
    moves = np.diff([event.pitch for event in syllables], prepend=syllables[0].pitch)
    channels = np.stack(
        [np.ones(len(cells)), np.log2(np.clip(gaps, 1, 16)) / 2, accents, opens, closes],
        axis=1,
        dtype=np.float32,
    )
    roll = np.zeros((cells[-1] + 2 * _REACH + 1, channels.shape[1]), np.float32)
    roll[cells + _REACH] = channels
    around = roll[cells[:, None] + np.arange(2 * _REACH + 1)].reshape(len(cells), -1)
    lengths = np.eye(_GAPS, dtype=np.float32)[np.minimum(gaps, _GAPS - 1)]
    turns = np.stack([moves == 0, moves > 2, moves < -2, np.roll(moves, -1) == 0], axis=1)
    return np.concatenate([around, lengths, np.roll(lengths, 1, axis=0), turns], axis=1, dtype=np.float32)


def _accent(event: Event) -> float:
    """1 for a stressed English syllable, -1 for a weak one, and 0 where there is no telling."""
    if not event.reading.isupper():
        return 0.0
    return -1.0 if "0" in event.reading or is_weak_word(event.text) else 1.0
