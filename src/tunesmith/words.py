"""Lyrics once they have been read: sections of lines of syllables."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal

from tunesmith.frozen import Frozen

Language = Literal["en", "zh", "yue"]
SectionKind = Literal["verse", "prechorus", "chorus", "bridge", "intro", "outro"]

LANGUAGE_NAMES: dict[Language, str] = {"en": "English", "zh": "Mandarin", "yue": "Cantonese"}


class Syllable(Frozen, frozen=True):
    """One sung syllable.

    Attributes:
        text: Its letters or character as the writer spelt them, without punctuation. Empty, like
            its reading, on a wordless note of an imported song.
        reading: ARPAbet with a stress digit (`M AO1 R`), or pinyin or jyutping with the tone as spoken.
        language: Its own language, which for an English word in a Chinese song is not the song's.
        ends_word: False where the next syllable belongs to the same word, in Chinese too.
        opening: Punctuation printed before it, such as a bracket.
        closing: Punctuation printed after it.
        breath: Whether the writer marked a pause after it, by punctuation or a space in Chinese.
    """

    text: str
    reading: str
    language: Language
    ends_word: bool = True
    opening: str = ""
    closing: str = ""
    breath: bool = False

    @property
    def accent(self) -> int:
        """The digit of the reading: English stress (0 none, 1 main, 2 secondary) or Chinese tone."""
        return next((int(symbol) for symbol in self.reading if symbol.isdecimal()), 0)

    @property
    def printed(self) -> str:
        return self.opening + self.text + self.closing


def word_spans(syllables: Sequence[Syllable]) -> list[range]:
    """Where each English word and each Chinese character lies."""
    ends = (
        at
        for at, (syllable, following) in enumerate(pairwise(syllables), 1)
        if syllable.ends_word or not syllable.language == following.language == "en"
    )
    return [range(*edges) for edges in pairwise([0, *ends, len(syllables)])]


class LyricLine(Frozen, frozen=True):
    """A line of words, with the chord symbols that the writer put over it."""

    syllables: tuple[Syllable, ...]
    chords: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """As it might be typed. Chinese has spaces only for breaths, and around English."""
        gaps = (
            " " * (one.ends_word and ("en" in (one.language, other.language) or (one.breath and not one.closing)))
            for one, other in pairwise(self.syllables)
        )
        return "".join(syllable.printed + gap for syllable, gap in zip(self.syllables, [*gaps, ""], strict=True))


class LyricSection(Frozen, frozen=True):
    """A stanza. `label` is what a score prints (`Verse 2`), and `kind` what the composer goes by."""

    label: str
    kind: SectionKind
    lines: tuple[LyricLine, ...]


class Lyrics(Frozen, frozen=True):
    """A whole lyric with its repeats written out. `notices` tell the writer what was assumed or not sung."""

    language: Language
    sections: tuple[LyricSection, ...]
    title: str = ""
    notices: tuple[str, ...] = ()

    def lines(self) -> Iterator[LyricLine]:
        return (line for section in self.sections for line in section.lines)

    def syllables(self) -> Iterator[Syllable]:
        return (syllable for line in self.lines() for syllable in line.syllables)
