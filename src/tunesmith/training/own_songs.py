"""A user's folder of songs as records to train on."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from tunesmith import importing
from tunesmith.corpus.duplicates import join_versions
from tunesmith.corpus.record import Record
from tunesmith.corpus.songs import record_of
from tunesmith.corpus.split import draw
from tunesmith.errors import TunesmithError
from tunesmith.files import shown
from tunesmith.metres import REWRITTEN
from tunesmith.progress import say, track
from tunesmith.song import Song
from tunesmith.theory import QUARTER
from tunesmith.words import Language

SOURCE = "own"
LEAST_SONGS = 3
_ONE_IN = 6
_LEAST_SYLLABLES = 8


def read_folder(folder: Path, language: Language | None) -> list[Record]:
    """Every song in it and below, a sixth of them held out to tell when to stop. An unusable file is named."""
    lessons = track(importing.read_folder(folder, language, lesson_of, say), "Reading the songs", transient=True)
    # A file name may hold bytes that are no text, and the records are hashed as text.
    return _split([replace(each, name=name.encode(errors="replace").decode()) for name, each in lessons], folder)


def lesson_of(song: Song) -> Record:
    """The sung lines, in a metre that the composer knows."""
    if song.meter not in REWRITTEN:
        raise TunesmithError(f"the composer cannot learn from {song.meter}")
    meter, scale = REWRITTEN[song.meter]
    record = record_of(song)
    events = [
        replace(event, start=round(event.start * scale), length=max(int(event.length * scale), 1))
        for event in record.events
    ]
    worded = [event for line in record.with_events(events).lines() if line[0].text for event in line]
    if sum(bool(event.text) for event in worded) < _LEAST_SYLLABLES:
        raise TunesmithError(f"it has fewer than {_LEAST_SYLLABLES} syllables")
    tempo = float(song.tempo * song.meter.beat / QUARTER * scale)
    return replace(record, source=SOURCE, events=tuple(worded), meter=meter, tempo=tempo, chords=())


def _split(records: Sequence[Record], folder: Path) -> list[Record]:
    """One song saved in several formats must not be on both sides."""
    versions = defaultdict(list)
    for number, record in zip(join_versions(records) if records else [], records, strict=True):
        versions[number].append(record)
    if len(versions) < LEAST_SONGS:
        raise TunesmithError(f"training needs {LEAST_SONGS} different songs, and {shown(folder)} has {len(versions)}")
    songs = sorted(versions.values(), key=lambda same: draw(same[0].name))
    held_out = max(len(songs) // _ONE_IN, 1)
    say(f"{len(songs)} songs: {len(songs) - held_out} to learn from and {held_out} to check on")
    return [
        replace(record, song=same[0].name, split="validation" if rank < held_out else "train")
        for rank, same in enumerate(songs)
        for record in same
    ]
