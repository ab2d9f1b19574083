"""How many of OpenEWLD's lead sheets import with the notes and words that music21 reads."""

import warnings
from collections import Counter
from itertools import groupby
from pathlib import Path

import music21

import tunesmith
from tunesmith.corpus.sources import openewld
from tunesmith.corpus.store import find_sources
from tunesmith.evaluation.songcraft.form import common_notes
from tunesmith.theory import QUARTER


def letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))


def written(path: Path) -> tuple[list[tuple[int, int]], list[str]]:
    """music21's notes, as (pitch, ticks) with repeated pitches joined, and every syllable of every verse."""
    parts = music21.converter.parse(path, forceSource=True).parts
    part = max(parts, key=lambda part: sum(bool(note.lyrics) for note in part.recurse().notes))
    for measure in part.getElementsByClass("Measure"):
        voices = sorted(measure.voices, key=lambda voice: -sum(bool(note.lyrics) for note in voice.notes))
        measure.remove(voices[1:])
    notes = [note for note in part.recurse().notes if note.pitches and not isinstance(note, music21.harmony.Harmony)]
    words = [letters(lyric.text or "") for note in notes for lyric in note.lyrics]
    timed = [(max(p.midi for p in n.pitches), round(n.quarterLength * QUARTER)) for n in notes if n.quarterLength]
    return joined(timed), [word for word in words if word]


def joined(notes: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """A tie in one verse may be two syllables in another."""
    return [(pitch, sum(ticks for _, ticks in run)) for pitch, run in groupby(notes, key=lambda note: note[0])]


def covered(wanted: list[object], ours: list[object]) -> float:
    """The share of the page's items that are sung, in the page's order. Repeats put others between them."""
    return common_notes(wanted, ours) / len(wanted)


def verdict(path: Path) -> str:
    notes, words = written(path)
    if not words:
        return "no lyrics"
    try:
        song = tunesmith.load(path)
    except tunesmith.TunesmithError as error:
        return f"refused: {str(error).split(': ', 1)[1]}"
    ours = joined([(note.pitch, note.duration) for note in song.notes()])
    sung = Counter(letters(each.syllable.printed) for each in song.syllables())
    if covered([pitch for pitch, _ in notes], [pitch for pitch, _ in ours]) < 1:
        return "notes differ"
    # Runs of one pitch join up otherwise across a repeat, so a few lengths may differ.
    if covered(notes, ours) < 0.95:
        return "lengths differ"
    return "words differ" if Counter(words) - sung or sung.keys() - {*words, ""} else "the same"


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    verdicts = Counter()
    for path in openewld.files(find_sources("openewld") / "openewld"):
        verdicts[found := verdict(path)] += 1
        if found not in ("the same", "no lyrics"):
            print(f"{path.name}: {found}", flush=True)
    print(dict(verdicts), f"{verdicts['the same'] / (verdicts.total() - verdicts['no lyrics']):.1%}")
