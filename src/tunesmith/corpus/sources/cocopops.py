"""CoCoPops: English pop songs, from the Billboard charts and from Rolling Stone's list of 500."""

from fractions import Fraction
from pathlib import Path

from msgspec.structs import replace

from tunesmith.corpus.notated import to_record
from tunesmith.corpus.record import Record
from tunesmith.corpus.sources.humdrum import read_humdrum
from tunesmith.formats.score import Score

_LONGEST_NOTE_AT_A_WORD_END = Fraction(2)
_LONGEST_NOTE_IN_A_WORD = Fraction(4)


def files(folder: Path) -> list[Path]:
    by_song = {_name(path): path for path in sorted(folder.glob("*/Data/*.hum"))}
    return list(by_song.values())


def read(path: Path) -> Record:
    name, score = _name(path), read_humdrum(path)
    if name.startswith("RollingStone/"):
        score = _with_lengths(score)
    return to_record(score, "cocopops", name, trust_mode=True)


def _name(path: Path) -> str:
    return f"{path.parents[1].name}/{path.stem.removesuffix('.varms')}"


def _with_lengths(score: Score) -> Score:
    """Rolling Stone gives onsets alone: let each note last to the next, unless a phrase has clearly ended."""
    notes = []
    ends_word = True
    for note, following in zip(score.notes, [*score.notes[1:], None], strict=False):
        ends_word = note.lyric.ends_word if note.lyric else ends_word
        goes_on = following is not None and not (ends_word and following.lyric)
        longest = _LONGEST_NOTE_IN_A_WORD if goes_on else _LONGEST_NOTE_AT_A_WORD_END
        notes.append(
            replace(note, length=min(following.start - note.start, longest) if following else longest)
        )
    return replace(score, notes=tuple(notes))
