"""Made-up songs with plain habits, as corpus records and as the files of the data sets."""

import random

import numpy as np
from msgspec.structs import replace

from tunesmith.corpus.readings import add_readings
from tunesmith.corpus.record import Event, Record
from tunesmith.corpus.sources import yu_canales
from tunesmith.theory import Meter

_SCALE = [0, 2, 4, 5, 7, 9, 11, 12, 14]
_NOUNS = "rain road light home stone sky field moon bird night sea hill door wind star".split()
_TROCHEES = ["mor ning", "ri ver", "win dow", "gold en", "sha dow", "gar den", "sil ver", "sum mer"]


def made_up_record(seed, source="cocopops", lines=16, do=0, split="train"):
    """Each line opens with a small word on a pickup, keeps its stresses on the beat and ends on a long note."""
    rng = random.Random(seed)
    events, degree = [], 2
    for line in range(lines):
        words = [rng.choice(["The", "And", "In"])]
        for _ in range(rng.randint(3, 4)):
            words += [rng.choice(_TROCHEES)] if rng.random() < 0.6 else [rng.choice(_NOUNS), rng.choice(["of", "to"])]
        texts = [(piece, piece == word.split()[-1]) for word in [*words, rng.choice(_NOUNS)] for piece in word.split()]
        now = 96 * line + 42
        lengths = [6, *(length for _ in texts[2::2] for length in rng.choice([(6, 6), (6, 6), (9, 3)])), 24]
        for at, ((text, ends_word), length) in enumerate(zip(texts, lengths, strict=True)):
            degree = (
                rng.choice([0, 2, 4, 7]) if length == 24 else min(8, abs(degree + rng.choice([-2, -1, -1, 1, 1, 2])))
            )
            events.append(
                Event(
                    60 + do + _SCALE[degree],
                    now,
                    length,
                    text,
                    ends_word=ends_word,
                    starts_line=not at,
                    do=do,
                )
            )
            now += length
    events[-1] = replace(events[-1], pitch=60 + do)
    record = Record(source, str(seed), "en", tuple(events), Meter(4, 4), "major", 110, song=str(seed), split=split)
    return add_readings(record)


def write_karaoke(folder, record, tempo=110):
    path = folder / "yu-canales" / yu_canales.FOLDER / f"{record.name}.npy"
    path.parent.mkdir(parents=True, exist_ok=True)
    times, attributes, words, syllables = [[]], [[]], [[]], [[]]
    seconds, previous = 5 / tempo, record.events[0].start
    for event in record.events:
        times[-1].append([(event.start - previous) * seconds, event.length * seconds, 440.0, 90])
        attributes[-1].append([float(event.pitch), event.length / 12, 0.0])
        syllables[-1].append(event.text)
        previous = event.start
        if event.ends_word:
            words[-1] = ["".join(syllables[-1])] * len(syllables[-1])
            for part in (times, attributes, words, syllables):
                part.append([])
    array = np.empty((1, 4), object)
    for index, part in enumerate((times, attributes, words, syllables)):
        array[0, index] = part[:-1]
    np.save(path, array)
    return path


def write_pop909(folder, record, key="C:maj"):
    song = folder / "pop909" / "POP909" / record.name
    song.mkdir(parents=True)
    rows, now = [], 0
    for event in record.events:
        rows += [f"0 {(event.start - now) // 3}", f"{event.pitch} {event.length // 3}"]
        now = event.start + event.length
    files = {"melody": "\n".join(rows), "analyzed_key": key, "tempo": "110", "human_label1": f"A{now // 48}"}
    for name, text in files.items():
        (song / f"{name}.txt").write_text(text)
    return song / "melody.txt"
