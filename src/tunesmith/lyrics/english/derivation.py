"""Readings of words that the dictionary lacks, worked out from words that it has."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, islice, product

from tunesmith.lyrics.english.letters import LONGEST_WORD, VOWEL_LETTERS, align
from tunesmith.lyrics.english.phones import (
    Phones,
    count,
    demoted,
    is_vowel,
    nuclei,
    parse,
    syllabify,
    word_set,
)
from tunesmith.lyrics.english.variants import listed

Reader = Callable[[str], Phones | None]

_HISSES = word_set("S Z SH ZH CH JH")
_VOICELESS = word_set("P T K F TH S SH CH")
_VOWEL_ENDINGS = {
    "ing": "IH0 NG",
    "er": "ER0",
    "est": "AH0 S T",
    "eth": "AH0 TH",
    "ish": "IH0 SH",
    "able": "AH0 B AH0 L",
    "en": "AH0 N",
    "y": "IY0",
}
_CONSONANT_ENDINGS = {
    "ly": "L IY0",
    "ness": "N AH0 S",
    "less": "L AH0 S",
    "ful": "F AH0 L",
    "ment": "M AH0 N T",
    "ward": "W ER0 D",
    "'st": "S T",
    "cha": "CH AH0",
}
_CLITICS = {"'ll": "L", "'ve": "V", "'d": "D", "'re": "R", "'m": "M", "n't": "N T"}
_CONTRACTION = re.compile(r"(\w+?)(nt|ll|ve|re|d|s)")
_CONTRACTING = word_set(
    "i you he she it we they who what that there here where how let do does did is are was were has have "
    "had would could should must need ai"
)
_ARCHAIC = re.compile(r"(did|had|can|may|would|could|should|might|bid)st")
_PREFIXES = {
    "un": "AH0 N",
    "re": "R IY0",
    "dis": "D IH0 S",
    "mis": "M IH0 S",
    "pre": "P R IY0",
    "non": "N AA2 N",
    "over": "OW2 V ER0",
    "o'er": "AO2 R",
    "under": "AH2 N D ER0",
    "out": "AW2 T",
    "th'": "DH",
    "t'": "T",
    "be": "B IH0",
    "en": "EH0 N",
}
_BARE_PARTICIPLES = word_set(
    "bein comin cryin darlin doin dyin givin goin lovin livin lyin makin mornin movin nothin rollin takin"
)
_STRETCH = re.compile(r"(.)\1\1|^([^aeiou])\2|([ahuwy])\3$")
_BRITISH = [
    (r"(?<=\w\w)our", "or"),
    (r"(?<=[tbg])re(s?)$", r"er\1"),
    (r"(?<=\w\w[iy])s(?=e|ing|ation)", "z"),
    (r"ence(?=s?$|less)", "ense"),
    (r"ll(?=ed|ing|er|ous|or)", "l"),
    (r"(?<=\w)[ao]e(?=\w\w)", "e"),
]


def _first(word: str) -> Phones | None:
    return next(iter(listed(word)), None)


def _stems(base: str, ending: str) -> list[str]:
    """What a stem may have been before an ending changed it: hop(p)ed, hop(e)ed, carr(y)ed, l(ie)ing."""
    stems = [base]
    if base.endswith("i"):
        stems.insert(0, base[:-1] + "y")
    if ending[0] in VOWEL_LETTERS or ending == "'d":
        is_open = re.search(r"(?<![aeiou])[aeiouy][^aeiouwxy]$|[cgsuvz]$|th$|[^aeiou]l$", base)
        stems.insert(0 if is_open and base[-2:-1] != base[-1:] else len(stems), base + "e")
        if base[-2:-1] == base[-1:]:
            stems.insert(0 if base[-1:] not in "lsfz" else 1, base[:-1])
    return [stem for stem in stems if len(stem) > 2 or stem in ("be", "do", "go")]


def _ending(ending: str, stem: Phones) -> Phones:
    last = stem[-1]
    if ending in ("s", "es", "'s"):
        return ("IH0", "Z") if last in _HISSES else ("S",) if last in _VOICELESS else ("Z",)
    if ending in ("ed", "'d"):
        return ("IH0", "D") if last in ("T", "D") else ("T",) if last in _VOICELESS else ("D",)
    if ending in _CLITICS:
        return parse(_CLITICS[ending] if is_vowel(last) or last == "R" else "AH0 " + _CLITICS[ending])
    sounds = parse((_VOWEL_ENDINGS | _CONSONANT_ENDINGS)[ending])
    return sounds[1:] if sounds[0] == last else sounds


def _inflected(word: str, read: Reader) -> Iterator[Phones]:
    for ending in ("'s", *_CLITICS, *_CONSONANT_ENDINGS, "es", "s", "ed", *_VOWEL_ENDINGS):
        if word.endswith(ending) and not (ending == "s" and word.endswith("ss")):
            for stem in filter(None, map(read, _stems(word.removesuffix(ending), ending))):
                yield stem + _ending(ending, stem)


def _prefixed(word: str, read: Reader) -> Iterator[Phones]:
    for prefix, sounds in _PREFIXES.items():
        if word.startswith(prefix) and len(word) > len(prefix) + 3 and (stem := read(word[len(prefix) :])):
            yield parse(sounds) + stem


def _british(word: str, read: Reader) -> Iterator[Phones]:
    for pattern, american in _BRITISH:
        respelt = re.sub(pattern, american, word)
        if respelt != word and (phones := read(respelt)):
            yield phones


def _compounded(word: str) -> Iterator[Phones]:
    # The dictionary's many short names would make false compounds, so each half needs some length.
    for cut in sorted(range(3, len(word) - 3), key=lambda cut: abs(2 * cut - len(word))):
        if (head := _first(word[:cut])) and (tail := _first(word[cut:])):
            yield head + demoted(tail)


def _contracted(word: str, read: Reader) -> Iterator[Phones]:
    """A contraction with its apostrophe missing or misplaced: youll, did'nt, canst."""
    letters = word.replace("'", "")
    if archaic := _ARCHAIC.fullmatch(letters):
        yield from filter(None, [read(archaic[1] + "'st")])
    elif (parts := _CONTRACTION.fullmatch(letters)) and parts[1] in _CONTRACTING:
        yield from filter(None, [read(parts[1] + ("n't" if parts[2] == "nt" else "'" + parts[2]))])


def _dropped_g(word: str, read: Reader) -> Iterator[Phones]:
    if word.endswith("in'") and (full := read(word[:-1] + "g")) and full[-1] == "NG":
        yield (*full[:-1], "N")


def without_vowel(phones: Phones, place: int) -> Phones:
    return phones[:place] + (("R",) if phones[place].startswith("ER") else ()) + phones[place + 1 :]


def _elided(word: str, read: Reader) -> Iterator[Phones]:
    """An apostrophe for a vowel that is not sung: ev'ry, heav'n, pow'r, wand'ring."""
    for mark in islice(re.finditer(r"(?<=\w)'(?=\w)", word), 2):
        for vowel in "eoiau":
            whole = word[: mark.start()] + vowel + word[mark.end() :]
            if phones := read(whole):
                spans = align(whole, phones)
                weak = [at for at in nuclei(phones) if spans[at][0] == mark.start() and phones[at][-1] == "0"]
                yield without_vowel(phones, weak[0]) if weak and count(phones) > 1 else phones


def _dropped_v(word: str, read: Reader) -> Iterator[Phones]:
    """The poets' o'er and e'er inside longer words: o'erwhelmed, whate'er."""
    whole = re.sub("(?<=[eo])'(?=er)", "v", word)
    if whole != word and (phones := read(whole)):
        yield parse(re.sub(r"V ER\d", "R", " ".join(phones), count=1))


def _clipped(word: str, read: Reader) -> Iterator[Phones]:
    """An apostrophe at either end: 'neath and 'fore, a plural's possessive, or a quotation mark."""
    if word != word.strip("'") and (phones := read(word.removeprefix("'")) or read(word.strip("'"))):
        yield phones
    if word.startswith("'"):
        for whole in filter(None, (read(lost + word[1:]) for lost in ("be", "a", "e", "ex", "re"))):
            if count(whole) > 1:
                yield tuple(chain(*syllabify(whole)[1:]))


def _unstretched(word: str, read: Reader) -> Iterator[Phones]:
    """Letters repeated for length: sooo, goood, yeahhh. Each run is tried doubled and single."""
    runs = [run[0] for run in re.finditer(r"(.)\1*", word)]
    if _STRETCH.search(word):
        # A word seldom ends in a double vowel, so sooo is "so", while goood is "good".
        sizes = [(2, 1) if len(run) > 1 else (1,) for run in runs]
        if runs[-1][0] in "aiouyhw" and "".join(runs[:-1]) not in ("t", "w", "b", "d", "z", "wh", ""):
            sizes[-1] = sizes[-1][::-1]
        for choice in islice(product(*sizes), 32):
            shorter = "".join(run[0] * size for run, size in zip(runs, choice, strict=True))
            # Every choice is tried here, so one that is still stretched needs no second search.
            if phones := _first(shorter) if _STRETCH.search(shorter) else read(shorter):
                yield phones


@lru_cache(maxsize=1 << 16)
def _derived(word: str, depth: int) -> Phones | None:
    def read(simpler: str) -> Phones | None:
        return _first(simpler) or (_derived(simpler, depth - 1) if depth else None)

    # A word one step from the dictionary is likelier than one that is several steps away.
    if depth and (nearer := _derived(word, depth - 1)):
        return nearer
    rules = (
        _dropped_g,
        _contracted,
        _dropped_v,
        _unstretched,
        _clipped,
        _british,
        _inflected,
        _elided,
        _prefixed,
    )
    return next((phones for rule in rules for phones in rule(word, read)), None)


@lru_cache(maxsize=1 << 16)
def known_readings(word: str) -> tuple[Phones, ...]:
    """Every reading that the dictionary or a rule gives a plain word, the one most often sung first."""
    if len(word) > LONGEST_WORD:
        return ()
    found = listed(word)
    # The dictionary has lovin and goin as surnames.
    if word.endswith("in'") or word in _BARE_PARTICIPLES or (word.endswith("in") and not found):
        found = (*_dropped_g(word.removesuffix("'") + "'", _first), *found)
    if not found and (phones := _derived(word, 2) or next(_compounded(word), None)):
        return (phones,)
    return found
