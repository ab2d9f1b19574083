"""MusicXML's `harmony` element."""

from xml.etree.ElementTree import Element

from tunesmith.chords import KINDS, Chord
from tunesmith.theory import fifths_above_c

_SUFFIXES = {kind: suffix for suffix, kind in KINDS.items()} | {"dominant-seventh": "7", "min": "m", "maj": ""}


def read_harmony(harmony: Element) -> Chord | None:
    """Its root, kind and bass. None for silence, a Roman numeral or a kind that has no common symbol."""
    root, suffix = _note(harmony, "root"), _SUFFIXES.get(harmony.findtext("kind", "major").strip())
    return None if root is None or suffix is None else Chord(root, suffix, _note(harmony, "bass"))


def _note(harmony: Element, part: str) -> int | None:
    letter = harmony.findtext(f"{part}/{part}-step", "").strip()
    alteration = round(float(harmony.findtext(f"{part}/{part}-alter") or 0))
    return fifths_above_c(letter, None) + 7 * alteration if letter else None
