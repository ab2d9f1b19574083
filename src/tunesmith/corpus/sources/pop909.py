"""POP909's Mandarin pop melodies, as aligned to their bars by Dai, Zhang and Dannenberg. They have no words."""

import re
from itertools import accumulate
from pathlib import Path

from tunesmith.chords import Chord
from tunesmith.corpus.harte import read_harte
from tunesmith.corpus.record import Event, Record
from tunesmith.theory import Key, Meter
from tunesmith.twelfths import STEPS, bar_steps

_SIXTEENTH = STEPS // 4


def files(folder: Path) -> list[Path]:
    return sorted((folder / "POP909").glob("*/melody.txt"))


def read(path: Path) -> Record:
    keys = {Key.parse(name.replace(":", " ")) for name in path.with_name("analyzed_key.txt").read_text().split()}
    # The file does not say where a second key begins.
    key = keys.pop() if len(keys) == 1 else None
    events = []
    now = 0
    for pitch, sixteenths in re.findall(r"(\d+) (\d+)", path.read_text()):
        length = int(sixteenths) * _SIXTEENTH
        if int(pitch) and length:
            events.append(Event(int(pitch), now, length, do=key.do if key else None))
        now += length
    return Record(
        "pop909",
        path.parent.name,
        "zh",
        tuple(events),
        meter=_meter(now, path.with_name("human_label1.txt").read_text()),
        mode=key.mode if key else None,
        tempo=float(path.with_name("tempo.txt").read_text()),
        has_melisma=False,
        has_lengths=False,
        chords=_chords(path.with_name("finalized_chord.txt")),
    )


def _chords(path: Path) -> tuple[tuple[int, Chord | None], ...]:
    """Each row opens with a chord and ends with its beats."""
    rows = [row.split() for row in path.read_text().splitlines() if row.strip()] if path.exists() else []
    starts = accumulate((int(row[-1]) * STEPS for row in rows), initial=0)
    return tuple((start, read_harte(row[0])) for start, row in zip(starts, rows, strict=False))


def _meter(length: int, phrases: str) -> Meter | None:
    """The metre in which the melody is as long as its labelled phrases, if there is one."""
    bars = sum(map(int, re.findall(r"\d+", phrases)))
    for meter in (Meter(4, 4), Meter(3, 4)):
        if abs(length / bar_steps(meter) - bars) <= max(2, 0.1 * bars):
            return meter
    return None
