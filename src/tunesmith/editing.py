"""Changes to a song that need no composer."""

from collections.abc import Callable, Collection, Sequence
from itertools import count

from msgspec.structs import replace

from tunesmith.errors import TunesmithError
from tunesmith.progression import parse_progression, written_out
from tunesmith.song import Harmony, Line, Note, Section, Song, Sung
from tunesmith.theory import SCALE, Key, Range
from tunesmith.wishes import PIANO, whole_number
from tunesmith.words import LyricLine, Lyrics

_FARTHEST = 48


def transpose(song: Song, semitones: int) -> Song:
    """The song in another key, with its chords respelt."""
    semitones = whole_number("transposition", semitones, -_FARTHEST, _FARTHEST)
    key = Key.of(song.key.tonic + semitones, song.key.mode) if semitones % 12 else song.key
    fifths, origin = key.fifths - song.key.fifths, song.origin
    moved = _with_notes(song, lambda _, note: _at_pitch(note, note.pitch + semitones))
    if origin:
        compass = Range(*(min(max(end + semitones, 0), 127) for end in (origin.range.low, origin.range.high)))
        loop = (
            [[each.transposed(fifths) for each in bar] for bar in parse_progression(origin.chords)]
            if origin.chords
            else ()
        )
        origin = replace(origin, range=compass, chords=written_out(loop), revised=True)
    chords = tuple(Harmony(harmony.start, str(harmony.chord.transposed(fifths))) for harmony in song.chords)
    return replace(moved, key=key, chords=chords, origin=origin)


def move_note(song: Song, note: int, steps: int, *, in_repeats: bool = False) -> Song:
    """Move a note, counted from 0 through the song, up or down by steps of the key's scale."""
    places = [(at, within) for at, line in enumerate(song.lines()) for within in range(len(line.notes))]
    line, within = places[whole_number("note", note, 0, len(places) - 1)]
    lines = repeats_of(song, [line]) if in_repeats else {line}

    def moved(at: int, old: Note) -> Note:
        if places[at][0] not in lines or places[at][1] != within:
            return old
        pitch = old.pitch
        for _ in range(abs(whole_number("number of steps", steps, -14, 14))):
            way = 1 if steps > 0 else -1
            pitch = next(each for each in count(pitch + way, way) if (each - song.key.do) % 12 in SCALE)
        return _at_pitch(old, pitch)

    return replace(_with_notes(song, moved), origin=song.origin and replace(song.origin, revised=True))


def originals(song: Song) -> list[int]:
    """For each line, the first that has the same words on the same notes: itself, unless it is a repeat."""
    first_of: dict[object, int] = {}
    found = []
    for at, line in enumerate(song.lines()):
        notes = line.notes
        shape = *(each.reading for each in line.words), *((note.start - notes[0].start, note.pitch) for note in notes)
        found.append(first_of.setdefault(shape, at))
    return found


def repeats_of(song: Song, lines: Collection[int]) -> set[int]:
    """These lines, counted from 0, wherever they come."""
    found = originals(song)
    wanted = {found[line] for line in lines}
    return {at for at, original in enumerate(found) if original in wanted}


def with_line(lyrics: Lyrics, places: Collection[int], new: Sequence[LyricLine]) -> Lyrics:
    """The lyrics with `new` in place of each of those lines."""
    numbers = count()
    sections = (
        replace(s, lines=tuple(each for line in s.lines for each in (new if next(numbers) in places else [line])))
        for s in lyrics.sections
    )
    return replace(lyrics, sections=tuple(sections))


def excerpt(song: Song, first: int, last: int) -> Song:
    """Those lines and all between them, counted from 0, as a song that starts in its first bar."""
    lines, bar = tuple(song.lines())[first : last + 1], song.meter.bar
    start, end = lines[0].notes[0].start // bar * bar, lines[-1].notes[-1].end
    chords = {max(harmony.start - start, 0): harmony.symbol for harmony in song.chords if harmony.start < end}
    part = replace(
        song, title="", sections=(Section("", "verse", lines),), chords=tuple(Harmony(*c) for c in chords.items())
    )
    return _with_notes(part, lambda _, note: replace(note, start=note.start - start))


def _at_pitch(note: Note, pitch: int) -> Note:
    if not PIANO.low <= pitch <= PIANO.high:
        raise TunesmithError("that would take a note off the piano, which runs from A0 to C8")
    return replace(note, pitch=pitch)


def _with_notes(song: Song, change: Callable[[int, Note], Note]) -> Song:
    numbers = count()

    def changed(line: Line) -> Line:
        return Line(tuple(Sung(s.syllable, tuple(change(next(numbers), n) for n in s.notes)) for s in line.syllables))

    return replace(song, sections=tuple(replace(s, lines=tuple(map(changed, s.lines))) for s in song.sections))
