"""HSD's Mandarin songs: true note lengths and lines, but no bar lines."""

import re
from itertools import groupby
from pathlib import Path

import numpy as np
import rjieba

from tunesmith.corpus.readings import is_han
from tunesmith.corpus.record import Event, Record, UnusableError
from tunesmith.twelfths import STEPS

_TIMED_LINE = re.compile(r"\[(\d+):([\d.]+)\](.*)")


def files(folder: Path) -> list[Path]:
    return sorted((folder / "notation").glob("*.txt"))


def read(path: Path) -> Record:
    lyrics = _TIMED_LINE.findall((path.parents[1] / "lrc" / f"{path.stem}.lrc").read_text("utf-8-sig"))
    melody = [line.split() for line in path.read_text("utf-8-sig").splitlines() if line.strip()]
    characters = [text for *_, line in lyrics for text in line.split()]
    if sum(map(is_han, characters)) < 0.8 * len(characters):
        raise UnusableError("the words are not Chinese")
    events: list[Event] = []
    seconds = np.diff([60 * int(minutes) + float(rest) for minutes, rest, _ in lyrics])
    written = np.array([sum(float(note.split(",")[0]) for note in notes) for notes in melody[:-1]])
    tempo = 60 / float(np.median(seconds / written))
    # The notation leaves out interludes, which only the time stamps show.
    unwritten = np.round(2 * (seconds * tempo / 60 - written)) / 2
    now = 0.0
    for (*_, line), notes, interlude in zip(lyrics, melody, [0, *unwritten.tolist()], strict=True):
        now += interlude if interlude > 1 else 0
        texts = iter(_without_held_repeats(line.split()))
        starts_line = True
        for note in notes:
            quarters, pitch = note.split(",")
            start, now = round(now * STEPS), now + float(quarters)
            if int(pitch):
                text = next(texts, "")
                length = max(1, round(now * STEPS) - start)
                events.append(Event(int(pitch), start, length, text, held=not text, starts_line=starts_line))
                starts_line = False
    return Record("hsd", path.stem, "zh", tuple(events), tempo=tempo)


def _without_held_repeats(characters: list[str]) -> list[str]:
    """Blank the repeats that stand for a melisma, keeping doubles that the dictionary knows, such as 悄悄."""
    texts = []
    for character, run in groupby(characters):
        count = len(list(run))
        sung = 2 if count > 1 and len(rjieba.cut(character * 2, False)) == 1 else 1
        texts += [character] * sung + [""] * (count - sung)
    return texts
