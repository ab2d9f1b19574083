"""Showing how a lyric will be read."""

from collections.abc import Iterator
from typing import Any
from unicodedata import east_asian_width

from tunesmith.words import LANGUAGE_NAMES, LyricLine, Lyrics, Syllable

_STRESS_MARKS = {0: ".", 1: "/", 2: "\\"}
_LEGEND = "Under English syllables: / stressed, \\ lightly stressed, . unstressed"


def as_json(lyrics: Lyrics) -> dict[str, Any]:
    """The language and the sections, with one object a syllable."""
    return {
        "language": lyrics.language,
        "sections": [
            {
                "label": section.label,
                "lines": [
                    [{"text": syllable.text, "reading": syllable.reading} for syllable in line.syllables]
                    for line in section.lines
                ],
            }
            for section in lyrics.sections
        ],
    }


def as_table(lyrics: Lyrics) -> str:
    """Each line with its syllable count, above its stresses or tones. The notices are left to the caller."""
    syllables = list(lyrics.syllables())
    count = f"{len(syllables):,} syllable{'s' * (len(syllables) != 1)}"
    rows = [lyrics.title] if lyrics.title else []
    rows.append(f"{LANGUAGE_NAMES[lyrics.language]}, {count}")
    if any(syllable.language == "en" for syllable in syllables):
        rows.append(_LEGEND)
    for section in lyrics.sections:
        rows += ["", f"[{section.label}]"]
        rows += [row.rstrip() for line in section.lines for row in _line_rows(line)]
    return "\n".join(rows)


def _line_rows(line: LyricLine) -> Iterator[str]:
    above, below = zip(*map(_column, line.syllables), strict=True)
    if line.chords:
        yield f"     {'  '.join(line.chords)}"
    yield f"{len(line.syllables):3}  {''.join(above)}"
    yield f"     {''.join(below)}"


def _column(syllable: Syllable) -> tuple[str, str]:
    if syllable.language == "en":
        above, mark = syllable.printed + (" " if syllable.ends_word else "-"), _STRESS_MARKS[syllable.accent]
    else:
        above, mark = syllable.printed + " ", syllable.reading + " "
    below = " " * _width(syllable.opening) + mark
    width = max(_width(above), len(below))
    return above + " " * (width - _width(above)), below.ljust(width)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
