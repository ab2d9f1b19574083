"""From the unpacked data sets to one clean corpus."""

import hashlib
import shutil
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from tunesmith.corpus.bars import BarFinder
from tunesmith.corpus.holes import LEAST_COMPLETENESS, Collocations
from tunesmith.corpus.keys import KeyFinder
from tunesmith.corpus.legato import write_lengths
from tunesmith.corpus.lines import find_lines
from tunesmith.corpus.melody_filter import check_melody, check_word_setting
from tunesmith.corpus.readings import add_readings
from tunesmith.corpus.record import Event, Record, UnusableError
from tunesmith.corpus.slips import WordAligner
from tunesmith.corpus.sources import SOURCES, Source
from tunesmith.corpus.split import split_by_song
from tunesmith.corpus.store import Corpus, Skipped, remember_sources, save_corpus
from tunesmith.errors import TunesmithError
from tunesmith.files import write_atomically
from tunesmith.progress import track

Item = TypeVar("Item")

_BATCH = 250


def prepare(sources: Path, folder: Path) -> Corpus:
    """Build the corpus in `folder` from whichever data sets `sources` holds. A stopped run picks up its batches."""
    files = {source: source.reader.files(sources / source.name) for source in SOURCES if source.in_corpus}
    if not any(files.values()):
        raise TunesmithError(f"there are no data sets in {sources}: run `tunesmith data fetch`, or give --from")
    batches = _Batches(folder / "unfinished" / _fingerprint(sources))
    read = [batches.run(f"Reading {s.name}", paths, partial(read_file, s)) for s, paths in files.items() if paths]

    records = split_by_song([record for part in read for record in part.records])
    finished = batches.run("Finding keys and bars", records, _Finisher(records))
    skipped = tuple(skip for part in (*read, finished) for skip in part.skipped)
    corpus = Corpus(finished.records, skipped)
    save_corpus(corpus, folder)
    remember_sources(sources, folder)
    shutil.rmtree(folder / "unfinished")
    return corpus


def read_file(source: Source, path: Path) -> Record | Skipped:
    name = path.as_posix().rpartition(f"/{source.name}/")[2]
    try:
        record = source.reader.read(path)
        check_melody(record)
        return add_readings(find_lines(record))
    except UnusableError as error:
        return Skipped(source.name, name, str(error))
    except Exception as error:  # noqa: BLE001 - a damaged file can fail in any way, and must not end the run
        return Skipped(source.name, name, f"unreadable ({type(error).__name__})")


class _Finisher:
    """The steps that learn from the whole corpus. Each is fitted when it is first needed."""

    def __init__(self, records: Sequence[Record]) -> None:
        self._keys = cache(lambda: KeyFinder(records))
        self._bars = cache(lambda: BarFinder(records))
        self._aligner = cache(lambda: WordAligner(records))
        self._collocations = cache(lambda: Collocations(records))

    def __call__(self, record: Record) -> Record | Skipped:
        try:
            return self._finish(record)
        except UnusableError as error:
            return Skipped(record.source, record.name, str(error))

    def _finish(self, record: Record) -> Record:
        if record.source == "yu-canales":
            record = self._mend_karaoke(record)
        elif record.has_rhythm and not record.meter:
            record = self._bars().place(record)
        elif record.source == "pop909":
            record = self._bars().mend(record)
        if not record.has_lengths:
            record = write_lengths(record)
        return self._keys().fill_in(record)

    def _mend_karaoke(self, record: Record) -> Record:
        """Bars from the notes alone, then the words moved onto their notes, then bars again with the words' help."""
        bare = find_lines(record.with_events(Event(e.pitch, e.start, e.length) for e in record.events))
        barred = self._bars().best_guess(bare, true_lengths=False)
        pairs = zip(record.events, barred.events, strict=True)
        record = barred.with_events(replace(word, start=note.start, length=note.length) for word, note in pairs)
        record = self._bars().place(self._aligner().realign(record))
        check_word_setting(record)
        record = replace(record, completeness=self._collocations().completeness(record))
        if record.completeness < LEAST_COMPLETENESS:
            raise UnusableError("too many words are missing")
        return record


class _Batches:
    """Runs a step over many items, keeping each finished batch on disk."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder

    def run(self, title: str, items: Sequence[Item], step: Callable[[Item], Record | Skipped]) -> Corpus:
        parts = [
            self._batch(f"{title} {start}", items[start : start + _BATCH], step)
            for start in track(range(0, len(items), _BATCH), title)
        ]
        return Corpus(
            tuple(r for part in parts for r in part.records), tuple(s for part in parts for s in part.skipped)
        )

    def _batch(self, name: str, items: Iterable[Item], step: Callable[[Item], Record | Skipped]) -> Corpus:
        path = self._folder / f"{name}.msgpack"
        if path.exists():
            return msgspec.msgpack.decode(path.read_bytes(), type=Corpus)
        results = [step(item) for item in items]
        part = Corpus(
            tuple(result for result in results if isinstance(result, Record)),
            tuple(result for result in results if isinstance(result, Skipped)),
        )
        write_atomically(path, msgspec.msgpack.encode(part))
        return part


def _fingerprint(sources: Path) -> str:
    """Changes when any source file does, so that stale batches are never picked up."""
    paths = sorted(path for source in SOURCES for path in (sources / source.name).rglob("*") if path.is_file())
    listing = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in paths]
    return hashlib.sha256(repr(listing).encode()).hexdigest()[:16]
