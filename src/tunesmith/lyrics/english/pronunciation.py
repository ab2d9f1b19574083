"""The sounds of one unhyphenated word, from the surest source that has it."""

import unicodedata
from functools import lru_cache

from tunesmith.lyrics.english.derivation import known_readings
from tunesmith.lyrics.english.guessing import guess, is_hum, murmured
from tunesmith.lyrics.english.letters import plain, squeezed
from tunesmith.lyrics.english.phones import Phones, count, is_vowel
from tunesmith.lyrics.english.variants import listed


def with_sounded_ed(phones: Phones) -> Phones:
    """A past tense with its ending as a syllable of its own, as in walkèd."""
    is_silent = phones[-1] in ("D", "T") and len(phones) > 1 and phones[-2] not in ("IH0", "AH0")
    return (*phones[:-1], "IH0", "D") if is_silent else phones


def _as_accented(word: str, readings: tuple[Phones, ...]) -> tuple[Phones, ...]:
    """Heed an accent that says a final e is sounded: rosé, blessèd."""
    written = unicodedata.normalize("NFC", word.lower())
    if written.endswith(("èd", "éd")):
        return (with_sounded_ed(readings[0]),)
    if written.endswith(("é", "è", "ë")):
        sounded = sorted((each for each in readings if is_vowel(each[-1])), key=count, reverse=True)
        return tuple(sounded) or ((*readings[0], "EY2"),)
    return readings


@lru_cache(maxsize=1 << 16)
def readings_of(word: str) -> tuple[Phones, ...]:
    """At least one reading of a word as written, the one most often sung first."""
    letters = squeezed(plain(word))
    if is_hum(letters) and not listed(letters):
        return (murmured(letters),)
    readings = known_readings(letters) or (guess(letters),)
    return readings if word.isascii() else _as_accented(word, readings)
