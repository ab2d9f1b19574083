"""Which of a word's readings singers use."""

import re
from functools import lru_cache

from tunesmith.lyrics.english.dictionary import look_up
from tunesmith.lyrics.english.phones import Phones, count, is_vowel, nuclei, parse, word_set


def _table(text: str) -> dict[str, Phones]:
    return {word: tuple(phones) for word, *phones in map(str.split, text.split(","))}


# Words that the dictionary lacks, or takes first for a name, an abbreviation or a rarer word.
_SUNG = _table("""
    woah W OW1, oo UW1, ooo UW1, ohh OW1, ba B AA1, de D IY1, ya Y AH0, em AH0 M, n' AH0 N, 'n' AH0 N,
    o' AH0, an' AE0 N, 's S AH0, yea Y EY1, ay AY1, la L AA1, na N AA1, wa W AA1, sha SH AA1, bom B AA1 M,
    o'er AO1 R, e'er EH1 R, e'en IY1 N, 'mid M IH1 D, 'ere IY1 R, ere EH1 R, ol' OW1 L, li'l L IH1 L,
    c'mon K AH0 M AA1 N, cuz K AH0 Z, coz K AH0 Z, cos K AH0 Z, imma AY1 M AH0, i'ma AY1 M AH0,
    i'mma AY1 M AH0, tryna T R AY1 N AH0, ima AY1 M AH0, outta AW1 T AH0, shoulda SH UH1 D AH0,
    coulda K UH1 D AH0, woulda W UH1 D AH0, dontcha D OW1 N CH AH0, whatcha W AH1 CH AH0, luv L AH1 V,
    ur Y AO1 R, im AY1 M, ive AY1 V, dont D OW1 N T, wont W OW1 N T, youre Y UH1 R, theyre DH EH1 R,
    read R IY1 D, reading R IY1 D IH0 NG, reads R IY1 D Z, lead L IY1 D, leads L IY1 D Z, live L IH1 V,
    wind W IH1 N D, winds W IH1 N D Z, winding W AY1 N D IH0 NG, tear T IH1 R, tears T IH1 R Z,
    tearing T EH1 R IH0 NG, wound W UW1 N D, bass B EY1 S, dove D AH1 V, bow B AW1, sow S OW1,
    close K L OW1 Z, use Y UW1 Z, lives L AY1 V Z, minute M IH1 N AH0 T, polish P AA1 L IH0 SH,
    learned L ER1 N D, aged EY1 JH D, beloved B IH0 L AH1 V AH0 D, saith S EH1 TH, doth D AH1 TH,
    alleluia AA2 L EY0 L UW1 Y AH0, israel IH1 Z R AY0 EH2 L, amen AA2 M EH1 N,
    thro' TH R UW1, woh W OW1, aa AA1, aaa AA1, aah AA1, eee IY1, iii AY1, soo S OW1, noo N OW1, ol OW1 L,
    mhm AH0 M HH AH1 M, gon' G AA1 N, there'll DH EH1 R L, solely S OW1 L IY0, fiery F AY1 R IY0,
    oughta AO1 T AH0, c'mere K AH0 M IH1 R, y'know Y AH0 N OW1, d'you JH UW1, mic M AY1 K,
    zeroth Z IH1 R OW0 TH, y'all Y AO1 L, yall Y AO1 L, nyc EH2 N W AY2 S IY1, favourite F EY1 V R IH0 T
""")

_DETERMINERS = word_set("a an the my your his her our their its thy no every each some any another of in")
_VERB_CUES = word_set(
    "to i you we they will would can could shall should may might must don't won't can't didn't couldn't "
    "wouldn't never i'll you'll we'll they'll he'll she'll i'd let's gonna wanna gotta please"
)
_HAVE = word_set("have has had i've you've we've they've was were been be is")
_SINGULAR = word_set("he she it who that love one still god")
_BEFORE_NEAR = word_set("so too as how get getting come stay be is are was were me real very feel")

# A reading that the word before selects.
_CUED = [
    (_VERB_CUES, _table("tear T EH1 R, wind W AY1 N D, house HH AW1 Z, excuse IH0 K S K Y UW1 Z")),
    (_DETERMINERS, _table("live L AY1 V, use Y UW1 S, close K L OW1 S, excuse IH0 K S K Y UW1 S")),
    (word_set("the o oh most thy his"), _table("blessed B L EH1 S IH0 D, aged EY1 JH IH0 D")),
    (word_set("the"), _table("us Y UW2 EH1 S")),
    (_HAVE, _table("read R EH1 D, wound W AW1 N D")),
    (_SINGULAR, _table("lives L IH1 V Z, tears T EH1 R Z")),
    (_BEFORE_NEAR, _table("close K L OW1 S")),
]

# Stressed on the first syllable as nouns and on the second as verbs. The value is the use with no cue.
_IS_USUALLY_VERB = dict.fromkeys(
    word_set(
        "address conduct conflict console content contest contract contrast convert convict defect desert "
        "digest escort exploit export extract import impact insult object perfect permit present produce "
        "progress project protest rebel record refund subject survey suspect transport"
    ),
    False,
) | dict.fromkeys(word_set("combine compound increase refuse reject torment transfer upset"), True)


def _is_slurred(full: Phones, short: Phones) -> bool:
    """Whether the shorter reading only drops a weak vowel inside the word: ev'ry, fam'ly, diff'rent."""
    for place in nuclei(full)[1:-1]:
        if full[place] in ("ER0", "AH0", "IH0"):
            kept = ("R",) if full[place] == "ER0" else ()
            if full[:place] + kept == short[: place + len(kept)] and count(short) == count(full) - 1:
                return not is_vowel(short[place])
    return False


def _without_unwritten_vowels(word: str, phones: Phones) -> Phones:
    """Fire and hour on one note and trembling on two. Higher and flower keep the vowel that they spell."""
    sounds = " ".join(phones)
    if "ire" in word or "our" in word:
        sounds = re.sub(r"(A[YW]\d) ER0", r"\1 R", sounds)
    if re.search("[bcdfgkptz]l(?:ing|er|est)", word):
        sounds = re.sub(r"AH0 (?=L (?:IH0 NG|ER0|[AI]H0 S T))", "", sounds)
    return parse(sounds)


_USUALLY_SLURRED = ("camera", "chocolate", "differen", "evening", "every", "favorite", "several")


@lru_cache(maxsize=1 << 16)
def listed(word: str) -> tuple[Phones, ...]:
    """The readings of a word as spelt, the one most often sung first."""
    found = look_up(word)
    preferred = [_SUNG[word]] if word in _SUNG else []
    if word.startswith(_USUALLY_SLURRED):
        preferred += [reading for reading in found if _is_slurred(found[0], reading)]
    preferred += [_without_unwritten_vowels(word, reading) for reading in found[:1]]
    return tuple(dict.fromkeys([*preferred, *found]))


def in_context(word: str, before: str, readings: tuple[Phones, ...]) -> Phones:
    """The reading that suits the word before."""
    for cues, table in _CUED:
        if word in table and before in cues:
            return table[word]
    stem = word.removesuffix("s") if word not in _IS_USUALLY_VERB else word
    if stem not in _IS_USUALLY_VERB:
        return readings[0]
    is_verb = before in _VERB_CUES or (_IS_USUALLY_VERB[stem] and before not in _DETERMINERS)
    suited = (each for each in readings if each[nuclei(each)[0]].endswith("1") != is_verb)
    return next(suited, readings[0])


def written_out(word: str, before: str) -> str | None:
    """The word that an abbreviation stands for."""
    if word == "st":
        is_named = before and before not in _DETERMINERS | word_set("to at on for from and oh o dear old")
        return "street" if is_named else "saint"
    return _ABBREVIATIONS.get(word)


_ABBREVIATIONS = {
    "blvd": "boulevard",
    "dr": "doctor",
    "etc": "etcetera",
    "jr": "junior",
    "mr": "mister",
    "mrs": "missus",
    "mt": "mount",
    "rd": "road",
    "sgt": "sergeant",
    "sr": "senior",
    "vs": "versus",
}
