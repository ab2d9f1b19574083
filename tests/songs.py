"""Songs for tests: written out in a line of text, or drawn at random from a seed."""

import random
from fractions import Fraction

from tunesmith.song import Line, Note, Origin, Section, Song, Sung
from tunesmith.theory import METERS, QUARTER, Key, Meter, Range, parse_pitch
from tunesmith.words import Syllable

_WORDS = {
    "en": [
        "the",
        "light",
        "mor-ning",
        "riv-er",
        "car-ry",
        "me",
        "home",
        "re-mem-ber",
        "I'm",
        "slow",
        "ca-fé",
    ],
    "zh": ["月-光", "照", "我", "回-家", "的", "小-河-边", "风", "OK"],
    "yue": ["我-哋", "喺", "海-邊", "唱", "一-齊", "行"],
}
_READINGS = {"en": "L AA1", "zh": "la1", "yue": "laa1"}
_SECTIONS = [("Verse 1", "verse"), ("Chorus", "chorus"), ("Verse 2", "verse"), ("Bridge", "bridge")]
_SIMPLE_FIGURES = [
    [480], [480], [240, 240], [240, 240], [960], [720, 240], [360, 120], [240, 480, 240], [120, 240, 120],
    [240, 120, 120], [160, 160, 160], [320, 160], [320, 320, 320], [240, 720], [240, 1200],
]  # fmt: skip
_COMPOUND_FIGURES = [[720], [480, 240], [240, 240, 240], [360, 120, 240], [240, 480], [1200, 240], [1440]]


def syllable(text, language=None, **fields):
    """A syllable. A final hyphen says that its word goes on, and final punctuation is its `closing`."""
    language = language or ("zh" if text >= "\u3400" else "en")
    letters = text.removesuffix("-").rstrip(",.!?，。")
    closing = text.removesuffix("-")[len(letters) :]
    fields = {"ends_word": not text.endswith("-"), "closing": closing, **fields}
    return Syllable(letters, _READINGS[language], language, **fields)


def line(tune, words=None, start=0):
    """A line from notes such as `C4:1 D4:1/2 r:1/2`, with lengths in quarter notes and `r` for a rest.

    `words` has an entry for each note, as in `mor- _ ning`, where `_` holds the syllable before it.
    """
    notes = []
    for entry in tune.split():
        name, quarters = entry.split(":")
        duration = int(Fraction(quarters) * QUARTER)
        if name != "r":
            notes.append(Note(start, duration, parse_pitch(name)))
        start += duration
    held = []
    for text, note in zip(words.split() if words else ["la"] * len(notes), notes, strict=True):
        if text != "_":
            held.append((syllable(text), []))
        held[-1][1].append(note)
    return Line(tuple(Sung(word, tuple(notes)) for word, notes in held))


def song_of(*parts, title="Test", language="en", key="C", meter="4/4", tempo=96):
    """A song from sections, or from the lines of one verse."""
    sections = parts if isinstance(parts[0], Section) else (Section("Verse", "verse", parts),)
    return Song(title, language, Key.parse(key), Meter.parse(meter), tempo, sections)


def random_song(seed, *, meter=None, language=None, grid=None, sections=2, lines=2, words=5):
    """A song with pickups, rests, melismas and chromatic notes.

    Its rhythms are common figures, or with `grid` any multiples of that many ticks.
    """
    rng = random.Random(seed)
    meter = meter or rng.choice(METERS)
    language = language or rng.choice(list(_WORDS))
    key = Key(rng.randint(-7, 7), rng.choice(["major", "minor"]))
    low = rng.choice([41, 48, 55, 60])
    times, pitches = _times(rng, meter, grid), _pitches(rng, key, low)

    def random_line():
        sung = []
        for word in rng.choices(_WORDS[language], k=words):
            for text in (word + rng.choice(["", "", "", ","])).replace("-", "- ").split():
                notes = tuple(Note(*next(times), next(pitches)) for _ in range(rng.choice([1, 1, 1, 1, 2, 3])))
                sung.append(Sung(syllable(text, "en" if text.isascii() else language), notes))
        return Line(tuple(sung))

    stanzas = tuple(
        Section(*_SECTIONS[index % len(_SECTIONS)], tuple(random_line() for _ in range(lines)))
        for index in range(sections)
    )
    origin = Origin("random", seed, Range(low, low + 16))
    return Song(f"Song {seed}", language, key, meter, rng.randint(60, 140), stanzas, origin)


def _times(rng, meter, grid):
    unit = grid or meter.beat
    now = unit * rng.randrange(-(-meter.bar // unit))
    while True:
        if grid:
            figure = [grid * rng.randint(1, rng.choice([4, 8, 16, 60]))]
        else:
            figure = rng.choice(_COMPOUND_FIGURES if meter.compound else _SIMPLE_FIGURES)
        for duration in figure:
            if rng.random() > 0.12:
                yield now, duration
            now += duration
        if rng.random() < 0.02:
            now += 2 * meter.bar


def _pitches(rng, key, low):
    scale = [pitch for pitch in range(low, low + 17) if (pitch - key.do) % 12 in (0, 2, 4, 5, 7, 9, 11)]
    degree = len(scale) // 2
    while True:
        degree = min(max(degree + rng.choice([-2, -1, -1, 0, 1, 1, 2]), 0), len(scale) - 1)
        yield rng.randint(low, low + 16) if rng.random() < 0.1 else scale[degree]
