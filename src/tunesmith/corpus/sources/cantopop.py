"""The Cantopop corpus: Cantonese songs with their phrases, sections and jyutping."""

import re
from pathlib import Path

from msgspec.structs import replace

from tunesmith.corpus.notated import to_record
from tunesmith.corpus.record import Record
from tunesmith.corpus.sources.humdrum import read_humdrum
from tunesmith.formats.score import ScoreNote

_SUNG_IN_MANDARIN = re.compile(r"M[\u3400-\u9fff]")
_CHECKED_TONES = str.maketrans("789", "136")


def files(folder: Path) -> list[Path]:
    return sorted(folder.glob("Humdrum-files/*.krn"))


def read(path: Path) -> Record:
    """The keys are all written as major, so they give the signature and not the mode."""
    score = read_humdrum(path)
    notes = tuple(_with_six_tones(note) for note in score.notes if not _is_mandarin(note))
    return to_record(replace(score, notes=notes), "cantopop", path.stem, "yue")


def _is_mandarin(note: ScoreNote) -> bool:
    return bool(note.lyric and _SUNG_IN_MANDARIN.match(note.lyric.text))


def _with_six_tones(note: ScoreNote) -> ScoreNote:
    """The older count of nine tones numbers 1, 3 and 6 again as 7, 8 and 9."""
    if not note.lyric:
        return note
    return replace(note, lyric=replace(note.lyric, reading=note.lyric.reading.translate(_CHECKED_TONES)))
