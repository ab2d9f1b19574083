"""The form of a song: each line's bars, its register, and the earlier line that it repeats or answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from tunesmith.composing.brief import kinship
from tunesmith.composing.frame import Frame
from tunesmith.composing.timing import bars_needed
from tunesmith.words import Language, Lyrics, SectionKind, Syllable

_LIFTS: dict[SectionKind, float] = {
    "verse": -2,
    "prechorus": 0.5,
    "chorus": 2.5,
    "bridge": 1.5,
    "intro": -2,
    "outro": -1,
}
_LONGEST_STANZA, _USUAL_STANZA = 10, 4
_CONTRAST_LIFT = 3.5
_FULL_RANGE = 19
# For each line of four, the line of those four that it answers.
_PATTERNS = (
    (None, None, 0, 1),
    (None, None, 0, None),
    (None, 0, None, 1),
    (None, 0, None, 2),
    (None, 0, 0, None),
)
_ANSWERED_TUNE = {"en": 0.7, "zh": 0.7, "yue": 0.4}
# Cantonese tones decide the tune, so new words can keep only part of an old one.
_REUSED_TUNE = {"en": 1.0, "zh": 1.0, "yue": 0.45}


@dataclass
class LinePlan:
    """One line. Lines are named by their index in the song.

    Attributes:
        syllables: Its words.
        kind: Its section's kind.
        place: How many lines of its stanza come before and after it.
        lift: Semitones by which its stanza lies above the middle of the range.
        bars: From its main downbeat to the next line's.
        repeats: The line whose notes it sings unchanged.
        answers: The line that it takes after.
        kinship: How much of that line's rhythm and tune it keeps, as in `Answer`.
        closes: Whether it ends on a long tonic.
        leads_to: The lines whose notes follow its own, here or where it is repeated.
    """

    syllables: Sequence[Syllable]
    kind: SectionKind
    place: tuple[int, int]
    lift: float
    bars: int
    repeats: int | None = None
    answers: int | None = None
    kinship: tuple[int, int] = (1, 1)
    closes: bool = False
    leads_to: set[int] = field(default_factory=set)


def plan_song(lyrics: Lyrics, frame: Frame, rng: np.random.Generator) -> list[LinePlan]:
    plans: list[LinePlan] = []
    first_stanzas: dict[tuple[SectionKind, bool], range] = {}
    sung: dict[object, int] = {}
    stanzas = list(_stanzas(lyrics))
    for kind, contrasts, lines in stanzas:
        indexes = range(len(plans), len(plans) + len(lines))
        lift = _LIFTS[kind] + _CONTRAST_LIFT * contrasts
        plans += [
            LinePlan(line, kind, (at, len(lines) - at - 1), lift, bars_needed(line, frame))
            for at, line in enumerate(lines)
        ]
        plans[-1].closes = kind == "chorus" or (kind, contrasts) == stanzas[-1][:2]
        first = first_stanzas.setdefault((kind, contrasts), indexes)
        if first is indexes:
            _shape_new_stanza(plans, indexes, lyrics.language, rng)
        else:
            _follow_stanza(plans, indexes, first, lyrics.language)
        _find_repeats(plans, indexes, sung)

    originals = [index if plan.repeats is None else plan.repeats for index, plan in enumerate(plans)]
    for original, following in pairwise(originals):
        plans[original].leads_to.add(following)
    middle = sum(plan.lift for plan in plans) / len(plans)
    for plan in plans:
        plan.lift = (plan.lift - middle) * min(1, (frame.range.high - frame.range.low) / _FULL_RANGE)
    return plans


def _stanzas(lyrics: Lyrics) -> Iterator[tuple[SectionKind, bool, list[Sequence[Syllable]]]]:
    """Each stanza, with whether it contrasts: a long unbroken section is sung as stanzas in the form AABA."""
    for section in lyrics.sections:
        lines: list[Sequence[Syllable]] = [line.syllables for line in section.lines]
        starts = range(0, len(lines) - 1, _USUAL_STANZA) if len(lines) > _LONGEST_STANZA else [0]
        for number, (start, end) in enumerate(pairwise([*starts, len(lines)])):
            yield section.kind, number % 4 == 2, lines[start:end]


def _shape_new_stanza(plans: list[LinePlan], indexes: range, language: Language, rng: np.random.Generator) -> None:
    """In each four lines, pair those that are most alike in length."""
    for start in indexes[::_USUAL_STANZA]:
        lines = plans[start : min(start + _USUAL_STANZA, indexes.stop)]
        mismatches = [
            sum(
                0.12 if other is None else 1 - _likeness(line, lines[other])
                for line, other in zip(lines, pattern, strict=False)
            )
            for pattern in _PATTERNS
        ]
        pattern = _PATTERNS[int(np.argmin(mismatches + rng.uniform(0, 0.2, len(_PATTERNS))))]
        for at, other in enumerate(pattern[: len(lines)]):
            if other is not None and _likeness(lines[at], lines[other]) > 0.65:
                _answer(plans, start + at, start + other, _ANSWERED_TUNE[language])
            elif start > indexes.start and at < 2:
                _answer(plans, start + at, indexes.start + at, _REUSED_TUNE[language])


def _follow_stanza(plans: list[LinePlan], indexes: range, first: range, language: Language) -> None:
    for at, index in enumerate(indexes):
        _answer(
            plans,
            index,
            first[-1] if index == indexes[-1] else first[at % len(first)],
            _REUSED_TUNE[language],
        )


def _find_repeats(plans: list[LinePlan], indexes: range, sung: dict[object, int]) -> None:
    """Give the same words the same notes in a later stanza of the same kind, and a like tune anywhere else."""
    for index in indexes:
        plan = plans[index]
        words = tuple((syllable.reading, syllable.ends_word) for syllable in plan.syllables)
        earlier = sung.setdefault((plan.kind, plan.place[0], plan.closes, words), index)
        if earlier != index:
            plan.repeats, plan.bars = earlier, plans[earlier].bars
        elif (earlier := sung.setdefault(words, index)) != index:
            _answer(plans, index, earlier, 0.7 if earlier in indexes else 1.0)


def _answer(plans: list[LinePlan], index: int, earlier: int, tune: float) -> None:
    plan, model = plans[index], plans[earlier]
    likeness = _likeness(plan, model)
    if likeness > 0.5:
        plan.answers = earlier if model.repeats is None else model.repeats
        plan.kinship = kinship(likeness, likeness * tune)
        plan.bars = max(plan.bars, model.bars)


def _likeness(line: LinePlan, other: LinePlan) -> float:
    return min(len(line.syllables), len(other.syllables)) / max(len(line.syllables), len(other.syllables))
