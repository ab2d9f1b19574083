"""How often English words are read with as many syllables as songs give them."""

from collections.abc import Iterable

from tunesmith.corpus.record import Record, spelling, words_of
from tunesmith.lyrics.english import read_word


def syllable_agreement(records: Iterable[Record]) -> float:
    """Words read with as many syllables as they are sung with, over all words of the English records.

    Every occurrence of a word counts. With no words the share is NaN.
    """
    words = [word for record in records if record.language == "en" for word in words_of(record.events)]
    agreeing = sum(len(read_word(spelling(word))) == len(word) for word in words)
    return agreeing / len(words) if words else float("nan")
