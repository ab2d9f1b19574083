"""Mandarin readings in context."""

from collections.abc import Mapping

from tunesmith.lyrics.chinese.dictionaries import pinyin_of
from tunesmith.lyrics.chinese.script import simplified
from tunesmith.lyrics.chinese.segment import Word, segment


def read(text: str, forced: Mapping[int, str]) -> tuple[list[Word], list[str]]:
    words = segment(simplified(text))
    readings = [
        r for word in words for r in pinyin_of(word.text) or ["".join(pinyin_of(c)) for c in word.text]
    ]
    readings = [forced.get(index, reading) for index, reading in enumerate(readings)]
    for index in range(len(text) - 1):
        if index not in forced and readings[index][-1:] == readings[index + 1][-1:] == "3":
            readings[index] = readings[index][:-1] + "2"
    return words, readings
