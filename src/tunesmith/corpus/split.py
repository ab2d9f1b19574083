"""Dividing the corpus by song, so that no version of a held-out song is trained on."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from tunesmith.corpus.duplicates import join_versions
from tunesmith.corpus.record import Record, Split

RESERVED_HYMNS = 80
_TEST_SHARE = 0.08
# The small notated sets are what melodies are judged by, so they give more.
_TEST_SHARES = {"cocopops": 0.16, "cantopop": 0.16, "hsd": 0.16}


def split_by_song(records: Sequence[Record]) -> list[Record]:
    """Name each record's song and give it that song's split. Validation is half the size of the test set."""
    numbers = join_versions(records)
    versions = defaultdict(list)
    for number, record in zip(numbers, records, strict=True):
        versions[number].append(record)
    names = {number: min(record.id for record in same) for number, same in versions.items()}
    order = sorted(versions, key=lambda number: draw(names[number]))

    splits: dict[int, Split] = {}
    sizes = Counter(record.source for record in records)
    wanted = min(RESERVED_HYMNS, sizes["openhymnal"] // 3)
    by_smallest_source = defaultdict(list)
    for number in order:
        sources = [record.source for record in versions[number]]
        if 0 < sources.count("openhymnal") <= wanted:
            splits[number] = "reserve"
            wanted -= sources.count("openhymnal")
        else:
            by_smallest_source[min(sources, key=lambda source: (sizes[source], source))].append(number)
    for source, songs in by_smallest_source.items():
        tests = _TEST_SHARES.get(source, _TEST_SHARE) * len(songs)
        for rank, number in enumerate(songs):
            splits[number] = "test" if rank < round(tests) else "validation" if rank < round(1.5 * tests) else "train"
    return [replace(r, song=names[number], split=splits[number]) for number, r in zip(numbers, records, strict=True)]


def draw(name: str) -> float:
    """A number from 0 to 1 that is the same for a name on every machine."""
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:6]) / 2**48
