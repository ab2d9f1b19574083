"""Scoring how many words a karaoke file has lost. Each lost word looks like a rest in mid-line."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from tunesmith.corpus.record import Record, spelling, words_of
from tunesmith.twelfths import STEPS

LEAST_COMPLETENESS = 0.5


class Collocations:
    """The pairs of words that English songs sing side by side, with no time for a lost word between them."""

    def __init__(self, records: Iterable[Record]) -> None:
        by_song: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
        for record in records:
            if record.language == "en" and record.split == "train":
                by_song[record.song].update(pair for pair, parted in _joints(record) if not parted)
        self._songs = Counter(pair for pairs in by_song.values() for pair in pairs)

    def completeness(self, record: Record) -> float:
        """The share of the record's lines with words that show no hole; 0 if it has none.

        A hole shows as a line of one or two words, or as a silence between words that are not known to go together.
        """
        lines = [record.with_events(line) for line in record.lines() if line[0].text]
        return sum(map(self._is_whole, lines)) / max(len(lines), 1)

    def _is_whole(self, line: Record) -> bool:
        joints = list(_joints(line))
        return line.syllable_count > 2 and not any(parted and self._songs[pair] < 2 for pair, parted in joints)


def _joints(record: Record) -> Iterator[tuple[tuple[str, str], bool]]:
    """Each pair of neighbouring words in a line, and whether a syllable would fit in the silence between them."""
    for line in record.lines():
        for word, following in pairwise(words_of(line)):
            silence = following[0].start - word[-1].start - word[-1].length
            yield (spelling(word), spelling(following)), silence >= 0.75 * STEPS
