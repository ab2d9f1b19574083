"""Pitches, keys, metres and ranges, and how people write them."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal, Self

from tunesmith.errors import TunesmithError
from tunesmith.frozen import Frozen

QUARTER = 480
"""Ticks in a quarter note: the unit of time in a `Song`."""

Mode = Literal["major", "minor"]
Mood = Literal["bright", "dark"]

SCALE = (0, 2, 4, 5, 7, 9, 11)
"""A key signature's notes, as semitones above do."""

_LINE_OF_FIFTHS = "FCGDAEB"
_NOTE = r"([a-g])[ -]?(#|♯|sharp|b|♭|flat)?"
_ALTERATIONS = {None: 0, "#": 1, "♯": 1, "sharp": 1, "b": -1, "♭": -1, "flat": -1}
_MAX_ACCIDENTALS = 7


def fifths_above_c(letter: str, accidental: str | None) -> int:
    return _LINE_OF_FIFTHS.index(letter.upper()) - 1 + 7 * _ALTERATIONS[accidental]


def letter_and_alteration(fifths: int) -> tuple[str, int]:
    alteration, index = divmod(fifths + 1, 7)
    return _LINE_OF_FIFTHS[index], alteration


def note_name(fifths: int) -> str:
    """`F#` for six fifths above C."""
    letter, alteration = letter_and_alteration(fifths)
    return letter + "#" * alteration + "b" * -alteration


class Key(Frozen, frozen=True):
    """A key, as its signature (sharps count up, flats down) and its mode."""

    fifths: int
    mode: Mode

    def __post_init__(self) -> None:
        if abs(self.fifths) > _MAX_ACCIDENTALS:
            raise TunesmithError(f"a key has at most {_MAX_ACCIDENTALS} sharps or flats, not {abs(self.fifths)}")

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `G`, `F# minor`, `Bbm` or `E flat major`. A key with no signature (`G# major`) is respelt."""
        match = re.fullmatch(_NOTE + r"[ -]*(major|maj|minor|min|m)?", text.strip().lower())
        if not match:
            raise TunesmithError(f'{text!r} is not a key: write one like "G major" or "F# minor"')
        minor = match[3] in ("minor", "min") or text.strip().endswith("m")
        fifths = fifths_above_c(match[1], match[2]) - 3 * minor
        if abs(fifths) > _MAX_ACCIDENTALS:
            fifths = (fifths + 6) % 12 - 6
        return cls(fifths, "minor" if minor else "major")

    @classmethod
    def of(cls, tonic: int, mode: Mode) -> Self:
        """The key on a pitch class, with its simplest signature."""
        return cls((7 * tonic - 3 * (mode == "minor") + 6) % 12 - 6, mode)

    @property
    def do(self) -> int:
        """The pitch class of the major tonic that shares this signature."""
        return 7 * self.fifths % 12

    @property
    def tonic(self) -> int:
        return (self.do + 9 * (self.mode == "minor")) % 12

    @property
    def tonic_name(self) -> str:
        return note_name(self.fifths + 3 * (self.mode == "minor"))

    def spell(self, pitch: int) -> tuple[str, int, int]:
        """A MIDI pitch as letter, alteration in semitones and octave, as it is written in this key."""
        # In C major the twelve spellings run from A flat to C sharp, in A minor from B flat to D sharp.
        flattest = self.fifths - (2 if self.mode == "minor" else 4)
        letter, alteration = letter_and_alteration(flattest + (7 * pitch - flattest) % 12)
        return letter, alteration, (pitch - alteration) // 12 - 1

    def __str__(self) -> str:
        return f"{self.tonic_name} {self.mode}"


def best_do(pitches: Iterable[int]) -> int:
    """The pitch class of the major scale that holds most of the pitches; of equals, whose triad holds most."""
    counts = Counter(pitch % 12 for pitch in pitches)
    return max(range(12), key=lambda do: [sum(counts[(do + step) % 12] for step in s) for s in (SCALE, (0, 4, 7))])


class Meter(Frozen, frozen=True):
    """A time signature."""

    count: int
    unit: int

    def __post_init__(self) -> None:
        if not 1 <= self.count <= 32 or self.unit not in (1, 2, 4, 8, 16):
            raise TunesmithError(f"{self} is not a metre")

    @classmethod
    def parse(cls, text: str) -> Self:
        match = re.fullmatch(r"\s*(\d{1,2})\s*/\s*(\d{1,2})\s*", text)
        if not match:
            raise TunesmithError(f"{text!r} is not a metre: write one like 4/4")
        return cls(int(match[1]), int(match[2]))

    @property
    def compound(self) -> bool:
        return self.count > 3 and self.count % 3 == 0

    @property
    def bar(self) -> int:
        """Ticks in a bar."""
        return 4 * QUARTER * self.count // self.unit

    @property
    def beat(self) -> int:
        """Ticks in a felt beat: a dotted quarter in 6/8."""
        return 4 * QUARTER * (3 if self.compound else 1) // self.unit

    def __str__(self) -> str:
        return f"{self.count}/{self.unit}"


METERS = (Meter(4, 4), Meter(3, 4), Meter(6, 8))
"""The metres that Tunesmith learns and composes in."""


def parse_pitch(text: str) -> int:
    """The MIDI pitch of a name such as `C4` (60) or `F#3`."""
    match = re.fullmatch(_NOTE + r"(\d)", text.strip().lower())
    if not match:
        raise TunesmithError(f"{text!r} is not a note: write one like C4 or F#3")
    return 12 * (int(match[3]) + 1) + 7 * fifths_above_c(match[1], None) % 12 + _ALTERATIONS[match[2]]


class Range(Frozen, frozen=True):
    """The lowest and highest MIDI pitch that a singer takes."""

    low: int
    high: int

    def __post_init__(self) -> None:
        if not 0 <= self.low <= self.high <= 127:
            raise TunesmithError("a range runs from its low note up to its high one, at most G9")

    @classmethod
    def parse(cls, text: str) -> Self:
        match = re.fullmatch(r"(.+?\d)\s*(?:[-–—:]|to|\.\.)\s*(.+)", text.strip())
        if not match:
            raise TunesmithError(f"{text!r} is not a range: write one like C4-E5")
        return cls(parse_pitch(match[1]), parse_pitch(match[2]))
