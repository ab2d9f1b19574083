"""What DMG's networks read and write. Training, evaluation and composing all come through here."""

from collections.abc import Iterable, Sequence
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from tunesmith.composing.barring import Token
from tunesmith.frozen import Frozen

FAMILY = "dmg"
DURATION_FOLDER = "duration"
"""A model's folder holds the pitch network, and this folder inside it the duration network."""

# Both vocabularies open with the tags. The first is the decoder's start tag and the encoder's unknown word.
START = UNKNOWN = 0
LINE, END = 1, 2
TAGS = 3

Ints = NDArray[np.int64]
Choices = NDArray[np.bool_]


class Spec(Frozen, frozen=True, omit_defaults=False):
    """A network's shape and how it is used.

    Attributes:
        styles: The paper's K, or 0 for a network that takes no style.
        posterior: What tells the style from the melody during training.
        forced: Whether tags are forced to fall where the lyrics have them.
        reads: What stands for a syllable.
        lines: How many neighbouring lines are read at once.
    """

    styles: int = 2
    posterior: Literal["gru", "linear"] = "gru"
    forced: bool = True
    reads: Literal["pinyin", "characters"] = "pinyin"
    lines: Literal[1, 2] = 2
    embedding: int = 24
    width: int = 64


class Word(Protocol):
    """A user's syllable or the corpus's."""

    @property
    def text(self) -> str: ...

    @property
    def reading(self) -> str: ...


class Vocabulary(Frozen, frozen=True):
    """The words and tokens, numbered in order after the tags."""

    words: tuple[str, ...]
    tokens: tuple[Token, ...]

    @property
    def classes(self) -> int:
        return TAGS + len(self.tokens)


class Reader:
    """Turns lines of syllables into the encoder's input."""

    def __init__(self, spec: Spec, vocabulary: Vocabulary) -> None:
        self._spec = spec
        self._numbers = {word: number for number, word in enumerate(vocabulary.words, TAGS)}

    def __call__(self, lines: Iterable[Sequence[Word]]) -> Ints:
        return joined([self._numbers.get(name_of(word, self._spec), UNKNOWN) for word in line] for line in lines)


def name_of(word: Word, spec: Spec) -> str:
    return word.reading if spec.reads == "pinyin" else word.text


def joined(lines: Iterable[Iterable[int]]) -> Ints:
    """`a b | c d END`."""
    numbers = [number for line in lines for number in (*line, LINE)]
    return np.array([*numbers[:-1], END], np.int64)


def forced_choices(source: Ints, classes: int) -> Choices:
    """Forced decoding: which classes each step may write. A tag answers a tag, and a syllable never gets one."""
    at_tag = ((source == LINE) | (source == END))[..., None]
    return np.where(at_tag, np.arange(classes) == source[..., None], np.arange(classes) >= TAGS)
