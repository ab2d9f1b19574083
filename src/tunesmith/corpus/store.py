"""The prepared corpus on disk."""

import os
from pathlib import Path

import msgspec

from tunesmith.corpus.record import Record
from tunesmith.errors import TunesmithError
from tunesmith.files import write_atomically
from tunesmith.frozen import Frozen
from tunesmith.home import corpus_folder, sources_folder

VERSION = 1
_FILE = f"corpus-{VERSION}.msgpack"
_SOURCES = "sources.txt"


class Skipped(Frozen, frozen=True):
    """A file that is not in the corpus, and why."""

    source: str
    name: str
    reason: str


class Corpus(Frozen, frozen=True):
    """Records with what was left out of them."""

    records: tuple[Record, ...]
    skipped: tuple[Skipped, ...] = ()


def save_corpus(corpus: Corpus, folder: Path) -> None:
    write_atomically(folder / "skipped.json", msgspec.json.format(msgspec.json.encode(corpus.skipped)))
    write_atomically(folder / _FILE, msgspec.msgpack.encode(corpus))


def remember_sources(sources: Path, folder: Path) -> None:
    """Note where the corpus in `folder` came from, so that the papers' benchmarks read the same data sets."""
    write_atomically(folder / _SOURCES, os.fsencode(sources.resolve()))


def find_sources(*names: str) -> Path:
    """The folder that holds these data sets: the one that the corpus was prepared from, or the one fetched."""
    note = corpus_folder() / _SOURCES
    noted = [Path(os.fsdecode(note.read_bytes()))] if note.exists() else []
    for folder in (*noted, sources_folder()):
        if all((folder / name).is_dir() for name in names):
            return folder
    needed = ", ".join(names)
    raise TunesmithError(f"this needs the data sets {needed}: run `tunesmith data fetch` or `data prepare --from DIR`")


def load_corpus(folder: Path) -> Corpus:
    try:
        return msgspec.msgpack.decode((folder / _FILE).read_bytes(), type=Corpus)
    except (FileNotFoundError, msgspec.DecodeError):
        raise TunesmithError(f"there is no prepared corpus in {folder}: run `tunesmith data prepare`") from None
