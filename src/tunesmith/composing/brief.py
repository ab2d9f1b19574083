"""What the network is told about a line before its first note. Training and composing both come through here."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, get_args

import numpy as np

from tunesmith.composing.columns import AHEAD, COLUMNS, MIDDLE, Rows
from tunesmith.composing.phrase import Tone
from tunesmith.prosody import SMALL_WORDS, is_weak
from tunesmith.theory import METERS, Meter, Mode
from tunesmith.twelfths import bar_steps
from tunesmith.words import Language, SectionKind, Syllable

Idiom = Literal["pop", "karaoke", "standard", "hymn"]
Vocabulary = Mapping[str, int]

_LINE_EDGE, _WORDLESS, _FIRST_SOUND = 0, 1, 2
_FIRST_TONE = {"zh": 5, "yue": 10}


class Setting(NamedTuple):
    """What holds for a whole song. `tempo` is in quarters a minute, and `centre` is the median pitch."""

    language: Language
    mode: Mode
    meter: Meter | None
    tempo: float | None
    centre: int
    idiom: Idiom = "pop"
    completeness: float = 1.0

    @property
    def bar(self) -> int:
        return bar_steps(self.meter or METERS[0])


class Answer(NamedTuple):
    """An earlier line, and how much of its rhythm and of its tune return: from 1 (little) to 4 (nearly all)."""

    tones: Sequence[Tone]
    rhythm: int
    tune: int


NEW = Answer((), 1, 1)


def kinship(rhythm: float, tune: float) -> tuple[int, int]:
    """An answer's two levels, from the shares of onsets and of whole notes that two lines have in common."""
    return 1 + sum(rhythm >= step for step in (0.55, 0.7, 0.9)), 1 + sum(tune >= step for step in (0.25, 0.5, 0.8))


class Brief(NamedTuple):
    """A line's words and its place in the plan. None means unknown.

    Attributes:
        syllables: None for each note of a wordless melody.
        bars: From this line's main downbeat to the next line's.
        section: The kind of section.
        place: How many lines of the section come before and after this one.
        lift: Semitones by which the section lies above the song's centre.
        goal: The degree of the line's last note.
        answer: The line that this one takes after.
    """

    syllables: Sequence[Syllable | None]
    bars: int | None = None
    section: SectionKind | None = None
    place: tuple[int, int] | None = None
    lift: float | None = None
    goal: int | None = None
    answer: Answer | None = None


def word_of(syllable: Syllable) -> str:
    """The syllable's entry in the vocabulary. Chinese goes by sound, which both scripts share."""
    return f"{syllable.language}:{syllable.text.lower() if syllable.language == 'en' else syllable.reading}"


def syllable_rows(setting: Setting, brief: Brief, vocabulary: Vocabulary) -> Rows:
    """A row for each syllable, with the columns that do not depend on the line's own notes."""
    rows = Rows(np.zeros((len(brief.syllables), len(COLUMNS)), np.int64))
    _describe_song(rows, setting)
    _describe_words(rows, brief.syllables, vocabulary)
    if brief.bars is not None:
        rows["bars"] = brief.bars + 1
    if brief.section:
        rows["section"] = get_args(SectionKind).index(brief.section) + 1
    if brief.place:
        rows["lines_done"], rows["lines_left"] = brief.place[0] + 1, brief.place[1] + 1
    if brief.lift is not None:
        rows["centre"], rows["lift"] = setting.centre - MIDDLE + 1, max(1, round(brief.lift) + 7)
    if brief.goal is not None:
        rows["goal"] = brief.goal + 1
    if brief.answer:
        _describe_answer(rows, setting, brief.answer)
    return rows


def _describe_song(rows: Rows, setting: Setting) -> None:
    rows["language"] = get_args(Language).index(setting.language)
    rows["idiom"] = get_args(Idiom).index(setting.idiom)
    rows["meter"] = METERS.index(setting.meter) + 1 if setting.meter else 0
    rows["mode"] = setting.mode == "minor"
    rows["whole"] = math.ceil((1 - setting.completeness) * 10 - 0.2)
    rows["tempo"] = max(1, round(5 * math.log2(setting.tempo / 48))) if setting.tempo else 0
    rows["bar"], rows["pitches"] = setting.bar, COLUMNS["pitch"]


def _describe_words(rows: Rows, syllables: Sequence[Syllable | None], vocabulary: Vocabulary) -> None:
    count = len(syllables)
    sounds = [_LINE_EDGE, *map(_sound, syllables, [None, *syllables]), *[_LINE_EDGE] * len(AHEAD)]
    rows["sound_before"], rows["sound"] = sounds[:count], sounds[1 : count + 1]
    for ahead in AHEAD:
        rows[f"sound_{ahead}"] = sounds[1 + ahead : 1 + ahead + count]
    rows["word"] = [vocabulary.get(word_of(syllable), 0) if syllable else 0 for syllable in syllables]
    breaths = [bool(syllable and syllable.breath) for syllable in syllables[:-1]]
    rows["breath"] = [2 * after or before for before, after in zip([False, *breaths], [*breaths, False], strict=True)]
    rows["syllables_done"] = np.arange(count)
    rows["syllables_left"] = count - np.arange(count)


def _sound(syllable: Syllable | None, previous: Syllable | None) -> int:
    """The syllable's weight or tone, and whether it ends its word."""
    if syllable is None:
        return _WORDLESS
    if syllable.language != "en":
        kind = _FIRST_TONE[syllable.language] + min(max(syllable.accent, 1), 6) - 1
        # Syllables that end in a stop are hard to hold.
        kind += 6 * (syllable.language == "yue" and syllable.reading[-2:-1] in ("p", "t", "k"))
    elif is_weak(syllable, previous):
        kind = 3 if syllable.text.lower() in SMALL_WORDS else 4
    else:
        kind = min(syllable.accent, 2)
    return _FIRST_SOUND + 2 * kind + syllable.ends_word


def _describe_answer(rows: Rows, setting: Setting, answer: Answer) -> None:
    rows["same_rhythm"], rows["same_tune"] = answer.rhythm * bool(setting.meter), answer.tune
    if not answer.tones:
        return
    starts, lengths, pitches, owners = np.array(answer.tones).T
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    count = len(rows.matrix)
    rows["syllables_more"] = max(1, count - len(firsts) + 6)
    gaps = np.diff(starts[firsts], append=starts[-1] + lengths[-1])
    moves = np.diff(pitches, prepend=pitches[0])
    notes = np.diff(firsts, append=len(starts))
    for alignment, skipped in (("head", 0), ("tail", len(firsts) - count)):
        syllables = np.clip(np.arange(count) + skipped, 0, len(firsts) - 1)
        tones = firsts[syllables]
        rows[f"{alignment}_pitch"], rows[f"{alignment}_notes"] = pitches[tones] + 1, notes[syllables]

        rows[f"{alignment}_pitch_shift"] = -pitches[tones] % COLUMNS["pitch"]
        rows[f"{alignment}_move_shift"] = -moves[tones]  # each note completes this from the pitch before it
        if setting.meter:
            rows[f"{alignment}_place"] = starts[tones] % setting.bar + 1
            rows[f"{alignment}_gap"], rows[f"{alignment}_length"] = gaps[syllables], lengths[tones]
