"""How well the corpus's guesses do on notated test songs with the answer hidden. Needs the prepared corpus."""

from statistics import mean

from msgspec.structs import replace

from tunesmith.corpus.bars import BarFinder
from tunesmith.corpus.keys import KeyFinder
from tunesmith.corpus.prepare import read_file
from tunesmith.corpus.record import Record
from tunesmith.corpus.slips import WordAligner
from tunesmith.corpus.sources import SOURCES
from tunesmith.corpus.store import find_sources, load_corpus
from tunesmith.evaluation.recovery import finds_bars, finds_signature, realigned_words
from tunesmith.evaluation.syllables import syllable_agreement
from tunesmith.home import corpus_folder
from tunesmith.tables import markdown_table

NOTATED = ("cocopops", "cantopop", "openewld", "openhymnal", "pop909")


def notated_records() -> list[Record]:
    """As their sources give them, before anything was guessed, each with its split in the corpus."""
    splits = {record.id: record.split for record in load_corpus(corpus_folder()).records}
    folder = find_sources(*NOTATED)
    read = (read_file(s, path) for s in SOURCES if s.name in NOTATED for path in s.reader.files(folder / s.name))
    return [replace(r, split=splits[r.id]) for r in read if isinstance(r, Record) and r.id in splits]


def main() -> None:
    records = notated_records()
    bars, keys, aligner = BarFinder(records), KeyFinder(records), WordAligner(records)
    tests = [record for record in records if record.split == "test" and record.meter]
    found = {
        record.id: (
            finds_bars(bars, record, true_lengths=True),
            finds_bars(bars, record, true_lengths=False),
            finds_signature(keys, record) if record.events[0].do is not None else None,
        )
        for record in tests
    }
    rows = []
    for source in (*NOTATED, "all"):
        own = [found[record.id] for record in tests if source in (record.source, "all")]
        shares = [f"{mean(each for each in column if each is not None):.0%}" for column in zip(*own, strict=True)]
        rows.append([source, str(len(own)), *shares])
    print(markdown_table(["source", "songs", "bars", "bars, beat unknown", "key signature"], rows))

    slips = [realigned_words(aligner, record) for record in tests if record.source == "cocopops"]
    given, kept, right = map(sum, zip(*slips, strict=True))
    print(f"\nSlipped words: {kept / given:.0%} kept, and {right / kept:.0%} of those on their own note")
    print(
        f"Syllable counts in the test lead sheets: {syllable_agreement(r for r in tests if r.source == 'openewld'):.1%}"
    )


if __name__ == "__main__":
    main()
