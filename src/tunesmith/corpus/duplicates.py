"""Joining the versions of a song, within and across sources."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, pairwise

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from tunesmith.corpus.record import Record, spelling, words_of

WORDS_A_PASSAGE = 6
_CHARACTERS = 8
_INTERVALS = 12
SHARED_WORDS = 0.1
_SHARED_TUNE = 0.2
_LEAST_SHARED = 5
# A passage that this many files hold is a cliché, not a sign of one song.
_COMMONPLACE = 60


def join_versions(records: Sequence[Record]) -> list[int]:
    """A number for each record, equal where they share much of their words or of their tune."""
    return group(
        len(records),
        [
            *overlapping([_word_passages(record) for record in records], SHARED_WORDS),
            *overlapping([_tune_passages(record) for record in records], _SHARED_TUNE),
        ],
    )


def passages(items: Sequence[Hashable], length: int) -> set[Hashable]:
    """Every run of `length` items, except those that only alternate, such as la la la."""
    runs = zip(*(items[offset:] for offset in range(length)), strict=False)
    return {run for run in runs if len(set(run)) > 2}


def overlapping(contents: Sequence[set[Hashable]], share: float) -> Iterator[tuple[int, int]]:
    """The pairs of sets that have more than `share` of the smaller one in common."""
    holders = defaultdict(list)
    for index, content in enumerate(contents):
        for passage in content:
            holders[passage].append(index)
    shared: Counter[tuple[int, int]] = Counter()
    for indexes, count in Counter(tuple(i) for i in holders.values() if 1 < len(i) <= _COMMONPLACE).items():
        for pair in combinations(indexes, 2):
            shared[pair] += count
    for (one, other), count in shared.items():
        if count >= _LEAST_SHARED and count > share * min(len(contents[one]), len(contents[other])):
            yield one, other


def group(count: int, pairs: Sequence[tuple[int, int]]) -> list[int]:
    """The connected component of each of `count` items."""
    ends = np.array(pairs, dtype=int).reshape(-1, 2).T
    _, labels = connected_components(coo_array((np.ones(len(pairs)), ends), (count, count)), directed=False)
    return [int(label) for label in labels]


def _word_passages(record: Record) -> set[Hashable]:
    if record.language == "en":
        return passages([spelling(word).replace("'", "") for word in words_of(record.events)], WORDS_A_PASSAGE)
    # Sounds without their tones are the same in simplified and traditional characters.
    return passages([event.reading[:-1] for event in record.events if event.reading], _CHARACTERS)


def _tune_passages(record: Record) -> set[Hashable]:
    # Repeated notes follow the words, which differ between verses and translations.
    moves = [after.pitch - event.pitch for event, after in pairwise(record.events) if after.pitch != event.pitch]
    return passages(moves, _INTERVALS)
