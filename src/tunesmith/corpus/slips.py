"""Putting karaoke words back on their notes.

In most Yu–Canales files the list of syllables falls out of step with the list of notes part-way through.
Notated songs show what sort of note each sort of syllable takes, and that shows by how much the words have slipped.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from tunesmith.corpus.lines import find_lines
from tunesmith.corpus.record import Event, Record
from tunesmith.corpus.viterbi import best_path
from tunesmith.importing.lines import capitals_at_line_starts
from tunesmith.prosody import SMALL_WORDS, is_weak_word, metrical_weights
from tunesmith.theory import METERS

Ints = NDArray[np.int64]

_SLIPS = np.arange(-12, 13)
_SLIP_COSTS = np.array([0, *(6.0 + min(step, len(_SLIPS) - step) for step in range(1, len(_SLIPS)))])
_GAP_RATIOS = (0.75, 1.25, 2.2, 4.2)
_GAPS = len(_GAP_RATIOS) + 1
_WEIGHTS, _HELD = 5, 7
# The evidence, in nats a syllable over this many neighbours, below which a line's words are not trusted.
_NEIGHBOURS, _LEAST_EVIDENCE = 31, -0.02


class WordAligner:
    """Fitted on the English training songs that have true bar lines."""

    def __init__(self, records: Iterable[Record]) -> None:
        settings, openings = np.ones((_HELD, _GAPS * _WEIGHTS)), np.ones((2, _GAPS))
        for record in records:
            if record.language == "en" and record.meter and record.split == "train":
                syllables = [event for event in record.events if event.text]
                notes, gaps_before = _note_kinds(record.with_events(syllables))
                np.add.at(settings, (_syllable_kinds(syllables), notes), 1)
                if (capitals := capitals_at_line_starts(syllables)).any():
                    np.add.at(openings, (capitals.astype(int), gaps_before), 1)
        self._settings = np.vstack([_association(settings), np.zeros(settings.shape[1])])
        self._openings = _association(openings)

    def realign(self, record: Record) -> Record:
        """The barred record with its words moved and its lines found anew. Lines in doubt lose their words."""
        events = record.events
        notes, gaps_before = _note_kinds(record)
        sources = np.arange(len(events))[:, None] + _SLIPS
        inside = (sources >= 0) & (sources < len(events))
        sources = sources.clip(0, len(events) - 1)
        evidence = self._settings[_syllable_kinds(events)[sources], notes[:, None]]
        if (capitals := capitals_at_line_starts(events)).any():
            evidence += self._openings[capitals.astype(int)[sources], gaps_before[:, None]]
        evidence *= inside
        costs = np.tile(_SLIP_COSTS, (len(events), 1))
        evidence[0, _SLIPS != 0] -= _SLIP_COSTS[1]
        chosen = np.arange(len(events)), np.array(best_path(evidence, costs)[0])

        nearby = np.convolve(evidence[chosen], np.ones(_NEIGHBOURS) / _NEIGHBOURS)[_NEIGHBOURS // 2 :][: len(events)]
        doubtful = (nearby < _LEAST_EVIDENCE) | ~inside[chosen] | (np.diff(chosen[1], prepend=chosen[1][0]) != 0)
        moved = (
            replace(events[source], pitch=note.pitch, start=note.start, length=note.length, starts_line=False)
            for note, source in zip(events, sources[chosen], strict=True)
        )
        lines = find_lines(record.with_events(moved)).lines()
        doubts = np.add.reduceat(doubtful, np.cumsum([0] + [len(line) for line in lines[:-1]]))
        return record.with_events(
            event
            for line, doubt in zip(lines, doubts, strict=True)
            for event in (without_words(line) if doubt else line)
        )


def without_words(events: Iterable[Event]) -> list[Event]:
    return [Event(event.pitch, event.start, event.length, starts_line=event.starts_line) for event in events]


def _association(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    """Pointwise mutual information, floored because karaoke files break every rule at times."""
    expected = counts.sum(axis=0) * counts.sum(axis=1, keepdims=True) / counts.sum()
    return np.log(0.05 + 0.95 * counts / expected)


def _syllable_kinds(events: Sequence[Event]) -> Ints:
    def kind(event: Event, starts_word: bool) -> int:
        if not event.text:
            return _HELD
        if starts_word and event.ends_word:
            return 0 if event.text.lower() in SMALL_WORDS else 1 if is_weak_word(event.text) else 2
        return 3 + 2 * ("0" in event.reading) + event.ends_word

    return np.array([kind(event, not at or events[at - 1].ends_word) for at, event in enumerate(events)])


def _note_kinds(record: Record) -> tuple[Ints, Ints]:
    """Each note's kind, by its weight in the bar and the gap after it, and the size of the gap before it."""
    starts = [event.start for event in record.events]
    gaps = np.digitize(np.diff(starts) / np.median(np.diff(starts)), _GAP_RATIOS)
    weights = np.array(metrical_weights(starts, record.meter or METERS[0]))
    return np.append(gaps, _GAPS - 1) * _WEIGHTS + weights, np.append(_GAPS - 1, gaps)
