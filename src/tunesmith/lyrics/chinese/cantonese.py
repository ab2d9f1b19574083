"""Cantonese readings in context."""

from collections.abc import Iterator, Mapping
from functools import cache

from tunesmith.lyrics.chinese.dictionaries import jyutping_of
from tunesmith.lyrics.chinese.lexicon import Lexicon
from tunesmith.lyrics.chinese.script import simplified, traditional
from tunesmith.lyrics.chinese.segment import LONGEST_SUNG_WORD, Word, segment

# The forms that the rules file and the dictionary's words use.
_VARIANTS = str.maketrans("爲裡妳説衆", "為裏你說眾")


@cache
def lexicon() -> Lexicon:
    return Lexicon("cantonese.txt", jyutping_of)


def read(written: str, forced: Mapping[int, str]) -> tuple[list[Word], list[str]]:
    """A phrase's words, and a jyutping reading for each character, empty where none is known."""
    # The dictionary takes many simplified characters for rare old ones: 离 is ci1 there, and 坏 pui1.
    text = traditional(written).translate(_VARIANTS)
    words = list(_join_cantonese_words(text, segment(simplified(written))))
    return words, [
        forced.get(index) or reading or "".join(jyutping_of(written[index]))
        for index, reading in enumerate(lexicon().read(text, words))
    ]


def _join_cantonese_words(text: str, words: list[Word]) -> Iterator[Word]:
    """Join the neighbours that make a Cantonese word, which a Mandarin segmenter leaves in pieces."""
    position = 0
    while position < len(words):
        first = words[position]
        count = next(
            (
                count
                for count in range(min(LONGEST_SUNG_WORD, len(words) - position), 1, -1)
                if lexicon().lookup(text[first.start : words[position + count - 1].end])
            ),
            1,
        )
        yield first._replace(text="".join(word.text for word in words[position : position + count]))
        position += count
