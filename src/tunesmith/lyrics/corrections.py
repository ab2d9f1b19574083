"""Correcting how one word is read, by writing the reading into the lyric's text."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from tunesmith.errors import TunesmithError
from tunesmith.lyrics import chinese, english
from tunesmith.lyrics.chinese.dictionaries import numbered
from tunesmith.lyrics.english.phones import nuclei
from tunesmith.lyrics.english.pronunciation import readings_of
from tunesmith.lyrics.notices import quoted
from tunesmith.lyrics.reader import read_lyrics
from tunesmith.wishes import whole_number
from tunesmith.words import Language, Lyrics, Syllable, word_spans

_OVERRIDE = r"(?: ?[(（][^()（）\n]*\d[^()（）\n]*[)）])?"
_MOST_TRIES = 60


def word_at(lyrics: Lyrics, line: int, syllable: int) -> Sequence[Syllable]:
    """The word that a syllable is in, or in Chinese the character. Both count from 0."""
    lines = list(lyrics.lines())
    syllables = lines[whole_number("line", line, 0, len(lines) - 1)].syllables
    at = whole_number("syllable", syllable, 0, len(syllables) - 1)
    return next(syllables[span.start : span.stop] for span in word_spans(syllables) if at in span)


def choices(word: Sequence[Syllable]) -> list[tuple[Syllable, ...]]:
    """The word as it is read now, then as the dictionary has it, then with other stresses or tones."""
    text, language = "".join(each.text for each in word), word[0].language
    now = " ".join(each.reading for each in word)
    if language != "en":
        readings = [now, *_other_mandarin(text)] if language == "zh" else [now]
        readings += [now[:-1] + tone for tone in ("12345" if language == "zh" else "123456")]
        return [(Syllable(text, reading, language),) for reading in dict.fromkeys(readings)]
    phones = tuple(now.split())
    unstressed = [re.sub(r"\d", "0", phone) for phone in phones]
    moved = ([*unstressed[:at], unstressed[at][:-1] + "1", *unstressed[at + 1 :]] for at in nuclei(phones))
    sounds = [phones, *readings_of(text), *moved, *[unstressed] * (len(word) == 1)]
    return [english.with_reading(text, reading) for reading in dict.fromkeys(map(" ".join, sounds))]


def correct(text: str, language: Language | None, line: int, syllable: int, reading: str) -> str:
    """The text with the reading in brackets after that word, there and wherever its line is typed again."""
    lyrics = read_lyrics(text, language)
    word = word_at(lyrics, line, syllable)
    reading = _checked(reading, word[0].language)
    before = sum(len(each.syllables) for each in islice(lyrics.lines(), line)) + syllable
    # A mark that no word has shows whether an edit reached this word and not its twin.
    probe = {"en": "ZH OY2 ZH", "zh": "zhuai3", "yue": "kwik1"}[word[0].language]
    words_before = sum(span.stop <= before for span in word_spans(list(lyrics.syllables())))
    for typed, head, tail in islice(_places(text, word), _MOST_TRIES):
        try:
            probed = list(read_lyrics(_replaced(text, typed, f"{head}({probe}){tail}"), lyrics.language).syllables())
        except TunesmithError:
            continue
        if [probed[span.start].reading for span in word_spans(probed)][words_before : words_before + 1] == [probe]:
            return _replaced(text, typed, f"{head}({reading}){tail}")
    raise TunesmithError(f"{quoted(''.join(each.text for each in word))} is not typed as it is sung: type it out first")


def _other_mandarin(character: str) -> Iterator[str]:
    from pypinyin import pinyin

    return map(numbered, pinyin(character, heteronym=True)[0][:4])


def _checked(reading: str, language: Language) -> str:
    if language == "en" and english.is_arpabet(reading):
        return " ".join(reading.upper().split())
    if language != "en" and (parsed := chinese.parse_reading(reading, language)):
        return parsed
    example = {"en": "ARPAbet, such as R EH1 D", "zh": "pinyin, such as chong2", "yue": "jyutping, such as cung4"}
    raise TunesmithError(f"{quoted(reading)} is not a reading: write {example[language]}")


def _places(text: str, word: Sequence[Syllable]) -> Iterator[tuple[str, str, str]]:
    """Each typed line that may hold the word, parted just after it and without any reading that it had."""
    letters = "-?".join("['’‘]" if letter == "'" else re.escape(letter) for each in word for letter in each.text)
    edges = (r"(?<![^\W\d_])", r"(?![^\W\d_])") if word[0].language == "en" else ("", "")
    pattern = re.compile(f"({edges[0]}{letters}{edges[1]}){_OVERRIDE}")
    for typed in dict.fromkeys(text.splitlines()):
        yield from ((typed, typed[: found.end(1)], typed[found.end() :]) for found in pattern.finditer(typed))


def _replaced(text: str, old: str, new: str) -> str:
    return "\n".join(new if typed == old else typed for typed in text.splitlines())
