"""Cutting a paragraph or an over-long line into lines that fit a breath."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tunesmith.words import LyricLine, Syllable

MAX_LINE_SYLLABLES = 24
_MAX_PARAGRAPH_LINE = 16
_SENTENCE_ENDS = frozenset(".!?;。！？；")
_OPENS_CLAUSE = re.compile("and|but|or|so|when|while|where|that|who|because|till|until|if|as|like")
_LEANS_FORWARD = re.compile("a|an|the|my|your|his|our|their|of|to|in|on|at|for|with|from|and|but|or|i")
_LEANS_BACK = frozenset("的地得了着著过過吗嗎呢吧啊呀们們嘅咗")


def singable_lines(syllables: Sequence[Syllable], chords: tuple[str, ...], *, alone: bool) -> list[LyricLine]:
    """The writer's line as it is or, if too long, in even parts that share its chords.

    A line that is `alone` in its stanza may be a paragraph, so its punctuation cuts it sooner.
    """
    count = len(syllables)
    paragraph = alone and any(syllable.breath for syllable in syllables[:-1])
    if count <= (_MAX_PARAGRAPH_LINE if paragraph else MAX_LINE_SYLLABLES):
        return [LyricLine(tuple(syllables), chords)]
    lines = []
    for start, end in pairwise(_cheapest_cuts(syllables)):
        first, last = (round(len(chords) * edge / count) for edge in (start, end))
        held = len(chords) * start // count
        lines.append(LyricLine(tuple(syllables[start:end]), chords[first:last] or chords[held : held + 1]))
    return lines


def _cheapest_cuts(syllables: Sequence[Syllable]) -> list[int]:
    cut_costs = [*(_cut_cost(before, after) for before, after in pairwise(syllables)), 0]
    length_costs = [_length_cost(length) for length in range(MAX_LINE_SYLLABLES + 1)]
    costs, starts = [0.0], [0]
    for end, cut_cost in enumerate(cut_costs, 1):
        cost, start = min(
            (costs[start] + length_costs[end - start], start) for start in range(max(end - MAX_LINE_SYLLABLES, 0), end)
        )
        costs.append(cost + cut_cost)
        starts.append(start)
    cuts = [len(syllables)]
    while cuts[-1]:
        cuts.append(starts[cuts[-1]])
    return cuts[::-1]


def _length_cost(length: int) -> float:
    """Least at nine syllables, and steep below four and above twelve."""
    return 0.1 * (length - 9) ** 2 + 6 * max(4 - length, 0) + 0.5 * max(length - 12, 0) ** 2


def _cut_cost(before: Syllable, after: Syllable) -> int:
    if before.breath:
        return -5 if _SENTENCE_ENDS.isdisjoint(before.closing) else -8
    if not before.ends_word:
        return 200
    if _LEANS_FORWARD.fullmatch(before.text.lower()) or after.text in _LEANS_BACK:
        return 60
    # A capital is often all that is left of a line break.
    if after.text[0].isupper() and after.text != "I":
        return 8
    return 18 if _OPENS_CLAUSE.fullmatch(after.text.lower()) else 30
