"""How often unrelated songs share a passage, and whether a training song's words bring back its tune."""

import numpy as np

import tunesmith
from tunesmith.composing.originality import passages
from tunesmith.corpus.record import Record
from tunesmith.corpus.songs import lyrics_of
from tunesmith.corpus.store import load_corpus
from tunesmith.home import corpus_folder
from tunesmith.tables import markdown_table

LENGTHS = (10, 12, 14, 16, 18, 20)
SONGS_A_SOURCE = 15


def tune(record: Record) -> list[int]:
    return [event.pitch for event in record.events]


def collisions(records: list[Record]) -> str:
    unseen = {record.song: record for record in records if record.split == "validation"}.values()
    shares = []
    for length in LENGTHS:
        known = {each for r in records if r.split == "train" for each in passages(tune(r), length)[0].tolist()}
        shares.append(f"{np.mean([not known.isdisjoint(passages(tune(r), length)[0].tolist()) for r in unseen]):.1%}")
    return markdown_table(["notes", *map(str, LENGTHS)], [[f"of {len(unseen)} songs, those that collide", *shares]])


def longest_shared(one: list[int], other: list[int]) -> int:
    shared = (n for n in range(5, 40) if np.intersect1d(passages(one, n)[0], passages(other, n)[0]).size)
    return max(shared, default=0)


def own_words(records: list[Record]) -> str:
    lengths = []
    for source in ("cocopops", "cantopop", "hsd", "icomposer"):
        for seed, record in enumerate(
            [r for r in records if (r.source, r.split) == (source, "train")][:SONGS_A_SOURCE]
        ):
            song = tunesmith.compose(lyrics_of(record), seed=seed)
            lengths.append(longest_shared(tune(record), [note.pitch for note in song.notes()]))
    return f"Longest passage shared with the words' own tune, over {len(lengths)} training songs: {max(lengths)} notes"


if __name__ == "__main__":
    corpus = list(load_corpus(corpus_folder()).records)
    print(collisions(corpus), own_words(corpus), sep="\n\n")
