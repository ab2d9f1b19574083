"""Read the sung melody of a MIDI or karaoke file."""

import io
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, groupby, pairwise
from pathlib import Path
from typing import NamedTuple

import mido

from tunesmith.accompaniment import recognise
from tunesmith.errors import TunesmithError
from tunesmith.formats.play_out import MAX_BARS, MAX_NOTES
from tunesmith.formats.score import Bar, Changes, Score, ScoreNote, quarters
from tunesmith.importing.karaoke import Cue, attach_words, title_of, words_of
from tunesmith.lyrics.files import encoding_of
from tunesmith.theory import METERS, Key, Meter

MAX_MEGABYTES = 2

_DRUMS = 9
_NEAR = Fraction(1, 6)
_LEAST_MATCHED = 0.6
_SIXTEENTH, _TRIPLET = Fraction(1, 4), Fraction(1, 3)


class _Voice(NamedTuple):
    """One channel of one track."""

    name: str
    notes: list[ScoreNote]


_Timed = tuple[Fraction, mido.Message]


def read_midi(path: Path) -> Score:
    """The melody is the voice whose notes best coincide with the words. A chord gives its top note."""
    try:
        with path.open("rb") as file:
            return _score(_tracks(file.read(MAX_MEGABYTES * 2**20 + 1)))
    except OSError as error:
        raise TunesmithError(f"cannot read {path.name}: {str(error.strerror).lower()}") from error
    except TunesmithError as error:
        raise TunesmithError(f"cannot read {path.name}: {error}") from error


def _tracks(data: bytes) -> list[list[_Timed]]:
    if len(data) > MAX_MEGABYTES * 2**20:
        raise TunesmithError(f"it is over {MAX_MEGABYTES} MB")
    try:
        # Some programs wrap the file in a header of their own. Latin-1 keeps the bytes of the text as they are.
        midi = mido.MidiFile(file=io.BytesIO(data[max(data.find(b"MThd", 0, 256), 0) :]), charset="latin-1", clip=True)
    except Exception as error:  # mido lets out whatever a damaged file happens to cause
        raise TunesmithError(f"it is not valid MIDI ({str(error)[:80] or 'it is cut short'})") from error
    if midi.ticks_per_beat <= 0:
        raise TunesmithError("it is timed in seconds and not in beats")
    return [
        [
            (Fraction(tick, midi.ticks_per_beat), message)
            for tick, message in zip(accumulate(message.time for message in track), track, strict=True)
        ]
        for track in midi.tracks
    ]


def _score(tracks: list[list[_Timed]]) -> Score:
    sources = [[each for each in track if each[1].type == kind] for kind in ("lyrics", "text") for track in tracks]
    events = sorted((each for track in tracks for each in track if each[1].is_meta), key=lambda each: each[0])
    voices = [voice for track in tracks for voice in _voices(track)]
    if not voices:
        raise TunesmithError("it has no notes")
    # Credits and copyright notices are text events too, but they come at one time and not note by note.
    words = max(sources, key=lambda source: len({time for time, _ in source}) * (0.9 if _is_text(source) else 1))
    if not words or (_is_text(words) and len({time for time, _ in words}) < 3):
        raise TunesmithError("it has no words under its notes")
    names = [message.name for _, message in tracks[0] if message.type == "track_name" and len(tracks) > 1]
    others = [*names, *(message.text for _, message in events if message.type == "marker")]
    encoding = encoding_of("".join([*(message.text for _, message in words), "\n", *others]).encode("latin-1"))

    def decoded(text: str) -> str:
        return text.encode("latin-1").decode(encoding, "replace").replace("\0", "").replace("\ufeff", "")

    cues = words_of([Cue(time, decoded(message.text)) for time, message in words])
    melody = max((_top_line(voice.notes) for voice in voices), key=lambda notes: _fit(cues, notes))
    if _matched(cues, melody) < max(_LEAST_MATCHED * len(cues), 1):
        raise TunesmithError("its words do not line up with the notes of any track")
    notes = _quantised(attach_words(cues, melody, _NEAR))
    markers = [Cue(time, decoded(message.text).strip()) for time, message in events if message.type == "marker"]
    bars = tuple(_bars(events, markers, notes[-1].end))
    title = title_of(decoded(message.text) for _, message in events if message.type == "text")
    if not title and names and not any(message.type == "note_on" for _, message in tracks[0]):
        title = decoded(names[0]).strip()
    return Score(bars, tuple(notes), _tempo(events, notes), _chords(voices, bars), title)


def _is_text(source: Sequence[_Timed]) -> bool:
    return bool(source) and source[0][1].type == "text"


def _voices(track: Sequence[_Timed]) -> Iterator[_Voice]:
    name = next((message.name for _, message in track if message.type == "track_name"), "")
    sounding: dict[tuple[int, int], list[Fraction]] = defaultdict(list)
    channels = defaultdict(list)
    for time, message in track:
        if message.type in ("note_on", "note_off") and message.channel != _DRUMS:
            starts = sounding[message.channel, message.note]
            if message.type == "note_on" and message.velocity:
                starts.append(time)
            elif starts:
                channels[message.channel].append(ScoreNote(starts[0], time - starts.pop(0), message.note))
    for (channel, pitch), starts in sounding.items():
        channels[channel] += (ScoreNote(start, Fraction(1), pitch) for start in starts)
    for notes in filter(None, channels.values()):
        if len(notes) > MAX_NOTES:
            raise TunesmithError(f"a track has over {MAX_NOTES:,} notes")
        yield _Voice(name, sorted(notes, key=lambda note: (note.start, -note.pitch)))


def _top_line(notes: Sequence[ScoreNote]) -> list[ScoreNote]:
    """A played chord's notes come a little apart."""
    line: list[ScoreNote] = []
    for note in notes:
        if not line or note.start - line[-1].start > _NEAR / 2 or note.start >= line[-1].end > line[-1].start:
            line.append(note)
        elif note.pitch > line[-1].pitch:
            line[-1] = note
    return line


def _matched(cues: Sequence[Cue], notes: Sequence[ScoreNote]) -> int:
    onsets = [note.start for note in notes]
    return sum(bisect_left(onsets, cue.time - _NEAR) < bisect_right(onsets, cue.time + _NEAR) for cue in cues)


def _fit(cues: Sequence[Cue], notes: Sequence[ScoreNote]) -> float:
    """A part that plays on every sixteenth meets all the words too, so notes to spare count against it."""
    matched = _matched(cues, notes)
    return matched * (1 + 0.4 * min(matched / len(notes), 1))


def _quantised(notes: Sequence[ScoreNote]) -> list[ScoreNote]:
    """Played times go to sixteenths or triplets, and the gaps that a player leaves are closed. Exact ones stay."""
    exact = all(_is_exact(note.start) for note in notes)
    written = exact and all(_is_exact(note.end) for note in notes)
    starts: list[Fraction] = []
    for note in notes:
        start = note.start if exact else _snapped(note.start)
        starts.append(start if not starts or start > starts[-1] else starts[-1] + _SIXTEENTH / 2)
    timed = []
    for note, start, following in zip(notes, starts, [*starts[1:], notes[-1].end + 4], strict=True):
        end = note.end
        if not written or not note.length:
            nearly = following - end <= max(note.length / 4, _SIXTEENTH)
            end = following if nearly else max(round(end / _SIXTEENTH), start // _SIXTEENTH + 1) * _SIXTEENTH
        timed.append(ScoreNote(start, min(end, following) - start, note.pitch, note.lyric))
    return timed


def _is_exact(time: Fraction) -> bool:
    return not time % (_SIXTEENTH / 2) or not time % (_TRIPLET / 4)


def _snapped(time: Fraction) -> Fraction:
    plain, triplet = (round(time / grid) * grid for grid in (_SIXTEENTH, _TRIPLET))
    return triplet if 3 * abs(triplet - time) < abs(plain - time) else plain


def _bars(events: Sequence[_Timed], markers: Sequence[Cue], end: Fraction) -> Iterator[Bar]:
    meters = {time: message for time, message in events if message.type == "time_signature"}
    keys = {time: Key.parse(message.key) for time, message in events if message.type == "key_signature"}
    changes, key_times, marker_times = sorted(meters), sorted(keys), [marker.time for marker in markers]
    now, meter = Fraction(0), METERS[0]
    for _ in range(MAX_BARS):
        if now in meters:
            meter = Meter(meters[now].numerator, meters[now].denominator)
        following = bisect_right(changes, now)
        until = min([now + quarters(meter), *changes[following : following + 1]])
        key = keys[key_times[max(bisect_right(key_times, now) - 1, 0)]] if keys else None
        labels = markers[bisect_left(marker_times, now) : bisect_left(marker_times, until)]
        yield Bar(now, until - now, meter, key, labels[0].text if labels else "")
        if (now := until) >= end:
            return
    raise TunesmithError(f"it is over {MAX_BARS:,} bars")


def _tempo(events: Sequence[_Timed], notes: Sequence[ScoreNote]) -> float:
    """The one that most notes are sung at."""
    changes = [
        (Fraction(0), 500_000),
        *((t, each.tempo) for t, each in events if each.type == "set_tempo" and each.tempo),
    ]
    onsets, counts = [note.start for note in notes], Counter[int]()
    for (start, tempo), (end, _) in pairwise([*changes, (notes[-1].end, 0)]):
        counts[tempo] += max(bisect_left(onsets, end) - bisect_left(onsets, start), 0)
    return mido.tempo2bpm(counts.most_common(1)[0][0])


def _chords(voices: Sequence[_Voice], bars: Sequence[Bar]) -> Changes:
    """From tracks named Chords and Bass, as Tunesmith writes them."""
    key, sections = bars[0].key or Key(0, "major"), [bar.start for bar in bars if bar.label]
    named = {voice.name: voice.notes for voice in voices}
    basses = {note.start: note.pitch for note in named.get("Bass", ())}
    struck = (
        (start, recognise(frozenset(note.pitch % 12 for note in notes), basses.get(start, 0) % 12, key))
        for start, notes in groupby(named.get("Chords", ()), key=lambda note: note.start)
        if start in basses
    )
    changes = groupby(struck, key=lambda strike: (strike[1], bisect_right(sections, strike[0])))
    return tuple(next(run) for _, run in changes)
