"""Readings for words that no dictionary entry or rule explains."""

import re

from tunesmith.lyrics.english.letters import spelt_out
from tunesmith.lyrics.english.phones import Phones, parse

_CONSONANT_SOUNDS = {"c": "K", "ch": "CH", "h": "HH", "j": "JH", "q": "K", "sh": "SH", "th": "TH", "x": "K S"}
_HUM = re.compile(r"[hm]+|n+|[sz]+h*|[bg]r{2,}|p+s+t+|p+f+t*|tsk|[cst]h+|.*(.)\1\1.*")
_SAYABLE_START = re.compile(r"(?:[^aeiouy]?[hlrw]?|s[cfkmnpqt]?h?[lrw]?|[ct]hr|[gk]n|p[fs]|ts|dj)[aeiouy]")
_SAYABLE_END = re.compile(r"[aeiouy][hlrw]?(?:(.)\1?|[cgpst]h|ck|m[bfp]|n[cdgktx]|[cfps]t|s[kp]|t?ch)?[sz]?$")


def murmured(consonants: str) -> Phones:
    """Consonants on one note, with the neutral vowel that lets them be sung: hmm, shh, the b of b-baby."""
    groups = re.findall(r"[cst]h|\w", re.sub(r"(.)\1+", r"\1", consonants))
    sounds = parse(" ".join(_CONSONANT_SOUNDS.get(group, group.upper()) for group in groups))
    if sounds and sounds[-1] in ("M", "N"):
        return (*sounds[:-1], "AH1", sounds[-1])
    return (*sounds, "AH1")


def is_hum(word: str) -> bool:
    return len(word) > 1 and not re.search("[aeiouy']", word) and bool(_HUM.fullmatch(word))


def _is_initials(letters: str) -> bool:
    """Whether the letters have no vowel, or are few and begin or end as no English word does: omg, nfl."""
    is_sayable = _SAYABLE_START.match(letters) and _SAYABLE_END.search(letters)
    return not re.search("[aeiouy]", letters) or (len(letters) <= 4 and not is_sayable)


def guess(word: str) -> Phones:
    """A reading of any plain word, with at least one vowel."""
    letters = word.replace("o'er", "ore").replace("e'er", "air").replace("'", "").replace("-", "")
    letters = re.sub(r"([eo])\1{2,}|(.)\2{2,}", r"\1\1\2", letters)
    if _is_initials(letters):
        return spelt_out(letters) or ("AH0",)
    from tunesmith.lyrics.english.letter_to_sound import shipped

    return shipped().read(letters)
