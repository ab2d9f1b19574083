"""Readings for words that no dictionary entry or rule explains."""

import re

from tunesmith.lyrics.english.letters import spelt_out
from tunesmith.lyrics.english.phones import Phones, parse

_CONSONANT_SOUNDS = {"c": "K", "ch": "CH", "h": "HH", "j": "JH", "q": "K", "sh": "SH", "th": "TH", "x": "K S"}
_HUM = re.compile(r"[hm]+|n+|[sz]+h*|[bg]r{2,}|p+s+t+|p+f+t*|tsk|[cst]h+|.*(.)\1\1.*")


def murmured(consonants: str) -> Phones:
    """Consonants on one note, with the neutral vowel that lets them be sung: hmm, shh, the b of b-baby."""
    groups = re.findall(r"[cst]h|\w", re.sub(r"(.)\1+", r"\1", consonants))
    sounds = parse(" ".join(_CONSONANT_SOUNDS.get(group, group.upper()) for group in groups))
    if sounds and sounds[-1] in ("M", "N"):
        return (*sounds[:-1], "AH1", sounds[-1])
    return (*sounds, "AH1")


def is_hum(word: str) -> bool:
    return len(word) > 1 and not re.search("[aeiouy']", word) and bool(_HUM.fullmatch(word))


def guess(word: str) -> Phones:
    """A reading of any plain word, with at least one vowel."""
    letters = re.sub(r"(.)\1{2,}", r"\1\1", word.replace("'", ""))
    if not re.search("[aeiouy]", letters):
        return spelt_out(letters) or ("AH0",)
    vowels = {"a": "AA", "e": "EH", "i": "IH", "o": "OW", "u": "UW", "y": "IY"}
    letters = re.sub(r"(?<=[aeiouy][^aeiouy])e$", "", letters)
    sounds = " ".join(
        vowels[group[0]] + "0" if group[0] in vowels else _CONSONANT_SOUNDS.get(group, group.upper())
        for group in re.findall(r"[aeiouy]+|[cst]h|\w", letters)
    )
    return parse(sounds.replace("0", "1", 1))
