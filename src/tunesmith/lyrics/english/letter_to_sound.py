"""A small network that guesses the sounds of each letter from the letters around it."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tunesmith.lyrics.english.phones import Phones, parse

WEIGHTS_PATH = Path(__file__).with_name("letter_to_sound.npz")
ALPHABET = " abcdefghijklmnopqrstuvwxyz"
REACH = 7
LAYERS = 3


def windows(word: str) -> NDArray[np.int64]:
    """For each letter, the codes of the letters within `REACH` of it."""
    codes = np.array([ALPHABET.index(letter) for letter in " " * REACH + word + " " * REACH], np.int64)
    return np.lib.stride_tricks.sliding_window_view(codes, 2 * REACH + 1)


class LetterToSound:
    """Made of `labels` (the sounds that a letter can stand for), `embedding`, `weight0`, `bias0`, etc."""

    def __init__(self, arrays: Mapping[str, NDArray[np.generic]]) -> None:
        self._weights = {name: arrays[name].astype(np.float32) for name in arrays if name != "labels"}
        self._labels = [parse(str(label)) for label in arrays["labels"]]
        self._is_stressed = np.array(["1" in str(label) for label in arrays["labels"]])

    def _scores(self, word: str) -> NDArray[np.float32]:
        hidden = self._weights["embedding"][windows(word)].reshape(len(word), -1)
        for layer in range(LAYERS):
            hidden = np.maximum(hidden, 0) if layer else hidden
            hidden = hidden @ self._weights[f"weight{layer}"].T + self._weights[f"bias{layer}"]
        return hidden

    def read(self, word: str) -> Phones:
        """The likeliest sounds of a word of the letters a to z that have exactly one main stress."""
        scores = self._scores(word)
        stressed, others = (np.where(self._is_stressed == side, scores, -np.inf) for side in (True, False))
        chosen = others.argmax(axis=1)
        main = (stressed.max(axis=1) - others.max(axis=1)).argmax()
        chosen[main] = stressed[main].argmax()
        return tuple(phone for label in chosen for phone in self._labels[label])


@cache
def shipped() -> LetterToSound:
    with np.load(WEIGHTS_PATH) as arrays:
        return LetterToSound(arrays)
