"""Our readings in the letters that the voice model was trained on: IPA, with a few shorthands of its own."""

import re
from typing import NamedTuple

from tunesmith.errors import TunesmithError
from tunesmith.words import Syllable


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in pairs.split())


_ARPABET_VOWELS = _table("AA:ɑ AE:æ AH:ʌ AO:ɔ AW:W AY:I EH:ɛ ER:ɜɹ EY:A IH:ɪ IY:i OW:O OY:Y UH:ʊ UW:u")
_REDUCED = _table("AH:ə ER:əɹ")
_ARPABET = _table(
    "B:b CH:ʧ D:d DH:ð F:f G:ɡ HH:h JH:ʤ K:k L:l M:m N:n NG:ŋ P:p R:ɹ S:s SH:ʃ T:t TH:θ V:v W:w Y:j Z:z ZH:ʒ"
)
_WORDLESS = "L AA1"
_MOST_PHONES = 12
_STRESSES = {"0": "", "1": "ˈ", "2": "ˌ"}
_INITIALS = _table(
    "b:p p:pʰ m:m f:f d:t t:tʰ n:n l:l g:k k:kʰ h:x j:ʨ q:ʨʰ x:ɕ zh:ꭧ ch:ꭧʰ sh:ʂ r:ɻ z:ʦ c:ʦʰ s:s y: w: :"
)
# Each final as its glide, its vowel and its nasal.
_FINALS = _table(
    """a:,a, ai:,ai, an:,a,n ang:,a,ŋ ao:,au, e:,ɤ, ei:,ei, en:,ə,n eng:,ə,ŋ er:,ɚ, o:w,o, ou:,ou, ong:,ʊ,ŋ ê:,ɛ,
    i:,i, ia:j,a, ian:j,ɛ,n iang:j,a,ŋ iao:j,au, ie:j,e, in:,i,n ing:,i,ŋ io:j,ɔ, iong:j,ʊ,ŋ iou:j,ou, iu:j,ou,
    u:,u, ua:w,a, uai:w,ai, uan:w,a,n uang:w,a,ŋ uei:w,ei, ui:w,ei, uen:w,ə,n un:w,ə,n ueng:w,ə,ŋ uo:w,o,
    uong:w,ʊ,ŋ v:,y, ve:ɥ,e, van:ɥ,ɛ,n vn:,y,n m:,m, n:,n, ng:,ŋ,"""
)
# A neutral tone would be half whispered, so it is spoken level.
_TONES = {"1": "→", "2": "↗", "3": "↓", "4": "↘", "5": "→"}
_PINYIN = re.compile(r"([zcs]h|[bpmfdtnlgkhjqxrzcsyw](?!g?\d)|)(\w+)([1-5])")


class Sounds(NamedTuple):
    """One syllable. The note is held on its `vowel`."""

    onset: str
    vowel: str
    coda: str


def sounds_of(syllable: Syllable) -> Sounds:
    if not syllable.reading:
        return _english(_WORDLESS)
    try:
        return (_english if syllable.language == "en" else _mandarin)(syllable.reading)
    except (KeyError, ValueError):
        raise TunesmithError(f"cannot sing {syllable.text!r}: {syllable.reading!r} is not a reading") from None


def _english(reading: str) -> Sounds:
    phones = reading.split()
    # A word like "hmm" has no vowel, and is held on its last sound.
    vowels = [at for at, phone in enumerate(phones) if phone[-1].isdecimal()] or [len(phones) - 1]
    parts = phones[: vowels[0]], phones[vowels[0] : vowels[-1] + 1], phones[vowels[-1] + 1 :]
    if not parts[1] or len(phones) > _MOST_PHONES:
        raise ValueError
    return Sounds(*("".join(map(_english_phone, part)) for part in parts))


def _english_phone(phone: str) -> str:
    if phone in _ARPABET:
        return _ARPABET[phone]
    vowel, stress = phone[:-1], phone[-1]
    return _STRESSES[stress] + (_REDUCED[vowel] if stress == "0" and vowel in _REDUCED else _ARPABET_VOWELS[vowel])


def _mandarin(reading: str) -> Sounds:
    if not (parts := _PINYIN.fullmatch(reading)):
        raise ValueError
    initial, final, tone = parts.groups()
    if initial in ("j", "q", "x", "y") and final.startswith("u"):
        final = "v" + final[1:]
    elif initial in ("y", "w"):
        medial = "i" if initial == "y" else "u"
        final = medial + final.removeprefix(medial)
    glide, vowel, nasal = _FINALS[final].split(",")
    if final == "i" and initial[:1] in ("z", "c", "s", "r"):
        vowel = "ɨ"
    elif final == "o" and not initial:
        glide, vowel = "", "ɔ"
    return Sounds(_INITIALS[initial] + glide, vowel + _TONES[tone], nasal)
