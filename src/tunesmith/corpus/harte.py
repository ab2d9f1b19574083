"""Chords in the notation of Harte et al. (2005), such as `Bb:min7/5`. Added notes and inversions are left out."""

import re

from tunesmith.chords import KINDS, Chord
from tunesmith.theory import fifths_above_c

_SUFFIXES = {"maj": "", "maj6": "6", "hdim7": "m7b5", "1": "5"}


def read_harte(token: str) -> Chord | None:
    """None for silence, or a chord of no common kind. Humdrum writes a flat as `-`."""
    match = re.match(r"([A-G])([#b])?:(\w+)", token.replace("-", "b"))
    if not match:
        return None
    suffix = _SUFFIXES.get(match[3], match[3].replace("min", "m"))
    return Chord(fifths_above_c(match[1], match[2]), suffix) if suffix in KINDS else None
