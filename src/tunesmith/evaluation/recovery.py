"""How well the corpus recovers bar lines and keys, on notated songs with theirs hidden."""

from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace

from tunesmith.corpus.bars import BarFinder
from tunesmith.corpus.keys import KeyFinder
from tunesmith.corpus.record import Event, Record
from tunesmith.corpus.slips import WordAligner
from tunesmith.corpus.split import draw
from tunesmith.twelfths import STEPS, bar_steps

_LOSS = 0.008


def finds_bars(finder: BarFinder, record: Record, *, true_lengths: bool) -> bool:
    """Whether the metre comes back and nine syllables in ten regain their place in the bar.

    Unless `true_lengths`, the note values are multiplied by 1, 2 or 4, so the beat has to be found too.
    """
    syllables = [event for event in record.events if not event.held]
    scale = 1 if true_lengths else (1, 2, 4)[int(3 * draw(f"scale {record.id}"))]
    shift = STEPS // 2 * int(24 * draw(f"shift {record.id}"))
    hidden = (replace(event, start=(event.start + shift) * scale) for event in syllables)
    tempo = record.tempo and record.tempo * scale
    found = finder.best_guess(replace(record, events=tuple(hidden), meter=None, tempo=tempo), true_lengths=true_lengths)
    if found.meter != record.meter or not record.meter:
        return False
    return _mostly_equal(_places(found.events, bar_steps(record.meter)), _places(syllables, bar_steps(record.meter)))


def finds_signature(finder: KeyFinder, record: Record) -> bool:
    """Whether nine notes in ten regain their key signature."""
    found = finder.fill_in(replace(record, events=tuple(replace(event, do=None) for event in record.events), mode=None))
    return _mostly_equal([event.do for event in found.events], [event.do for event in record.events])


def realigned_words(aligner: WordAligner, record: Record) -> tuple[int, int, int]:
    """With words and notes lost at random: syllables given, syllables kept, and kept ones on their own note."""
    rng = np.random.default_rng(int(2**32 * draw(record.id)))
    syllables = [replace(event, starts_line=False, starts_section=False) for event in record.events if event.text]
    words, notes = ([event for event in syllables if rng.random() > _LOSS] for _ in range(2))
    slipped = [replace(word, start=note.start, length=note.length) for word, note in zip(words, notes, strict=False)]
    kept = [event for event in aligner.realign(record.with_events(slipped)).events if event.text]
    truth = {event.start: event.text for event in syllables}
    return len(slipped), len(kept), sum(truth[event.start] == event.text for event in kept)


def _places(events: Iterable[Event], bar: int) -> list[int]:
    return [event.start % bar for event in events]


def _mostly_equal(found: Iterable[object], true: Iterable[object]) -> bool:
    return bool(np.mean([one == other for one, other in zip(found, true, strict=True)]) >= 0.9)
