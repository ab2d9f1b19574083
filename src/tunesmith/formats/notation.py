"""A song as it stands on the staff: bars of printed notes with their ties, slurs, accidentals and words."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Literal, NamedTuple

from tunesmith.errors import TunesmithError
from tunesmith.formats.beams import beams
from tunesmith.formats.common import is_pickup, plain_text
from tunesmith.formats.rhythm import Stretch, Value, spell
from tunesmith.song import Note, Song, Sung
from tunesmith.theory import SCALE, Key

Syllabic = Literal["single", "begin", "middle", "end"]

_SYLLABIC: dict[tuple[bool, bool], Syllabic] = {
    (False, False): "single",
    (False, True): "begin",
    (True, True): "middle",
    (True, False): "end",
}


class Lyric(NamedTuple):
    """A syllable under a note. `extended` draws a line under the rest of its melisma."""

    text: str
    syllabic: Syllabic
    extended: bool
    ends_line: bool


class Head(NamedTuple):
    """What a printed note has that a rest lacks. `tied` and `slurred` list its `stop` and `start`."""

    letter: str
    alteration: int
    octave: int
    shows_accidental: bool
    tied: tuple[str, ...]
    slurred: tuple[str, ...]
    lyric: Lyric | None


class Symbol(NamedTuple):
    """A printed note, or without a head a rest."""

    value: Value
    beams: tuple[str, ...]
    head: Head | None


class _Voiced(NamedTuple):
    note: Note
    sung: Sung
    lyric: Lyric


def notate(song: Song) -> list[list[Symbol]]:
    """The symbols of each bar. A silent bar has none, and a pickup bar lacks its opening rests."""
    sounding: list[list[_Voiced]] = [[] for _ in range(song.bars)]
    for voiced in _voiced_notes(song):
        for index in range(voiced.note.start // song.meter.bar, (voiced.note.end - 1) // song.meter.bar + 1):
            sounding[index].append(voiced)
    bars, accidentals = [], _Accidentals(song.key)
    for index, notes in enumerate(sounding):
        accidentals.cross_bar_line()
        try:
            bars.append(list(_symbols(notes, index * song.meter.bar, song, accidentals)) if notes else [])
        except TunesmithError as error:
            raise TunesmithError(f"bar {index + 1} cannot be written as a score: {error}") from error
    if bars[0] and len(bars) > 1 and is_pickup(next(song.notes()).start, song.meter):
        entry = next(at for at, symbol in enumerate(bars[0]) if symbol.head or symbol.value.triplet)
        del bars[0][:entry]
    return bars


def _voiced_notes(song: Song) -> Iterator[_Voiced]:
    for line in song.lines():
        hyphen_before = False
        for sung, following in zip_longest(line.syllables, line.syllables[1:]):
            syllable = sung.syllable
            hyphen_after = (
                following is not None
                and not syllable.ends_word
                and syllable.language == following.syllable.language == "en"
            )
            extended = len(sung.notes) > 1 and not hyphen_after
            lyric = Lyric(plain_text(syllable.printed), _SYLLABIC[hyphen_before, hyphen_after], extended, not following)
            yield from (_Voiced(note, sung, lyric) for note in sung.notes)
            hyphen_before = hyphen_after


class _Accidentals:
    """A note gets a sign where it departs from the key or the bar so far, or as a reminder a bar later."""

    def __init__(self, key: Key) -> None:
        scale = (key.spell(key.do + step) for step in SCALE)
        self._signature = {letter: alteration for letter, alteration, _ in scale}
        self._in_force: dict[tuple[str, int], int | None] = {}
        self._last_heard: dict[tuple[str, int], int] = {}

    def cross_bar_line(self) -> None:
        heard, self._last_heard = self._last_heard, {}
        self._in_force = {place: None for place in heard if heard[place] != self._signature[place[0]]}

    def needed(self, letter: str, alteration: int, octave: int, *, tied_into: bool) -> bool:
        place = letter, octave
        self._last_heard[place] = alteration
        if tied_into:
            return False
        expected = self._in_force.get(place, self._signature[letter])
        self._in_force[place] = alteration
        return alteration != expected


def _symbols(notes: list[_Voiced], bar_line: int, song: Song, accidentals: _Accidentals) -> Iterator[Symbol]:
    values = spell(list(_stretches(notes, bar_line, song.meter.bar)), song.meter)
    current = 0
    for value, marks in zip(values, beams(values, song.meter), strict=True):
        if value.rest:
            yield Symbol(value, marks, None)
            continue
        note, sung, lyric = notes[current]
        start, end = bar_line + value.start, bar_line + value.end
        letter, alteration, octave = song.key.spell(note.pitch)
        if octave < 0:
            raise TunesmithError(f"MIDI pitch {note.pitch} is below the lowest octave")
        opens, closes = start == sung.notes[0].start, end == sung.notes[-1].end
        head = Head(
            letter,
            alteration,
            octave,
            shows_accidental=accidentals.needed(letter, alteration, octave, tied_into=start > note.start),
            tied=("stop",) * (start > note.start) + ("start",) * (end < note.end),
            slurred=("stop",) * closes + ("start",) * opens if len(sung.notes) > 1 else (),
            lyric=lyric if opens and lyric.text else None,
        )
        yield Symbol(value, marks, head)
        current += end == note.end


def _stretches(notes: list[_Voiced], bar_line: int, length: int) -> Iterator[Stretch]:
    now = 0
    for note, _, _ in notes:
        start = max(note.start - bar_line, 0)
        if start > now:
            yield Stretch(now, start, rest=True)
        now = min(note.end - bar_line, length)
        yield Stretch(start, now, rest=False)
    if now < length:
        yield Stretch(now, length, rest=True)
