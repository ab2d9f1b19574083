"""ARPAbet sounds, and how they group into syllables."""

from itertools import pairwise

Phones = tuple[str, ...]


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def parse(text: str) -> Phones:
    return tuple(text.split())


VOWELS = word_set("AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW")
CONSONANTS = word_set("B CH D DH F G HH JH K L M N NG P R S SH T TH V W Y Z ZH")
_SYMBOLS = CONSONANTS | VOWELS | {vowel + stress for vowel in VOWELS for stress in "012"}
_CLUSTERS = (
    "B L,B R,B Y,D R,D W,F L,F R,F Y,G L,G R,G W,G Y,HH W,HH Y,K L,K R,K W,K Y,M Y,P L,P R,P Y,S K,S K R,"
    "S K W,S K Y,S L,S M,S N,S P,S P L,S P R,S P Y,S T,S T R,S W,SH R,T R,T W,TH R,V Y"
)
ONSETS = frozenset({(), *((phone,) for phone in CONSONANTS - {"NG"}), *map(parse, _CLUSTERS.split(","))})


def is_vowel(phone: str) -> bool:
    return phone[-1].isdigit()


def bare(phone: str) -> str:
    """The sound without its stress digit."""
    return phone.rstrip("012")


def nuclei(phones: Phones) -> list[int]:
    """The places of the vowels, one for each syllable."""
    return [place for place, phone in enumerate(phones) if is_vowel(phone)]


def count(phones: Phones) -> int:
    return len(nuclei(phones))


def demoted(phones: Phones) -> Phones:
    """The sounds of a word that gives up its main stress to the rest of a compound."""
    return tuple(phone.replace("1", "2") for phone in phones)


def is_arpabet(text: str) -> bool:
    """Whether text is meant as a reading: ARPAbet symbols only, at least one with a stress digit."""
    phones = parse(text.upper())
    return _SYMBOLS.issuperset(phones) and any(map(is_vowel, phones))


def onset_start(phones: Phones, vowel: int) -> int:
    """Where the longest run of consonants that English allows before the vowel at this place begins."""
    return next(start for start in range(max(vowel - 3, 0), vowel + 1) if phones[start:vowel] in ONSETS)


def syllabify(phones: Phones) -> list[Phones]:
    """Group sounds as singers do, carrying as many consonants as possible over to the next vowel."""
    cuts = [0, *(onset_start(phones, vowel) for vowel in nuclei(phones)[1:]), len(phones)]
    return [phones[start:end] for start, end in pairwise(cuts)]
