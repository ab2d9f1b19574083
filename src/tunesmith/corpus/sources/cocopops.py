"""CoCoPops: English pop songs, from the Billboard charts and from Rolling Stone's list of 500."""

from bisect import bisect_right
from collections import Counter
from fractions import Fraction
from pathlib import Path

from msgspec.structs import replace

from tunesmith.corpus.notated import to_record
from tunesmith.corpus.record import Record
from tunesmith.corpus.sources.cocopops_words import with_words_rejoined, with_words_respelt
from tunesmith.corpus.sources.humdrum import read_humdrum
from tunesmith.formats.score import Score
from tunesmith.theory import Key

_LONGEST_NOTE_AT_A_WORD_END = Fraction(2)
_LONGEST_NOTE_IN_A_WORD = Fraction(4)
_FEWEST_THIRDS = 10
_CLEAR_MAJORITY = 3


def files(folder: Path) -> list[Path]:
    by_song = {_name(path): path for path in sorted(folder.glob("*/Data/*.hum"))}
    return list(by_song.values())


def read(path: Path) -> Record:
    name, score = _name(path), _with_sung_modes(read_humdrum(path))
    if name.startswith("Billboard/"):
        return with_words_rejoined(to_record(score, "cocopops", name, trust_mode=True))
    record = to_record(_with_lengths(score), "cocopops", name, trust_mode=True)
    return with_words_respelt(replace(record, has_lengths=False))


def _name(path: Path) -> str:
    return f"{path.parents[1].name}/{path.stem.removesuffix('.varms')}"


def _with_sung_modes(score: Score) -> Score:
    """The tonics are sound, but many a key called major has a melody that keeps to the minor third."""
    starts = [bar.start for bar in score.bars]
    sung = Counter(
        (key, (note.pitch - key.tonic) % 12)
        for note in score.notes
        if (key := score.bars[bisect_right(starts, note.start) - 1].key)
    )
    minor = {
        key: Key.of(key.tonic, "minor")
        for key, _ in sung
        if sung[key, 3] >= max(_FEWEST_THIRDS, _CLEAR_MAJORITY * sung[key, 4])
    }
    return replace(
        score, bars=tuple(replace(bar, key=minor[bar.key]) if bar.key in minor else bar for bar in score.bars)
    )


def _with_lengths(score: Score) -> Score:
    """Rolling Stone gives onsets alone: let each note last to the next, unless a phrase has clearly ended."""
    notes = []
    ends_word = True
    for note, following in zip(score.notes, [*score.notes[1:], None], strict=False):
        ends_word = note.lyric.ends_word if note.lyric else ends_word
        goes_on = following is not None and not (ends_word and following.lyric)
        longest = _LONGEST_NOTE_IN_A_WORD if goes_on else _LONGEST_NOTE_AT_A_WORD_END
        notes.append(replace(note, length=min(following.start - note.start, longest) if following else longest))
    return replace(score, notes=tuple(notes))
