"""The form of a song: each line's bars, its register, and the earlier line that it repeats or answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, islice, pairwise

import numpy as np

from tunesmith.chords import Changes, Chord
from tunesmith.composing.brief import kinship
from tunesmith.composing.frame import Frame
from tunesmith.composing.phrase import Phrase, Tune
from tunesmith.composing.phrasing import Need, allot_bars
from tunesmith.composing.rhyme import rhyme
from tunesmith.composing.timing import EIGHTH, bars_needed, natural_bars
from tunesmith.progression import spread, timed
from tunesmith.words import Language, LyricLine, Lyrics, SectionKind, Syllable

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
_RHYME = 0.25
_MANDARIN_ENTRIES = (-2, -2, -1, 0, 0, 3, 3)  # in eighths
# For each line of four, the line of those four that it answers.
_PATTERNS = (
    (None, None, 0, 1),
    (None, None, 0, None),
    (None, 0, None, 1),
    (None, 0, None, 2),
)
# A line that is asked for again may echo another, but not so closely that it comes back the same.
_LOOSE_KINSHIP = (3, 2)
_ANSWERED_TUNE = {"en": 1.0, "zh": 0.9, "yue": 0.85}
# Cantonese tones decide the tune, so new words can keep only part of an old one.
_REUSED_TUNE = {"en": 1.0, "zh": 1.0, "yue": 0.85}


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
        follows: The line in its place in the first stanza of its kind.
        comes_after: The lines just before it, here or where it is repeated.
        leads_to: The lines just after it, likewise.
        chords: What its melody must fit. Empty where the melody comes first.
        has_chord_line: Whether the lyrics give those chords.
        kept: Its music, if that is not to be written again.
        refits: The tune that it had before its words changed.
        unlike: Tunes that it must not come back to.
        enters_by: The latest that it may start, from its downbeat, which the line before must leave room for.
        pickup: Whether it must start before its downbeat, or must not.
    """

    syllables: Sequence[Syllable]
    kind: SectionKind
    place: tuple[int, int]
    lift: float
    bars: int = 0
    repeats: int | None = None
    answers: int | None = None
    kinship: tuple[int, int] = (1, 1)
    closes: bool = False
    follows: int | None = None
    comes_after: set[int] = field(default_factory=set)
    leads_to: set[int] = field(default_factory=set)
    chords: Changes = ()
    has_chord_line: bool = False
    kept: Phrase | None = None
    refits: Tune = ()
    unlike: tuple[Tune, ...] = ()
    enters_by: int | None = None
    pickup: bool | None = None

    @property
    def is_open(self) -> bool:
        return self.repeats is None and self.kept is None

    def afresh(self, tune: Tune) -> "LinePlan":
        """The plan for another try, which must differ from `tune`."""
        return replace(self, kept=None, unlike=(*self.unlike, tune), kinship=min(self.kinship, _LOOSE_KINSHIP))


def settled_tune(plan: LinePlan, earlier: Sequence[Tune]) -> Tune | None:
    """The notes of a line that needs no writing."""
    return earlier[plan.repeats] if plan.repeats is not None else plan.kept.tones if plan.kept else None


def words_key(syllables: Sequence[Syllable]) -> tuple[tuple[str, bool], ...]:
    """The same for lines that sound the same."""
    return tuple((syllable.reading, syllable.ends_word) for syllable in syllables)


def link_neighbours(plans: Sequence[LinePlan]) -> None:
    for plan in plans:
        plan.comes_after, plan.leads_to = set(), set()
    for before, after in pairwise(range(len(plans))):
        plans[before if (original := plans[before].repeats) is None else original].leads_to.add(after)
        plans[after if (original := plans[after].repeats) is None else original].comes_after.add(before)


def plan_song(lyrics: Lyrics, frame: Frame, rng: np.random.Generator) -> list[LinePlan]:
    plans: list[LinePlan] = []
    first_stanzas: dict[tuple[SectionKind, bool], range] = {}
    sung: dict[object, int] = {}
    stanzas = list(_stanzas(lyrics))
    for kind, contrasts, lines in stanzas:
        indexes = range(len(plans), len(plans) + len(lines))
        lift = _LIFTS[kind] + _CONTRAST_LIFT * contrasts
        plans += [
            LinePlan(
                line.syllables,
                kind,
                (at, len(lines) - at - 1),
                lift,
                has_chord_line=bool(line.chords),
            )
            for at, line in enumerate(lines)
        ]
        plans[-1].closes = kind == "chorus" or (kind, contrasts) == stanzas[-1][:2]
        first = first_stanzas.setdefault((kind, contrasts), indexes)
        if first is indexes:
            _shape_new_stanza(plans, indexes, lyrics.language, rng)
            enters_by = _entry(lyrics.language, rng)
        else:
            _follow_stanza(plans, indexes, first, lyrics.language)
            enters_by = plans[first.start].enters_by
        for plan in plans[indexes.start :]:
            plan.enters_by = enters_by
        _find_repeats(plans, indexes, sung)
        _give_bars(plans, indexes, lines, lyrics.language, frame)
        _place_chords(plans, indexes, lines, frame)

    link_neighbours(plans)
    middle = sum(plan.lift for plan in plans) / len(plans)
    for plan in plans:
        plan.lift = (plan.lift - middle) * min(1, (frame.range.high - frame.range.low) / _FULL_RANGE)
    return plans


def _entry(language: Language, rng: np.random.Generator) -> int | None:
    """Mandarin lines often fill one bar. Left alone, each would run late and leave the next no pickup."""
    if language != "zh":
        return None
    return EIGHTH * _MANDARIN_ENTRIES[rng.integers(len(_MANDARIN_ENTRIES))]


def _give_bars(
    plans: list[LinePlan], indexes: range, lines: Sequence[LyricLine], language: Language, frame: Frame
) -> None:
    """Lines that answer each other within the stanza count as equally long, so that they tend to get the same bars."""
    partners = {plan.answers: plan for plan in plans[indexes.start :] if plan.answers in indexes}
    needs = []
    for index, line in zip(indexes, lines, strict=True):
        plan = plans[index]
        model = plan.answers if plan.repeats is None else plan.repeats
        partner = plans[model] if model is not None and model in indexes else partners.get(index, plan)
        natural = natural_bars(max(len(plan.syllables), len(partner.syllables)), language, frame, closes=plan.closes)
        least = max(bars_needed(plan.syllables, frame, closes=plan.closes), -(-len(line.chords) // 2))
        bars = None if model is None or model in indexes else plans[model].bars
        needs.append(Need(least, natural, bars, fixed=plan.repeats is not None and least <= (bars or 0)))
    for index, bars in zip(indexes, allot_bars(needs), strict=True):
        plans[index].bars = bars


def _place_chords(plans: list[LinePlan], indexes: range, lines: Sequence[LyricLine], frame: Frame) -> None:
    """A line has the chords written over it, or its first verse's, or the one still ringing, or the progression's."""
    loop = cycle(frame.chords)
    for index, line in zip(indexes, lines, strict=True):
        plan = plans[index]
        model = next((plans[other] for other in (plan.repeats, plan.follows) if other is not None), None)
        bars = tuple(islice(loop, plan.bars))
        if line.chords:
            bars = spread([Chord.parse(symbol) for symbol in line.chords], plan.bars)
        elif model and model.has_chord_line:
            bars = spread([chord for _, chord in model.chords][: 2 * plan.bars], plan.bars)
        elif index > indexes.start and not frame.chords:
            bars = tuple((chord,) for _, chord in plans[index - 1].chords[-1:])
        plan.chords = timed(bars, frame.meter)
        if plan.repeats is not None and plan.chords != plans[plan.repeats].chords:
            plan.answers, plan.repeats, plan.kinship = plan.repeats, None, kinship(1, 1)


def _stanzas(lyrics: Lyrics) -> Iterator[tuple[SectionKind, bool, Sequence[LyricLine]]]:
    """Each stanza, with whether it contrasts: a long unbroken section is sung as stanzas in the form AABA."""
    for section in lyrics.sections:
        lines = section.lines
        starts = range(0, len(lines) - 1, _USUAL_STANZA) if len(lines) > _LONGEST_STANZA else [0]
        for number, (start, end) in enumerate(pairwise([*starts, len(lines)])):
            yield section.kind, number % 4 == 2, lines[start:end]


def _shape_new_stanza(plans: list[LinePlan], indexes: range, language: Language, rng: np.random.Generator) -> None:
    """In each four lines, pair those that rhyme and are alike in length."""
    for start in indexes[::_USUAL_STANZA]:
        lines = plans[start : min(start + _USUAL_STANZA, indexes.stop)]
        mismatches = [
            sum(
                0.12
                if other is None
                else 1 - _likeness(line, lines[other]) - _RHYME * rhyme(line.syllables, lines[other].syllables)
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
        plans[index].follows = model = first[-1] if index == indexes[-1] else first[at % len(first)]
        _answer(plans, index, model, _REUSED_TUNE[language])


def _find_repeats(plans: list[LinePlan], indexes: range, sung: dict[object, int]) -> None:
    """Give the same words the same notes in a later stanza of the same kind, and a like tune anywhere else."""
    for index in indexes:
        plan = plans[index]
        words = words_key(plan.syllables)
        earlier = sung.setdefault((plan.kind, plan.place[0], plan.closes, words), index)
        if earlier != index:
            plan.repeats = earlier
        elif (earlier := sung.setdefault(words, index)) != index:
            _answer(plans, index, earlier, 0.7 if earlier in indexes else 1.0)


def _answer(plans: list[LinePlan], index: int, earlier: int, tune: float) -> None:
    plan, model = plans[index], plans[earlier]
    likeness = _likeness(plan, model)
    if likeness > 0.5:
        plan.answers = earlier if model.repeats is None else model.repeats
        plan.kinship = kinship(likeness, likeness * tune)


def _likeness(line: LinePlan, other: LinePlan) -> float:
    return min(len(line.syllables), len(other.syllables)) / max(len(line.syllables), len(other.syllables))
