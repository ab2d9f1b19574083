"""Cantonese readings in context."""

from collections.abc import Mapping

from tunesmith.lyrics.chinese.dictionaries import jyutping_of
from tunesmith.lyrics.chinese.script import simplified
from tunesmith.lyrics.chinese.segment import Word, segment


def read(text: str, forced: Mapping[int, str]) -> tuple[list[Word], list[str]]:
    readings: list[str] = []
    while (start := len(readings)) < len(text):
        readings += next(
            filter(None, (jyutping_of(text[start : start + size]) for size in range(6, 0, -1))), [""]
        )
    return segment(simplified(text)), [forced.get(index, reading) for index, reading in enumerate(readings)]
