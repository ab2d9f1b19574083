"""A written word as syllables, each with its letters and its sounds."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import replace

from tunesmith.errors import TunesmithError
from tunesmith.lyrics.english.derivation import known_readings
from tunesmith.lyrics.english.guessing import is_hum, murmured
from tunesmith.lyrics.english.hyphenation import cuts
from tunesmith.lyrics.english.letters import (
    LETTER_NAMES,
    LONGEST_WORD,
    characters,
    is_spelt_out,
    plain,
    squeezed,
)
from tunesmith.lyrics.english.phones import VOWELS, Phones, count, is_arpabet, parse, syllabify
from tunesmith.lyrics.english.pieces import read_sung
from tunesmith.lyrics.english.pronunciation import readings_of
from tunesmith.lyrics.english.variants import in_context, listed, written_out
from tunesmith.words import Syllable

# Parts that sound unlike the same letters alone, by whether another part comes first: re-enter, rock-n-roll.
_JOINING = {(False, "re"): ("R", "IY0"), (False, "de"): ("D", "IY0"), (True, "n"): ("AH0", "N")}


def _word(texts: list[str], readings: Iterable[str]) -> tuple[Syllable, ...]:
    return tuple(
        Syllable(text, reading, "en", ends_word=number == len(texts))
        for number, (text, reading) in enumerate(zip(texts, readings, strict=True), 1)
    )


def _letter_count(word: str) -> int:
    return len(plain(word).replace("'", ""))


def _cased_like(word: str, text: str) -> str:
    return text.upper() if word.isupper() else text.capitalize() if word[0].isupper() else text


def _letter_by_letter(word: str) -> list[str]:
    texts: list[str] = []
    for letter in characters(word.lstrip("'")):
        if plain(letter) == "w":
            texts += ["DOU", "BLE", "U"] if letter.isupper() else ["dou", "ble", "u"]
        elif letter == "'":
            texts[-1] += letter
        else:
            texts.append(letter)
    return [word.removesuffix(word.lstrip("'")) + texts[0], *texts[1:]]


def _divided(word: str, phones: Phones) -> tuple[Syllable, ...]:
    letters = characters(word)
    places = [0, *cuts(plain(word), phones), len(letters)]
    texts = ["".join(letters[start:end]) for start, end in pairwise(places)]
    return _word(texts, map(" ".join, syllabify(phones)))


def _read_solid(word: str, before: str) -> tuple[Syllable, ...]:
    """A word with no hyphens."""
    letters = plain(word)
    if full := written_out(letters, before):
        return _read_solid(_cased_like(word, full), before)
    if len(squeezed(letters)) > LONGEST_WORD:
        return _read_in_stretches(word)
    phones = in_context(letters, before, readings_of(word))
    is_initials = count(phones) > 1 and is_spelt_out(letters, phones)
    if is_initials or count(phones) > max(_letter_count(word), 1):
        parts = [part for letter in letters if letter != "'" for part in syllabify(LETTER_NAMES[letter])]
        return _word(_letter_by_letter(word), map(" ".join, parts))
    return _divided(word, phones)


def _read_in_stretches(word: str) -> tuple[Syllable, ...]:
    letters = characters(word)
    stretches = ("".join(letters[at : at + LONGEST_WORD]) for at in range(0, len(letters), LONGEST_WORD))
    syllables = [syllable for stretch in stretches for syllable in _read_solid(stretch, "")]
    return _word([each.text for each in syllables], (each.reading for each in syllables))


def _is_one_word(parts: list[str]) -> bool:
    """Whether hyphens divide one word (fi-re, lo-o-ove) and not several (la-la, l-o-v-e, b-baby)."""
    if len(set(parts)) == 1 or all(len(part) == 1 for part in parts) or listed("-".join(parts)):
        return False
    whole = squeezed("".join(parts))
    if not listed(whole) and (all(map(listed, parts)) or not known_readings(whole)):
        return False
    sizes = [count(readings_of(part)[0]) for part in parts]
    is_fully_divided = any(count(reading) <= len(parts) for reading in known_readings(whole))
    return is_fully_divided or not all(map(listed, parts)) or max(sizes) == 1


def _read_divided(parts: list[str]) -> tuple[Syllable, ...]:
    word = "".join(parts)
    if min(map(count, readings_of(word))) > len(parts) and any(count(readings_of(p)[0]) > 1 for p in parts):
        return _read_solid(word, "")  # only some of its syllables are marked: beauti-ful
    return _word(parts, read_sung(parts))


def _read_compound(parts: list[str], before: str) -> tuple[Syllable, ...]:
    plains = list(map(plain, parts))
    is_spelling = all(len(part) == 1 for part in plains)
    whole = next((part for part in reversed(plains) if len(part) > 2), "")
    syllables: list[Syllable] = []
    for part, letters in zip(parts, plains, strict=True):
        if syllables:
            syllables[-1] = replace(syllables[-1], closing="-")
        if is_spelling and letters == "a":
            syllables += _divided(part, LETTER_NAMES["a"])
        elif not is_spelling and (bool(syllables), letters) in _JOINING:
            syllables += _divided(part, _JOINING[bool(syllables), letters])
        elif letters != whole and whole.startswith(letters) and re.fullmatch("[^aeiouy']+", letters):
            syllables += _divided(part, murmured(letters))  # a stammer: b-b-baby
        else:
            syllables += _read_solid(part, before)
        before = letters
    return tuple(syllables)


def _parts(word: str) -> list[str]:
    """The stretches between hyphens. An apostrophe on its own stays with its neighbour."""
    parts: list[str] = []
    for part in word.split("-"):
        if parts and not (part.strip("'") and parts[-1].strip("'")):
            parts[-1] += part
        else:
            parts.append(part)
    return parts if parts[0] else [word]


@lru_cache(maxsize=1 << 14)
def read_word(word: str, *, before: str = "") -> tuple[Syllable, ...]:
    """The syllables of a word of Latin letters, apostrophes and hyphens. Capitals make no difference.

    Args:
        word: As written. Hyphens either force a split (`fi-re`) or join a compound (`broken-hearted`).
        before: The previous word in lower case, which tells `to record` from `the record`.
    """
    parts = _parts(word)
    if len(parts) == 1:
        return _read_solid(parts[0], before)
    return _read_divided(parts) if _is_one_word(list(map(plain, parts))) else _read_compound(parts, before)


def is_known(word: str) -> bool:
    """Whether the dictionary or a spelling rule explains the word, so that nothing is guessed."""
    parts = [squeezed(plain(part)) for part in _parts(word)]
    return all(is_hum(part) or known_readings(part) for part in parts) or bool(known_readings("".join(parts)))


def with_reading(word: str, arpabet: str) -> tuple[Syllable, ...]:
    """The syllables of a word whose sounds the writer gave, as in `read(R EH1 D)`."""
    phones, parts = parse(arpabet.upper()), _parts(word)
    shown = f"{word}({' '.join(arpabet.split())})"
    if not is_arpabet(arpabet) or VOWELS.intersection(phones):
        raise TunesmithError(f"{shown} needs ARPAbet with a stress digit on each vowel, as in read(R EH1 D)")
    if max(len(word), len(phones)) > LONGEST_WORD:
        raise TunesmithError(f"a word with a reading can have at most {LONGEST_WORD} letters and sounds")
    if len(parts) == count(phones):
        return _word(parts, map(" ".join, syllabify(phones)))
    if count(phones) > _letter_count("".join(parts)):
        raise TunesmithError(f"{shown} has more syllables than letters; spell the word out")
    return _divided("".join(parts), phones)
