"""The readings that writers give in brackets, as in 重(chong2)."""

import re
import unicodedata

from tunesmith.lyrics.chinese.dictionaries import jyutping_syllables, numbered, pinyin_syllables
from tunesmith.lyrics.chinese.script import ChineseLanguage

# Neutral-tone pinyin has no mark. These cannot be taken for English or for a sung "la".
_BARE_PARTICLES = frozenset({"de", "le", "zhe", "zi"})


def parse_reading(text: str, language: ChineseLanguage) -> str | None:
    """A reading in normal form (`chóng` gives `chong2`), or None where the text is not one.

    A reading must show its tone, by a digit or a mark: `(you)` and `(long)` are English words to sing.
    """
    typed = unicodedata.normalize("NFKC", text).strip().lower()
    if language == "yue":
        # Tones 7, 8 and 9 are the older numbers of 1, 3 and 6 before p, t or k.
        if typed[-2:-1] in tuple("ptk"):
            typed = typed.translate(str.maketrans("789", "136"))
        return typed if typed[:-1] in jyutping_syllables() and typed[-1] in "123456" else None
    if typed in _BARE_PARTICLES:
        return typed + "5"
    typed = typed.replace("u:", "ü").replace("ɑ", "a").replace("ɡ", "g")
    if match := re.fullmatch("([a-zü]+)([0-5])", typed):
        letters, tone = match[1].replace("ü", "v"), match[2].replace("0", "5")
    elif (marked := numbered(typed))[-1] != "5":
        letters, tone = marked[:-1], marked[-1]
    else:
        return None
    # Pinyin drops the dots of ü after j, q, x and y, and keyboards drop them in lüe and nüe.
    letters = re.sub("^([ln])ue$", r"\1ve", re.sub("^([jqxy])v", r"\1u", letters))
    return letters + tone if letters in pinyin_syllables() else None
