"""Written letters: their plain forms, their names, and which of them spell which sounds."""

import re
import unicodedata
from functools import cache, lru_cache
from heapq import heappop, heappush

from tunesmith.lyrics.english.phones import VOWELS, Phones, bare, parse

VOWEL_LETTERS = "aeiouy"
LONGEST_WORD = 48  # longer runs of letters are read in stretches, to keep the work linear
_UNDECOMPOSED = dict(zip("ßæœøðþłđħıŋ'-", "seeodtldhin'-", strict=True))
_NAMES = (
    "EY1,B IY1,S IY1,D IY1,IY1,EH1 F,JH IY1,EY1 CH,AY1,JH EY1,K EY1,EH1 L,EH1 M,EH1 N,OW1,P IY1,K Y UW1,"
    "AA1 R,EH1 S,T IY1,Y UW1,V IY1,D AH1 B AH0 L Y UW0,EH1 K S,W AY1,Z IY1"
)
LETTER_NAMES = dict(zip("abcdefghijklmnopqrstuvwxyz", map(parse, _NAMES.split(",")), strict=True))

# The usual spellings of a sound, or of sounds that share their letters.
_SPELLINGS = {
    "AA": "a o ah aa au aw ea e al",
    "AE": "a au ai",
    "AH": "a e i o u y ou oo ai ia io iou eo eou ea ie oe uh",
    "AO": "o a au aw ou oa oo al augh ough",
    "AW": "ou ow au ough",
    "AY": "i y ie igh eigh ei ey eye ai ay aye uy ye",
    "EH": "e a ea ai ae ay ei ie eo ue eh",
    "ER": "er ir ur or ar yr r re ear our eur err urr irr orr arr ure ere",
    "EY": "a e ai ay ei ey ea ae ee eigh aigh et",
    "IH": "i e y a u o ee ea ie ui ai ia ei",
    "IY": "e i y ee ea ie ei ey eo ae oe",
    "OW": "o oa ow oe ou oh au eau ough ew",
    "OY": "oi oy",
    "UH": "u oo o ou oul",
    "UW": "u oo o ou ew ue ui eu oe ough ooh",
    "Y UW": "u ew eu ue eau iew",
    "Y UH": "u eu",
    "Y AH": "u",
    "Y ER": "ur ure",
    "W AH": "o",
    "W AA": "oi",
    "AO R": "o'er",
    "EH R": "e'er",
    "B": "b bb",
    "CH": "ch tch t c cz cc",
    "D": "d dd",
    "DH": "th",
    "F": "f ff ph gh",
    "G": "g gg gh gu",
    "G Z": "x xh",
    "HH": "h wh j",
    "JH": "j g dg d dj gg",
    "K": "k c ck ch cc q qu cq kk kh",
    "K S": "x xc",
    "K SH": "x",
    "L": "l ll",
    "M": "m mm mb mn",
    "N": "n nn kn gn",
    "NG": "ng n",
    "P": "p pp",
    "R": "r rr wr rh",
    "S": "s ss c sc ps z st",
    "SH": "sh ch s ss c t ti ci ssi si sci sch",
    "T": "t tt d th bt",
    "T S": "z zz",
    "TH": "th",
    "V": "v vv f w",
    "W": "w wh u",
    "Y": "y i j",
    "Z": "z zz s ss x",
    "ZH": "s si g z j",
}


def characters(word: str) -> list[str]:
    """The word's letters, each with its combining accents."""
    letters: list[str] = []
    for character in word:
        if letters and unicodedata.combining(character):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def plain(word: str) -> str:
    """Lower-case ASCII, one letter for each of the word's `characters`. A letter with no such form is `e`."""
    bases = (unicodedata.normalize("NFKD", letter)[0].lower() for letter in characters(word))
    return "".join(base if base in LETTER_NAMES else _UNDECOMPOSED.get(base, "e") for base in bases)


def squeezed(letters: str) -> str:
    """A plain word with no letter more than three times running, which is enough to show a stretch."""
    return re.sub(r"(.)\1{3,}", r"\1\1\1", letters)


def spelt_out(letters: str) -> Phones:
    return tuple(phone for letter in letters for phone in LETTER_NAMES.get(letter, ()))


def is_spelt_out(letters: str, phones: Phones) -> bool:
    """Whether the sounds are the names of the letters, as in DJ."""
    return list(map(bare, phones)) == list(map(bare, spelt_out(letters)))


@cache
def _spellings_from(sound: str) -> list[tuple[Phones, tuple[str, ...]]]:
    return [
        (parse(sounds), parse(spellings))
        for sounds, spellings in _SPELLINGS.items()
        if sounds.partition(" ")[0] == sound
    ]


def _steps(word: str, sounds: Phones, letter: int, sound: int) -> list[tuple[int, int, int]]:
    """The ways on from a place in the letters and in the sounds, as (cost, letters used, sounds used)."""
    steps = []
    if letter < len(word):
        is_often_silent = word[letter] in "eh'" or word[letter] == word[letter - 1 : letter]
        steps.append((2 if is_often_silent else 5, 1, 0))
    if sound < len(sounds):
        steps.append((3 if sounds[sound] == "AH" else 7, 0, 1))
    if letter < len(word) and sound < len(sounds):
        is_alike = (word[letter] in VOWEL_LETTERS + "'") == (sounds[sound] in VOWELS)
        steps.append((4 if is_alike else 9, 1, 1))
        for group, spellings in _spellings_from(sounds[sound]):
            if sounds[sound : sound + len(group)] == group and word.startswith(spellings, letter):
                steps += [(0, len(each), len(group)) for each in spellings if word.startswith(each, letter)]
    return steps


@lru_cache(maxsize=1 << 14)
def align(word: str, phones: Phones) -> tuple[tuple[int, int], ...]:
    """For each sound, the span of the plain word that spells it, which is empty for an unwritten sound."""
    sounds = tuple(map(bare, phones))
    goal = len(word), len(sounds)
    # Cheapest path first. Usual spellings cost nothing, so most words need no search at all.
    queue: list[tuple[int, tuple[int, int], tuple[tuple[int, int], ...]]] = [(0, (0, 0), ())]
    seen = set()
    while True:
        cost, place, spans = heappop(queue)
        if place == goal:
            return spans
        if place not in seen:
            seen.add(place)
            letter, sound = place
            for price, letters, used in _steps(word, sounds, letter, sound):
                end = letter + letters
                heappush(queue, (cost + price, (end, sound + used), spans + ((letter, end),) * used))
