"""iComposer's Mandarin and Cantonese songs: pitches and melismas. Its durations are corrupt and not read."""

import re
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

from tunesmith.corpus.readings import add_readings
from tunesmith.corpus.record import Event, Record, UnusableError
from tunesmith.prosody import agreement, share_agreeing, tone_steps

_PITCH_LINE = re.compile(r"[\d,\s]+")
# Cantonese tunes follow their tones (median 0.96), and read that way Mandarin ones are near chance.
_CANTONESE_AGREEMENT = 0.8


def files(folder: Path) -> list[Path]:
    return sorted((folder / "dataset" / "lyrics_note").glob("*.txt"))


def read(path: Path) -> Record:
    lines = [line.strip() for line in path.read_text("utf-8-sig").splitlines() if line.strip()]
    events = []
    for words, pitches in pairwise(lines):
        if _PITCH_LINE.fullmatch(words) or not _PITCH_LINE.fullmatch(pitches):
            continue
        if len(words.split()) != len(pitches.split()):
            continue
        for index, (text, melisma) in enumerate(zip(words.split(), pitches.split(), strict=True)):
            first, *held = map(int, re.findall(r"\d+", melisma))
            events += [
                Event(first, text=text, starts_line=not index),
                *(Event(pitch, held=True) for pitch in held),
            ]
    if not events:
        raise UnusableError("no line has as many notes as characters")
    record = Record("icomposer", path.stem, "yue", tuple(events))
    return record if _cantonese_agreement(record) >= _CANTONESE_AGREEMENT else replace(record, language="zh")


def _cantonese_agreement(record: Record) -> float:
    lines = [[event for event in line if event.text] for line in add_readings(record).lines()]
    return share_agreeing(agreement(tone_steps(line, "yue"), (e.pitch for e in line)) for line in lines) or 0.0
