"""Turn the section labels on a score's bars into the notes on which the singer starts each section."""

import math
import re
from bisect import bisect_left
from collections.abc import Sequence

from tunesmith.formats.score import Bar, ScoreNote
from tunesmith.words import SectionKind

_KINDS: dict[SectionKind, str] = {
    "prechorus": r"pre-?chorus",
    "chorus": r"chorus|refrain",
    "verse": r"\bverse|strophe",
    "bridge": r"bridge",
    "intro": r"intro",
    "outro": r"outro|coda|fadeout",
}

# What speaks for a place, in doublings of the wait before it.
_PHRASE_MARK = 6
_CAPITAL = 2
_PUNCTUATION = 0.5
_SYLLABLE_ACROSS_THE_BAR_LINE = -0.2

_LONGEST_WAIT = 8
_LONGEST_PICKUP = 6
_MOST_SYLLABLES_ACROSS = 12


def section_kind(label: str) -> SectionKind | None:
    return next((kind for kind, names in _KINDS.items() if re.search(names, label, re.IGNORECASE)), None)


def section_starts(bars: Sequence[Bar], notes: Sequence[ScoreNote]) -> dict[int, Bar]:
    """The index of each section's first note, with the bar that carries its label.

    A pickup goes with the section that it leads into, and a line that runs over the bar line stays with the
    section that it ends. A section in which nothing else is sung is left out.
    """
    syllables = [index for index, note in enumerate(notes) if note.lyric]
    onsets = [notes[index].start for index in syllables]
    strengths = _strengths(notes)
    starts: dict[int, Bar] = {}
    end = len(syllables)
    for bar in reversed([bar for bar in bars if bar.label]):
        on_line = min(bisect_left(onsets, bar.start), end)
        earliest = max(bisect_left(onsets, bar.start - _LONGEST_PICKUP), on_line - _MOST_SYLLABLES_ACROSS)
        latest = min(bisect_left(onsets, bar.start + _LONGEST_PICKUP), on_line + _MOST_SYLLABLES_ACROSS, end)
        places = range(min(earliest, on_line), latest + 1)
        scores = [strengths[i] + _SYLLABLE_ACROSS_THE_BAR_LINE * abs(i - on_line) for i in places]
        best = places[scores.index(max(scores))]
        if best < end and on_line < end:
            starts[syllables[best]], end = bar, best
    return starts


def _strengths(notes: Sequence[ScoreNote]) -> list[float]:
    """How clearly a phrase starts at each syllable, and after the last."""
    clearest = math.log2(_LONGEST_WAIT) + _CAPITAL + _PUNCTUATION + _PHRASE_MARK * notes[0].starts_phrase
    strengths = []
    sung = None
    for index, note in enumerate(notes):
        if not note.lyric:
            continue
        if sung is None:
            strengths.append(clearest)
        elif not sung.ends_word:
            strengths.append(-math.inf)
        else:
            before = notes[index - 1]
            wait = float(before.length + 2 * (note.start - before.end))
            first_word = re.split(r"\W", note.lyric.text)[0]
            strengths.append(
                math.log2(min(wait, _LONGEST_WAIT))
                + _PHRASE_MARK * note.starts_phrase
                + _CAPITAL * (first_word.istitle() and first_word != "I")
                + _PUNCTUATION * (sung.text[-1] in ".,;:!?")
            )
        sung = note.lyric
    return [*strengths, clearest]
