"""What the corpus holds and what it left out."""

from collections import Counter, defaultdict
from typing import get_args

from tunesmith.corpus.record import Split, fullest_versions
from tunesmith.corpus.store import Corpus
from tunesmith.tables import markdown_table


def summarise(corpus: Corpus) -> str:
    parts = defaultdict(list)
    for record in corpus.records:
        parts[record.source, record.language].append(record)
    rows = []
    for (source, language), records in parts.items():
        songs = fullest_versions(records)
        splits = Counter(record.split for record in records)
        counts = [
            len(songs),
            sum(len(song.events) for song in songs),
            sum(song.syllable_count for song in songs),
            len(records),
            *(splits[split] for split in get_args(Split)),
        ]
        rows.append([source, language, *(f"{count:,}" for count in counts)])
    kept = markdown_table(["source", "language", "songs", "notes", "syllables", "files", *get_args(Split)], rows)
    reasons = Counter((skip.source, skip.reason) for skip in corpus.skipped)
    if not reasons:
        return kept
    skipped = [[source, reason, f"{count:,}"] for (source, reason), count in sorted(reasons.items())]
    return f"{kept}\n\n{markdown_table(['source', 'skipped because', 'files'], skipped)}"
