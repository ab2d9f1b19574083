"""The dictionaries of pypinyin and ToJyutping, read straight from their data files.

Importing either library builds objects for every entry, which takes longer than composing a song.
Here an entry is decoded only when a lyric asks for it.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgspec

_TONE_MARKS = "\u0304\u0301\u030c\u0300"

# ToJyutping numbers a syllable by its onset, rhyme and tone, in these orders.
_ONSETS = ["", *"bpmfdtnlgk", "ng", "gw", "kw", *"whzcsj"]
_RHYMES = [
    *(vowel + coda for vowel in ("aa", *"aeiou") for coda in ("", *"iumn", "ng", *"ptk")),
    *("oe", "oen", "oeng", "oet", "oek", "eoi", "eon", "eot", "yu", "yun", "yut", "m", "ng"),
]


def _data_file(package: str, name: str) -> bytes:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return Path(spec.origin).with_name(name).read_bytes()


@cache
def numbered(pinyin: str) -> str:
    """Pinyin with its tone mark as a digit, 5 where it has none: `lǜ` gives `lv4`."""
    letters = unicodedata.normalize("NFD", pinyin).replace("u\u0308", "v")
    tone = next((number for number, mark in enumerate(_TONE_MARKS, 1) if mark in letters), 5)
    return re.sub(f"[{_TONE_MARKS}\u0302]", "", letters) + str(tone)


@cache
def _pinyin_characters() -> dict[int, str]:
    return msgspec.json.decode(_data_file("pypinyin", "pinyin_dict.json"), type=dict[int, str])


@cache
def _pinyin_words() -> dict[str, msgspec.Raw]:
    return msgspec.json.decode(_data_file("pypinyin", "phrases_dict.json"), type=dict[str, msgspec.Raw])


def pinyin_of(text: str) -> list[str]:
    """The commonest Mandarin reading of a character or simplified word; empty where it is not listed."""
    if len(text) == 1:
        readings = _pinyin_characters().get(ord(text))
        return [numbered(readings.partition(",")[0])] if readings else []
    entry = _pinyin_words().get(text)
    return [numbered(choices[0]) for choices in msgspec.json.decode(entry)] if entry else []


@cache
def pinyin_syllables() -> frozenset[str]:
    """Every Mandarin syllable, without its tone."""
    return frozenset(numbered(marked)[:-1] for marked in set(",".join(_pinyin_characters().values()).split(",")))


@cache
def _jyutping_entries() -> dict[str, str]:
    """Flatten the trie, in which a node is its characters, its coded readings and its children in braces."""
    trie = _data_file("ToJyutping", "trie.txt").decode()
    entries, prefixes = {}, [""]
    for characters, codes, braces in re.findall(r"([^!-~]+)([!-z~]*)([{}]*)", trie):
        word = prefixes[-1] + characters
        if codes:
            entries[word] = codes
        if braces == "{":
            prefixes.append(word)
        elif braces:
            del prefixes[-len(braces) :]
    return entries


def _decode_jyutping(codes: str) -> Iterator[str]:
    # A tilde joins two syllables of one character (卅 as saa1 aa6), of which a note can take only the first.
    for high, low in re.findall("(.)(.)(?:~..)*", codes):
        sound, tone = divmod((ord(high) - 33) * 90 + ord(low) - 33, 6)
        onset, rhyme = divmod(sound, len(_RHYMES))
        yield f"{_ONSETS[onset]}{_RHYMES[rhyme]}{tone + 1}"


def jyutping_of(text: str) -> list[str]:
    """The commonest Cantonese reading of a character or word; empty where it is not listed."""
    codes = _jyutping_entries().get(text)
    return list(_decode_jyutping(codes))[: len(text)] if codes else []


@cache
def jyutping_syllables() -> frozenset[str]:
    """Every well-formed Cantonese syllable, without its tone."""
    return frozenset(onset + rhyme for onset in _ONSETS for rhyme in _RHYMES)
