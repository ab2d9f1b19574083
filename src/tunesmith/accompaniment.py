"""A plain accompaniment for a song's chords: block chords under the tune, and a bass."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from tunesmith.chords import KINDS, Chord
from tunesmith.song import Note, Song
from tunesmith.theory import Key

_CHORD_FLOOR, _CHORD_CEILING = 50, 60
_BASS_FLOOR = 36


def chord_notes(song: Song) -> Iterator[Note]:
    """Each chord in close position, in the inversion that moves least from the one before."""
    voicing = [55, 60, 64]
    for start, end, chord in _strikes(song):
        options = (_close_position(chord, lowest) for lowest in range(_CHORD_FLOOR, _CHORD_CEILING + 1))
        voicing = min(options, key=lambda option, last=voicing: _distance(option, last))  # type: ignore[misc]
        yield from (Note(start, end - start, pitch) for pitch in voicing)


def bass_notes(song: Song) -> Iterator[Note]:
    for start, end, chord in _strikes(song):
        yield Note(start, end - start, _BASS_FLOOR + (chord.bass_class - _BASS_FLOOR) % 12)


@cache
def recognise(classes: frozenset[int], bass: int, key: Key) -> Chord | None:
    """The common chord that would be played as these pitch classes, spelt for the key."""
    spellings = {7 * fifths % 12: fifths for fifths in range(key.fifths - 4, key.fifths + 8)}
    for root in sorted(spellings, key=lambda root: root != bass):
        for suffix in (*KINDS, "add9", "madd9", "7sus4"):
            chord = Chord(spellings[root], suffix, None if root == bass else spellings[bass])
            if classes == set(_close_position(chord, 0)):
                return chord
    return None


def _strikes(song: Song) -> Iterator[tuple[int, int, Chord]]:
    """Each chord is struck when it comes, and again on each bar line that it lasts over."""
    bar = song.meter.bar
    ends = [*(harmony.start for harmony in song.chords[1:]), song.bars * bar]
    for harmony, end in zip(song.chords, ends, strict=False):
        chord, times = harmony.chord, [harmony.start, *range((harmony.start // bar + 1) * bar, end, bar), end]
        yield from ((start, until, chord) for start, until in pairwise(times))


def _close_position(chord: Chord, lowest: int) -> list[int]:
    # The bass has the root, so a rich chord can do without it and its fifth.
    spare = [(chord.root_class + semitones) % 12 for semitones in (0, 7)][: max(len(chord.classes) - 4, 0)]
    return sorted(lowest + (each - lowest) % 12 for each in chord.classes.difference(spare))


def _distance(one: Sequence[int], other: Sequence[int]) -> int:
    return abs(one[0] - other[0]) + abs(one[-1] - other[-1]) + 2 * (one[-1] - one[-2] == 1)
