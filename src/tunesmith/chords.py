"""Chords, and the symbols that people write for them."""

import re
from functools import cache
from typing import Self

from tunesmith.errors import TunesmithError
from tunesmith.frozen import Frozen
from tunesmith.theory import fifths_above_c, note_name

_MARK = r"maj|Maj|min|dim|aug|sus|add|alt|no|[mM°ø∆Δ+-]|[#b]?(?:1[13]|[2-79])|/9"
SYMBOL = rf"[A-G][#b]?(?:{_MARK}|\((?:(?:{_MARK}),?){{1,3}}\)){{0,6}}(?:/[A-G][#b]?)?"
"""A pattern for one chord symbol."""

SEMITONES = {1: 0, 2: 2, 3: 4, 4: 5, 5: 7, 6: 9, 7: 10, 9: 2, 11: 5, 13: 9}
"""Above the root, for each figure of a symbol. A plain seventh is minor."""

KINDS = {
    "": "major",
    "m": "minor",
    "5": "power",
    "dim": "diminished",
    "aug": "augmented",
    "sus2": "suspended-second",
    "sus4": "suspended-fourth",
    "6": "major-sixth",
    "m6": "minor-sixth",
    "7": "dominant",
    "m7": "minor-seventh",
    "maj7": "major-seventh",
    "mmaj7": "major-minor",
    "dim7": "diminished-seventh",
    "m7b5": "half-diminished",
    "aug7": "augmented-seventh",
    "9": "dominant-ninth",
    "m9": "minor-ninth",
    "maj9": "major-ninth",
    "11": "dominant-11th",
    "m11": "minor-11th",
    "13": "dominant-13th",
    "m13": "minor-13th",
}
"""The common suffixes, with MusicXML's names for them."""

_TRIADS = {
    **{mark: {3: 3} for mark in ("m", "min", "-")},
    **{mark: {3: 3, 5: 6} for mark in ("dim", "°")},
    **{mark: {5: 8} for mark in ("aug", "+")},
    "ø": {3: 3, 5: 6, 7: 10},
    "alt": {5: 8, 7: 10, 9: 1},
}
_MAJOR_SEVENTHS = {"maj", "Maj", "M", "∆", "Δ"}


class Chord(Frozen, frozen=True):
    """`root` and `bass` count fifths above C, which keeps their spelling. `suffix` is as written: `m7`, `sus4`."""

    root: int
    suffix: str = ""
    bass: int | None = None

    @classmethod
    def parse(cls, symbol: str) -> Self:
        plain = symbol.replace("♯", "#").replace("♭", "b")
        parts = re.fullmatch(r"([A-G])([#b])?(.*?)(?:/([A-G])([#b])?)?", plain) if re.fullmatch(SYMBOL, plain) else None
        if not parts:
            raise TunesmithError(f"{symbol[:30]!r} is not a chord: write one like C, F#m, Bb7 or G/B")
        return cls(
            fifths_above_c(parts[1], parts[2]), parts[3], fifths_above_c(parts[4], parts[5]) if parts[4] else None
        )

    @property
    def root_class(self) -> int:
        return 7 * self.root % 12

    @property
    def bass_class(self) -> int:
        return self.root_class if self.bass is None else 7 * self.bass % 12

    @property
    def figures(self) -> dict[int, int]:
        """The semitones above the root of its first, third, fifth and so on."""
        return _figures(self.suffix)

    @property
    def classes(self) -> frozenset[int]:
        return frozenset((self.root_class + semitones) % 12 for semitones in self.figures.values())

    def transposed(self, fifths: int) -> "Chord":
        return Chord(self.root + fifths, self.suffix, None if self.bass is None else self.bass + fifths)

    def __str__(self) -> str:
        return _plain_name(self.root) + self.suffix + ("" if self.bass is None else f"/{_plain_name(self.bass)}")


def _plain_name(fifths: int) -> str:
    """A symbol has no double sharps or flats: B double flat is written A."""
    return note_name(fifths if -8 <= fifths <= 12 else (fifths + 5) % 12 - 5)


Changes = tuple[tuple[int, Chord], ...]
"""When each chord begins."""


@cache
def _figures(suffix: str) -> dict[int, int]:
    # After a figure, plus and minus alter the next one: `7-9` is `7b9`.
    suffix = re.sub(r"(?<=[\d(,])[+-](?=\d)|\+(?=5)|(?<=m)-(?=5)", lambda sign: "#" if sign[0] == "+" else "b", suffix)
    marks = re.findall(_MARK, re.sub(r"sus(?![24])", "sus4", re.sub(r"([∆Δ])(?!\d)", r"\g<1>7", suffix)))
    figures = {1: 0, 3: 4, 5: 7}
    seventh = 11 if _MAJOR_SEVENTHS & set(marks) else 9 if suffix.startswith(("dim", "°")) else 10
    for before, mark in zip(["", *marks], marks, strict=False):
        figures |= _TRIADS.get(mark, {})
        if not mark[-1].isdecimal():
            continue
        figure = int(mark.lstrip("#b/"))
        if before == "no":
            figures.pop(figure, None)
            continue
        figures[figure] = SEMITONES[figure] + mark.count("#") - mark.count("b")
        if before == "sus" or suffix in ("4", "5"):
            figures.pop(3, None)
        elif figure >= 7 and mark.isdecimal() and before not in ("add", "6") and not suffix.startswith("("):
            figures |= {7: seventh} | ({9: figures.get(9, 2)} if figure > 9 else {})
    return figures
