"""Measures of one song's form and harmony. Each is None where the song lacks what it compares."""

from collections.abc import Sequence
from itertools import accumulate, groupby
from statistics import mean

import numpy as np

from tunesmith.composing.harmoniser import heard, slot_length
from tunesmith.corpus.record import Event, Record
from tunesmith.evaluation.songcraft.measures import Measures
from tunesmith.theory import Meter

Stanza = list[tuple[Event, ...]]

_NEAR_SYLLABLES = 2


def measure_form(record: Record, meter: Meter) -> Measures:
    lines = record.lines()
    numbers = accumulate(any(event.starts_section for event in line) for line in lines)
    stanzas = [
        [line for _, line in run] for _, run in groupby(zip(numbers, lines, strict=True), key=lambda pair: pair[0])
    ]
    heights = {kind: [e.pitch for e in record.events if e.section == kind] for kind in ("verse", "chorus")}
    return {
        "verse_kept": _verse_kept([stanza for stanza in stanzas if stanza[0][-1].section == "verse"]),
        "chorus_lifts": float(mean(heights["chorus"]) > mean(heights["verse"])) if all(heights.values()) else None,
        "chord_tones": _chord_tones(record, meter),
    }


def common_notes(one: Sequence[int], other: Sequence[int]) -> int:
    """The length of the longest common subsequence."""
    row = [0] * (len(other) + 1)
    for pitch in one:
        above, row = row, [0]
        for at, each in enumerate(other):
            row.append(above[at] + 1 if each == pitch else max(above[at + 1], row[-1]))
    return row[-1]


def _verse_kept(verses: Sequence[Stanza]) -> float | None:
    """The share of verse 1's pitches that verse 2 sings in order, over lines with other words of a like length."""
    pairs = [
        [[event.pitch for event in line] for line in pair]
        for pair in (zip(verses[0], verses[1], strict=False) if len(verses) > 1 else ())
        for first, second in [[[event.text.lower() for event in line if not event.held] for line in pair]]
        if first != second and abs(len(first) - len(second)) <= _NEAR_SYLLABLES
    ]
    return sum(common_notes(*pair) for pair in pairs) / sum(len(first) for first, _ in pairs) if pairs else None


def _chord_tones(record: Record, meter: Meter) -> float | None:
    """Of the time sung during strong beats under a chord, the share on that chord's notes."""
    slot, notes = slot_length(meter), np.array([(event.start, event.length, event.pitch) for event in record.events])
    strong = heard(notes, record.events[-1].start // slot + 2, meter)[:, 1]
    in_force = np.searchsorted([start for start, _ in record.chords], slot * np.arange(len(strong)), side="right") - 1
    under = [
        (time, chord) for time, at in zip(strong, in_force, strict=True) if at >= 0 and (chord := record.chords[at][1])
    ]
    total = sum(time.sum() for time, _ in under)
    return float(sum(time[list(chord.classes)].sum() for time, chord in under) / total) if total else None
