"""DMG's data: songs as lines of syllables, each with one token of pitches and one of lengths."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice, pairwise
from pathlib import Path
from typing import Literal, NamedTuple, Self

import numpy as np
from msgspec.structs import replace

from tunesmith.composing.barring import Token
from tunesmith.composing.columns import PITCHES
from tunesmith.composing.dmg.tokens import Spec, Vocabulary, name_of
from tunesmith.composing.timing import EIGHTH, SIXTEENTH
from tunesmith.corpus.readings import add_readings
from tunesmith.corpus.record import Event, Record, Split
from tunesmith.corpus.split import draw
from tunesmith.corpus.store import find_sources, load_corpus
from tunesmith.home import corpus_folder
from tunesmith.training.examples import pitches_above_do
from tunesmith.twelfths import STEPS

Attribute = Literal["pitch", "duration"]

_LONGEST = 4 * STEPS
_SINGLE_NOTES = {"pitch": range(PITCHES), "duration": range(SIXTEENTH, _LONGEST + 1, SIXTEENTH)}
_LEAST_WORD_COUNT, _LEAST_MELISMA_COUNT = 5, 12


class Line(NamedTuple):
    """A line's syllables, and a token for each."""

    words: tuple[Event, ...]
    tokens: tuple[Token, ...]


class Tune(NamedTuple):
    """A song's lines, in order."""

    split: Split
    lines: tuple[Line, ...]


class Data:
    """The paper's songs, split 8:1:1. All versions of a song fall together, whichever network learns from them."""

    def __init__(self, records: Iterable[Record], durations: Path) -> None:
        """`durations` is iComposer's folder of duration files."""
        self._records = [record for record in records if record.source in ("icomposer", "hsd", "cantopop")]
        self._splits, self._durations = _split_songs(self._records), durations

    @classmethod
    def load(cls) -> Self:
        records = load_corpus(corpus_folder()).records
        return cls(records, find_sources("icomposer") / "icomposer" / "dataset" / "lyrics_duration")

    @cached_property
    def mandarin(self) -> list[Tune]:
        """Pitches of iComposer's Mandarin songs, in C major or A minor."""
        return self._pitch_tunes("zh")

    @cached_property
    def cantonese(self) -> list[Tune]:
        return self._pitch_tunes("yue")

    @cached_property
    def rhythms(self) -> list[Tune]:
        """Lengths from the sources that have true ones, and from the first line of each iComposer song."""
        timed = (record if record.has_rhythm else self._opening(record) for record in self._records)
        return [self._tune(record, _lengths(record)) for record in timed if record]

    def _pitch_tunes(self, language: str) -> list[Tune]:
        records = (record for record in self._records if (record.source, record.language) == ("icomposer", language))
        return [self._tune(record, pitches_above_do(record).tolist()) for record in records]

    def _tune(self, record: Record, values: Iterable[int]) -> Tune:
        if record.language != "zh":
            record = add_readings(
                replace(record.with_events(replace(e, reading="") for e in record.events), language="zh")
            )
        remaining = iter(values)
        lines = []
        for events in record.lines():
            firsts = [at for at, event in enumerate(events) if not event.held or not at]
            tokens = (tuple(islice(remaining, end - at)) for at, end in pairwise([*firsts, len(events)]))
            lines.append(Line(tuple(events[at] for at in firsts), tuple(tokens)))
        return Tune(self._splits[record.song], tuple(lines))

    def _opening(self, record: Record) -> Record | None:
        """The first line with its lengths. The files give no tempo, so the median length is taken for an eighth."""
        line, path = record.lines()[0], self._durations / f"{record.name}.txt"
        rows = [row.split() for row in path.read_text("utf-8-sig").splitlines() if row.strip()] if path.exists() else []
        # A held note has no text, so this also leaves out melismas, whose lengths the files misplace.
        if len(rows) < 2 or rows[0] != [event.text for event in line] or len(rows[1]) != len(line):
            return None
        try:
            seconds = np.array(rows[1], float)
        except ValueError:
            return None
        if not seconds.all():
            return None
        lengths = (seconds / np.median(seconds) * EIGHTH).round().astype(int).tolist()
        starts = np.cumsum([0, *lengths]).tolist()
        return record.with_events(replace(e, start=starts[at], length=lengths[at]) for at, e in enumerate(line))


def _split_songs(records: Sequence[Record]) -> dict[str, Split]:
    """Each kind of song is split by itself, so that each is in proportion."""
    kinds = {r.song: (r.source, r.language) for r in sorted(records, key=lambda r: (r.source, r.language))}
    songs = defaultdict(list)
    for song in sorted(kinds, key=draw):
        songs[kinds[song]].append(song)
    return {
        song: "test" if rank < len(kind) / 10 else "validation" if rank < len(kind) / 5 else "train"
        for kind in songs.values()
        for rank, song in enumerate(kind)
    }


def _lengths(record: Record) -> Iterator[int]:
    """To the nearest sixteenth. The paper has no rests, so one inside a line goes to the note before it."""
    for line in record.lines():
        times = [*(event.start for event in line), line[-1].start + line[-1].length]
        for start, end in pairwise(round(time / SIXTEENTH) * SIXTEENTH for time in times):
            yield min(max(end - start, SIXTEENTH), _LONGEST)


def runs(tune: Tune, size: int, first: int = 0, stride: int = 1) -> list[tuple[Line, ...]]:
    """Neighbouring lines, `size` at a time. A tune with fewer lines is one run."""
    last = max(len(tune.lines) - size, 0)
    return [tune.lines[at : at + size] for at in range(min(first, last), last + 1, stride)]


def distinct_runs(tunes: Iterable[Tune], split: Split, size: int) -> list[tuple[Line, ...]]:
    """Every run of a split, with a repeated chorus counted once."""
    return list(dict.fromkeys(run for tune in tunes if tune.split == split for run in runs(tune, size)))


def build_vocabulary(tunes: Iterable[Tune], attribute: Attribute, spec: Spec) -> Vocabulary:
    lines = [line for tune in tunes if tune.split == "train" for line in tune.lines]
    words = Counter(name_of(word, spec) for line in lines for word in line.words)
    melismas = Counter(token for line in lines for token in line.tokens if len(token) > 1)
    return Vocabulary(
        tuple(sorted(word for word, count in words.items() if word and count >= _LEAST_WORD_COUNT)),
        (
            *((value,) for value in _SINGLE_NOTES[attribute]),
            *sorted(token for token, count in melismas.items() if count >= _LEAST_MELISMA_COUNT),
        ),
    )


def simplified(token: Token, attribute: Attribute) -> Token:
    """A rare melisma with one note fewer."""
    return token[:-1] if attribute == "pitch" else (*token[:-2], min(sum(token[-2:]), _LONGEST))
