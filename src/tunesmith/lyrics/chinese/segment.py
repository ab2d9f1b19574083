"""Cutting a run of characters into words."""

from collections.abc import Iterable
from typing import NamedTuple


class Word(NamedTuple):
    """A word in simplified characters, where it starts in its phrase, and jieba's part-of-speech tag."""

    text: str
    start: int
    tag: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def segment(text: str) -> list[Word]:
    import rjieba

    words, start = [], 0
    for word, tag in rjieba.tag(text, False):
        words.append(Word(word, start, tag))
        start += len(word)
    return words


def word_ends(words: Iterable[Word]) -> set[int]:
    """The index of each character that ends a singable word."""
    return {end - 1 for word in words for end in (*range(word.start + 2, word.end - 1, 2), word.end)}
