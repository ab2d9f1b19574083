"""Turning a corpus record into the rows that the composer learns from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tunesmith.composing import moment
from tunesmith.composing.brief import NEW, Answer, Brief, Idiom, Setting, Vocabulary, kinship, syllable_rows, word_of
from tunesmith.composing.columns import LONGEST, MIDDLE, PITCHES, WORDS, Rows
from tunesmith.composing.phrase import Tone, main_downbeat
from tunesmith.corpus.record import Event, Record
from tunesmith.corpus.songs import syllable_of
from tunesmith.words import Language

IDIOMS: dict[str, Idiom] = {"yu-canales": "karaoke", "openewld": "standard", "openhymnal": "hymn"}
_LINES_A_BLOCK = 4


class Example(NamedTuple):
    """A song's rows, and for each row and branch whether the source knows that choice."""

    record: Record
    rows: NDArray[np.int16]
    known: NDArray[np.bool_]


class _Line(NamedTuple):
    events: Sequence[Event]
    downbeat: int
    tones: list[Tone]


def build_vocabulary(records: Iterable[Record]) -> dict[str, int]:
    """The syllables that most songs use, in equal parts for the three languages. 0 stands for all the others."""
    songs = {(record.song, record.language): record for record in records}
    counts: dict[Language, Counter[str]] = {"en": Counter(), "zh": Counter(), "yue": Counter()}
    for record in songs.values():
        syllables = filter(None, (syllable_of(event, record.language) for event in record.events))
        counts[record.language].update(sorted({word_of(syllable) for syllable in syllables}))
    words = [word for count in counts.values() for word, _ in count.most_common((WORDS - 1) // len(counts))]
    return {word: index for index, word in enumerate(dict.fromkeys(words), 1)}


def make_example(record: Record, vocabulary: Vocabulary, repeats_of: Record | None = None) -> Example:
    """The song without its written-out repeats, which the composer copies and has no need to learn.

    `repeats_of` is the same tune with other words, whose repeats are left out instead.
    """
    pitches = pitches_above_do(record)
    idiom = IDIOMS.get(record.source, "pop")
    centre = int(np.median(pitches))
    setting = Setting(
        record.language,
        record.mode or "major",
        record.meter,
        record.tempo,
        centre,
        idiom,
        record.completeness,
    )
    lines = _lines(record, pitches, setting.bar)
    answers = _answers(lines, timed=record.has_rhythm)
    repeats = _repeats((repeats_of or record).lines(), answers)
    rows, known = [], []
    before = np.array([lines[0].downbeat - setting.bar, 0, 0, moment.NO_PITCH, 0, 0])
    for index, brief in enumerate(_briefs(record, setting, lines, answers)):
        before[0] -= lines[index].downbeat
        line_rows, before = moment.note_rows(syllable_rows(setting, brief, vocabulary), lines[index].tones, before)
        before[0] += lines[index].downbeat
        if not repeats[index]:
            rows.append(line_rows.clipped().astype(np.int16))
            known.append(_known(record, line_rows))
    return Example(record, np.concatenate(rows), np.concatenate(known))


def pitches_above_do(record: Record) -> NDArray[np.int64]:
    first = record.events[0].do or 0
    # A modulation moves do by the shorter way, so that a tune sung a step higher keeps its degrees.
    pitches = np.array([event.pitch - first - ((event.do or 0) - first + 6) % 12 + 6 for event in record.events])
    return np.clip(pitches - (int(np.median(pitches)) - MIDDLE) // 12 * 12, 0, PITCHES - 1)


def _lines(record: Record, pitches: NDArray[np.int64], bar: int) -> list[_Line]:
    remaining = iter(pitches.tolist())
    lines = []
    for events in record.lines():
        downbeat = main_downbeat(events[0].start, bar)
        owners = np.cumsum([not event.held or not index for index, event in enumerate(events)]) - 1
        tones = [
            Tone(e.start - downbeat, e.length, next(remaining), owner)
            for e, owner in zip(events, owners.tolist(), strict=True)
        ]
        lines.append(_Line(events, downbeat, tones))
    return lines


def _answers(lines: Sequence[_Line], *, timed: bool) -> list[Answer]:
    """For each line, the earlier one that it is most like."""
    rhythms = [{tone.start if timed else tone.syllable for tone in line.tones} for line in lines]
    tunes = [{(tone.start if timed else tone.syllable, tone.pitch) for tone in line.tones} for line in lines]
    answers = [NEW]
    for index in range(1, len(lines)):
        _, earlier, rhythm, tune = max(
            (rhythm + 2 * tune, earlier, rhythm, tune)
            for earlier in range(index)
            for rhythm in [
                timed * len(rhythms[index] & rhythms[earlier]) / max(len(rhythms[index]), len(rhythms[earlier]))
            ]
            for tune in [len(tunes[index] & tunes[earlier]) / max(len(tunes[index]), len(tunes[earlier]))]
        )
        levels = kinship(rhythm, tune)
        answers.append(
            Answer(lines[earlier].tones, *levels) if levels[0] > 2 or levels[1] > 2 or min(levels) > 1 else NEW
        )
    return answers


def _repeats(lines: Sequence[Sequence[Event]], answers: Sequence[Answer]) -> list[bool]:
    """Whether each line is in a run of two or more that return with the same words and tune."""
    seen = set()
    again = []
    for line, answer in zip(lines, answers, strict=True):
        words = tuple(event.text.lower() or event.pitch for event in line if not event.held)
        again.append(words in seen and answer.tune > 2)
        seen.add(words)
    return [
        now and (before or after)
        for before, now, after in zip([False, *again], again, [*again[1:], False], strict=False)
    ]


def _briefs(record: Record, setting: Setting, lines: Sequence[_Line], answers: Sequence[Answer]) -> Iterable[Brief]:
    starts = [index for index, line in enumerate(lines) if any(event.starts_section for event in line.events)]
    blocks = sorted({0, len(lines), *(starts or range(0, len(lines), _LINES_A_BLOCK))})
    for first, end in pairwise(blocks):
        lift = float(np.mean([tone.pitch for line in lines[first:end] for tone in line.tones])) - setting.centre
        for index in range(first, end):
            line = lines[index]
            following = lines[index + 1].downbeat if index + 1 < len(lines) else None
            yield Brief(
                [
                    syllable_of(event, record.language)
                    for at, event in enumerate(line.events)
                    if not (event.held and at)
                ],
                bars=(following - line.downbeat) // setting.bar if record.meter and following is not None else None,
                section=line.events[-1].section,
                place=(index - first, end - index - 1) if starts else None,
                lift=lift,
                goal=line.tones[-1].pitch % 12,
                answer=answers[index],
            )


def _known(record: Record, rows: Rows) -> NDArray[np.bool_]:
    timed = np.full(len(rows.matrix), record.meter is not None)
    length = timed & (rows["duration"] <= LONGEST)
    if not record.has_lengths:
        length &= rows["syllables_left"] > 1
    return np.stack([timed, length, np.ones_like(timed), np.full_like(timed, record.has_melisma)], axis=1)
