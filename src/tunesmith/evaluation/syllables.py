"""How often English words are read with as many syllables as songs give them."""

from collections.abc import Iterable, Iterator

from tunesmith.corpus.record import Record
from tunesmith.lyrics.english import read_word


def sung_words(record: Record) -> Iterator[tuple[str, ...]]:
    """Each word as the pieces that its source puts under notes. Held notes add none."""
    pieces: list[str] = []
    for event in record.events:
        if event.text and not event.held:
            pieces.append(event.text)
            if event.ends_word:
                yield tuple(pieces)
                pieces = []


def syllable_agreement(records: Iterable[Record]) -> float:
    """Words read with as many syllables as they are sung with, over all words of the English records.

    Every occurrence of a word counts. With no words the share is NaN.
    """
    words = [word for record in records if record.language == "en" for word in sung_words(record)]
    agreeing = sum(len(read_word("".join(pieces))) == len(pieces) for pieces in words)
    return agreeing / len(words) if words else float("nan")
