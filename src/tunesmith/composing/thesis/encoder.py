"""The thesis's lyric encoder: a skip-gram vector for the word beside one for the syllable."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from tunesmith.composing.thesis.attributes import Texts
from tunesmith.runtime.folder import read_arrays, write_arrays

DIMENSIONS = 10
_FILE = "encoders.npz"


class SkipGram:
    """Vectors for tokens. An unknown token takes that of its lower-case or capitalised form, or else the mean."""

    def __init__(self, tokens: Sequence[str], vectors: NDArray[np.float16]) -> None:
        self.tokens, self.vectors = tokens, vectors
        self._rows = {token: row for row, token in enumerate(tokens)}
        self._table = np.vstack([vectors, vectors.mean(axis=0, dtype=np.float32)], dtype=np.float32)

    def __call__(self, tokens: Sequence[str]) -> NDArray[np.float32]:
        rows = self._rows
        return self._table[[rows[t] if t in rows else rows.get(t.lower(), rows.get(t.title(), -1)) for t in tokens]]


class LyricEncoder:
    """E_w(word) ‖ E_s(syllable)."""

    def __init__(self, words: SkipGram, syllables: SkipGram) -> None:
        self._parts = {"word": words, "syllable": syllables}

    def __call__(self, texts: Texts) -> NDArray[np.float32]:
        """As (note, feature, window), the layout that the networks work in."""
        halves = [
            part([token[half] for text in texts for token in text]) for half, part in enumerate(self._parts.values())
        ]
        return np.ascontiguousarray(np.hstack(halves).reshape(len(texts), -1, 2 * DIMENSIONS).transpose(1, 2, 0))

    def save(self, folder: Path) -> None:
        arrays: dict[str, NDArray[Any]] = {}
        for name, part in self._parts.items():
            arrays |= {
                f"{name}s": np.frombuffer("\0".join(part.tokens).encode(), np.uint8),
                f"{name}_vectors": part.vectors,
            }
        write_arrays(folder / _FILE, arrays)

    @classmethod
    def load(cls, folder: Path) -> Self:
        parts = (read_arrays(folder / _FILE, [f"{name}s", f"{name}_vectors"]) for name in ("word", "syllable"))
        return cls(*(SkipGram(texts.tobytes().decode().split("\0"), vectors) for texts, vectors in parts))
