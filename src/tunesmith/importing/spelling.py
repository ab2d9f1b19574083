"""Readings for words that someone has already divided among notes."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from tunesmith.formats.score import Lyric
from tunesmith.lyrics import chinese, english
from tunesmith.lyrics.characters import HAN_RUN, LATIN, check_script
from tunesmith.lyrics.language import Languages, find_languages
from tunesmith.lyrics.limits import MAX_WORD_LETTERS
from tunesmith.lyrics.notices import Notices
from tunesmith.words import Language, Syllable

_PARTS = re.compile(r"([^\w'’]*)(.*?)([^\w'’]*)\Z", re.DOTALL)
_PAUSE = re.compile(r"[.,;:!?…—–，。；：！？、]")
_LETTERS = re.compile(f"[{LATIN}']+")
_ANY_SOUND = "AA1"


def song_languages(lyrics: Sequence[Lyric], chosen: Language | None, notices: Notices) -> Languages:
    text = "".join(lyric.text + " " * lyric.ends_word for lyric in lyrics)
    check_script(unicodedata.normalize("NFKC", text))
    return find_languages(text, chosen, notices)


def read_syllables(line: Sequence[Lyric], languages: Languages) -> Iterator[Syllable]:
    """One for each lyric, with its text as it was written. Of several sounds on one note, the first is read."""
    for is_chinese, run in groupby(map(_unread, line), key=lambda syllable: bool(HAN_RUN.search(syllable.text))):
        syllables = list(run)
        yield from _chinese(syllables, languages) if is_chinese else _english(syllables)


def _unread(lyric: Lyric) -> Syllable:
    opening, text, closing = _PARTS.findall(unicodedata.normalize("NFC", lyric.text))[0]
    if not text:
        opening, text = "", opening
    return Syllable(text, "", "en", lyric.ends_word, opening, closing, bool(_PAUSE.search(closing)))


def _chinese(run: Sequence[Syllable], languages: Languages) -> Iterator[Syllable]:
    phrase: list[Syllable] = []
    for syllable in run:
        phrase.append(syllable)
        if syllable.closing or syllable is run[-1]:
            characters = "".join(HAN_RUN.findall(each.text)[0][0] for each in phrase)
            for written, read in zip(phrase, chinese.read_phrase(characters, languages.characters), strict=True):
                yield replace(written, reading=read.reading, language=read.language, ends_word=read.ends_word)
            phrase = []


def _english(run: Sequence[Syllable]) -> Iterator[Syllable]:
    word: list[Syllable] = []
    for syllable in run:
        word.append(syllable)
        if syllable.ends_word or syllable is run[-1]:
            yield from (replace(each, reading=reading) for each, reading in zip(word, _readings(word), strict=True))
            word = []


def _readings(word: Sequence[Syllable]) -> Sequence[str]:
    found = [_LETTERS.search(unicodedata.normalize("NFKC", each.text).replace("’", "'")) for each in word]
    pieces = [each[0] for each in found if each and each[0].strip("'")]
    if len(pieces) < len(word) or sum(map(len, pieces)) > MAX_WORD_LETTERS:
        return [_ANY_SOUND if each.text else "" for each in word]
    return english.read_sung(pieces)
