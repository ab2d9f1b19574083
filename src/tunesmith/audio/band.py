"""What the instruments play."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from tunesmith.accompaniment import bass_notes, chord_notes
from tunesmith.audio import instruments
from tunesmith.audio.sound import Samples, Track
from tunesmith.song import Note, Song
from tunesmith.theory import QUARTER

_MELODY, _CHORDS, _BASS = 0.16, 0.042, 0.1
_ROLL_TICKS = 8
_SLOW_SECONDS = 0.65


class _Stroke(NamedTuple):
    note: Note
    gain: float


def play_melody(song: Song, track: Track) -> None:
    _play(song, track, instruments.flute, (_Stroke(note, _MELODY) for note in song.notes()))


def play_backing(song: Song, track: Track) -> None:
    """The piano breaks its chords under a verse and drives a chorus with a pulse. The last bar rings."""
    entries = [section.lines[0].notes[0].start - song.meter.bar // 2 for section in song.sections[1:]]
    last_bar = (song.bars - 1) * song.meter.bar
    keys: list[_Stroke] = []
    low: list[_Stroke] = []
    struck = groupby(chord_notes(song), key=lambda note: note.start)
    for (start, chord), root in zip(struck, bass_notes(song), strict=True):
        notes = list(chord)
        if start >= last_bar or song.sections[bisect_right(entries, start)].kind != "chorus":
            keys += _broken(notes, song, rings=start >= last_bar)
            low.append(_Stroke(root, _BASS))
        else:
            keys += (stroke for note in notes for stroke in _pulse(note, song.meter.beat, 1.1 * _CHORDS))
            low += _pulse(root, 2 * song.meter.beat, 1.1 * _BASS)
    _play(song, track, instruments.electric_piano, keys)
    _play(song, track, instruments.bass, low)


def _broken(chord: list[Note], song: Song, *, rings: bool) -> Iterator[_Stroke]:
    """The chord rolled upwards, and then its notes one by one."""
    start, end, beat = chord[0].start, chord[0].end, song.meter.beat
    for at, note in enumerate(chord):
        late = min(at * _ROLL_TICKS, note.duration - 1)
        yield _Stroke(Note(start + late, note.duration - late, note.pitch), _CHORDS)
    step = QUARTER // 2 if song.meter.compound or song.seconds(beat) > _SLOW_SECONDS else beat
    for at, time in enumerate(() if rings else range(start + step, end, step)):
        yield _Stroke(
            Note(time, min(2 * step, end - time), chord[(1, -1, 1, 0)[at % 4] % len(chord)].pitch), _CHORDS * 0.7
        )


def _pulse(note: Note, step: int, gain: float) -> Iterator[_Stroke]:
    for at, (start, end) in enumerate(pairwise([*range(note.start, note.end, step), note.end])):
        yield _Stroke(Note(start, end - start, note.pitch), gain * (0.75 if at % 2 else 1))


def _play(song: Song, track: Track, instrument: Callable[[int, float], Samples], strokes: Iterable[_Stroke]) -> None:
    """Each different note is made once."""
    alike = defaultdict(list)
    for note, gain in strokes:
        alike[note.pitch, note.duration].append((song.seconds(note.start), gain))
    for (pitch, duration), times in alike.items():
        sound = instrument(pitch, song.seconds(duration))
        for time, gain in times:
            track.add(time, sound, gain)
