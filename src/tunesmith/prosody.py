"""What it means for a tune to fit its words. The corpus, the composer and the metrics share these terms."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import Protocol

from tunesmith.theory import Meter
from tunesmith.twelfths import STEPS, bar_steps, beat_steps
from tunesmith.words import Language, Syllable

_EIGHTH = STEPS // 2

TONE_HEIGHTS: dict[Language, dict[int, int]] = {
    "en": {},
    "zh": {1: 3, 2: 2, 3: 1, 4: 3},
    "yue": {1: 5, 2: 5, 3: 3, 4: 1, 5: 3, 6: 2},
}
"""How high each tone sounds. Mandarin's neutral tone has no height of its own."""

SMALL_WORDS = frozenset("a an the of to and in at for with from as".split())
"""Words that sound wrong on a stronger beat than the word that follows them."""

_WEAK_WORDS = SMALL_WORDS | frozenset(
    """am are be but by can could had has have he her him his i i'd i'll i'm i've if is it it's its me my
    nor on or our shall she should so than that their them they thy us was we were will would you you're
    your""".split()
)


def is_weak_word(text: str) -> bool:
    """Whether this is an English function word that speech leaves unstressed."""
    return text.lower() in _WEAK_WORDS


def is_weak(syllable: Syllable, previous: Syllable | None) -> bool:
    """Whether the syllable is the whole of such a word."""
    return syllable.ends_word and (previous is None or previous.ends_word) and is_weak_word(syllable.text)


def is_particle(syllable: Syllable) -> bool:
    """Whether it has Mandarin's neutral tone."""
    return syllable.language == "zh" and syllable.accent == 5


def metrical_weights(starts: Sequence[int], meter: Meter) -> list[int]:
    """For onsets in twelfths of a quarter: 4 on a bar line, 3 on the half bar, 2 on a beat, 1 on an eighth, else 0.

    A syllable that comes up to an eighth early, and is still sounding on the stronger place, takes that place's.
    """
    weights = _weights_by_place(meter)
    bar = len(weights) // 2
    return [
        max(weights[start % bar : start % bar + min(_EIGHTH + 1, max(1, following - start))])
        for start, following in zip(starts, [*starts[1:], starts[-1] + bar], strict=True)
    ]


@cache
def _weights_by_place(meter: Meter) -> list[int]:
    bar, beat = bar_steps(meter), beat_steps(meter)
    spans = {4: bar, 3: bar // 2 if bar == 4 * beat else bar, 2: beat, 1: _EIGHTH}
    return [max((weight for weight, span in spans.items() if place % span == 0), default=0) for place in range(2 * bar)]


class Spoken(Protocol):
    """A syllable, of a lyric or of the corpus."""

    @property
    def text(self) -> str: ...
    @property
    def reading(self) -> str: ...
    @property
    def ends_word(self) -> bool: ...


def stress_steps(syllables: Sequence[Spoken]) -> list[int]:
    """For neighbours in an English word: 1 if only the second is stressed, -1 if only the first, else 0."""
    return [
        ("0" in one.reading) - ("0" in other.reading) if one.reading.isupper() and not one.ends_word else 0
        for one, other in pairwise(syllables)
    ]


def small_word_steps(syllables: Sequence[Spoken]) -> list[int]:
    """For each pair of neighbours: 1 where a small word leads to a word that is not one, else 0."""
    starts_word = [True, *(syllable.ends_word for syllable in syllables)]
    small = [starts_word[at] and s.ends_word and s.text.lower() in SMALL_WORDS for at, s in enumerate(syllables)]
    return [int(one and not other) for one, other in pairwise(small)]


def tone_steps(syllables: Sequence[Spoken], language: Language) -> list[int]:
    """For each pair of neighbours: 1 where the tone rises, -1 where it falls, else 0."""
    table = {str(tone): height for tone, height in TONE_HEIGHTS[language].items()}
    heights = [table.get(s.reading[-1:]) if s.reading.islower() else None for s in syllables]
    return [(other > one) - (other < one) if one and other else 0 for one, other in pairwise(heights)]


def share_agreeing(counts: Iterable[tuple[int, int]]) -> float | None:
    """The share of steps that agree, over several results of `agreement`. None where no step counts."""
    agreeing, against = (sum(side) for side in zip((0, 0), *counts, strict=True))
    return agreeing / (agreeing + against) if agreeing + against else None


def agreement(wanted: Iterable[int], values: Iterable[int]) -> tuple[int, int]:
    """How many steps between neighbouring `values` go in the `wanted` direction, and how many against it."""
    products = [direction * (after - value) for direction, (value, after) in zip(wanted, pairwise(values), strict=True)]
    return sum(product > 0 for product in products), sum(product < 0 for product in products)
