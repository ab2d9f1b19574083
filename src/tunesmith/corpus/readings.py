"""Giving a record's syllables their sounds, by the same readers that users' lyrics go through."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from msgspec.structs import replace

from tunesmith.corpus.record import Event, Record, UnusableError, spelling, words_of
from tunesmith.errors import TunesmithError
from tunesmith.lyrics import chinese, english

_LEAST_ENGLISH = 0.85
_HAN = re.compile(f"[{chinese.HAN}]")


def add_readings(record: Record) -> Record:
    if not record.has_words:
        return record
    read = _read_english(record) if record.language == "en" else _read_chinese(record, record.language)
    return record.with_events([next(read) if event.text else event for event in record.events])


def _read_english(record: Record) -> Iterator[Event]:
    words = list(words_of(record.events))
    if sum(english.is_known(spelling(word)) for word in words) < _LEAST_ENGLISH * len(words):
        raise UnusableError("the words are not English")
    for word in words:
        for event, reading in zip(word, english.read_sung(tuple(event.text for event in word)), strict=True):
            yield replace(event, reading=reading)


def _read_chinese(record: Record, language: Literal["zh", "yue"]) -> Iterator[Event]:
    for line in record.lines():
        for is_chinese, run in groupby((event for event in line if event.text), key=lambda e: is_han(e.text)):
            events = list(run)
            if not is_chinese:
                yield from (replace(event, reading="") for event in events)
                continue
            try:
                syllables = chinese.read_phrase("".join(event.text for event in events), language)
            except TunesmithError:
                yield from events
                continue
            for event, syllable in zip(events, syllables, strict=True):
                yield replace(event, reading=event.reading or syllable.reading, ends_word=syllable.ends_word)


def is_han(text: str) -> bool:
    return bool(_HAN.fullmatch(text))
