"""Cutting a run of simplified characters into words."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

# No rest may fall inside a word, so longer idioms and set phrases are sung as several words.
LONGEST_SUNG_WORD = 3


class Word(NamedTuple):
    """A word in simplified characters, where it starts in its phrase, and jieba's part-of-speech tag."""

    text: str
    start: int
    tag: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def segment(text: str, start: int = 0) -> list[Word]:
    """The words of a text whose first character has the index `start`."""
    import rjieba

    words: list[Word] = []
    # jieba's guessing of new words would glue particles to their neighbours.
    for found, tag in rjieba.tag(text, hmm=False):
        # It also hands back in one piece the rare characters that it does not take for Chinese.
        for word in [found] if rjieba.has_word(found) else found:
            if words and (word == "们" or (len(word) == 1 and word == words[-1].text)):
                words[-1] = words[-1]._replace(text=words[-1].text + word)
            else:
                words.append(Word(word, start, tag))
            start += len(word)
    return words


def halves(word: Word) -> tuple[Word, Word]:
    """Cut a word where most of it falls into listed words, and failing that in the middle."""
    import rjieba

    def merit(cut: int) -> tuple[int, int, bool]:
        parts = word.text[:cut], word.text[cut:]
        listed = sum(len(part) > 1 and rjieba.has_word(part) for part in parts)
        return listed, min(map(len, parts)), cut % 2 == 0

    cut = max(range(1, len(word.text)), key=merit)
    return word._replace(text=word.text[:cut]), word._replace(text=word.text[cut:], start=word.start + cut)


def singable(words: Iterable[Word]) -> Iterator[Word]:
    for word in words:
        if len(word.text) > LONGEST_SUNG_WORD:
            yield from singable(halves(word))
        else:
            yield word
