"""Standard MIDI files, type 1: a conductor track, the melody with its words, then chords and bass.

The bytes are packed here because importing mido takes several times as long as writing a song.
"""

import struct
from collections.abc import Iterable, Iterator
from enum import IntEnum

from tunesmith.accompaniment import bass_notes, chord_notes
from tunesmith.formats.common import plain_text, section_bars
from tunesmith.formats.synth_lyrics import synth_lyrics
from tunesmith.song import Note, Song
from tunesmith.theory import QUARTER

_Event = tuple[int, bytes]
"""A tick and the message sent at it."""

_NOTE_OFF, _NOTE_ON, _PROGRAM_CHANGE = 0x80, 0x90, 0xC0
_VOICE_OOHS, _PIANO, _FINGERED_BASS = 53, 0, 33
_VELOCITY, _CHORD_VELOCITY, _BASS_VELOCITY, _RELEASE_VELOCITY = 90, 56, 72, 64
_CLOCKS_PER_QUARTER = 24
_THIRTY_SECONDS_PER_QUARTER = 8
_MICROSECONDS_PER_MINUTE = 60_000_000


class _Meta(IntEnum):
    NAME = 0x03
    LYRIC = 0x05
    MARKER = 0x06
    END_OF_TRACK = 0x2F
    TEMPO = 0x51
    METER = 0x58
    KEY = 0x59


def render(song: Song, *, backing: bool = True, midi_lyrics: str = "default") -> bytes:
    synth = midi_lyrics == "synth"
    parts = [_conductor(song), _melody(synth_lyrics(song, held="-") if synth else _karaoke_lyrics(song))]
    if song.chords and backing and not synth:
        parts.append(_backing(b"Chords", 1, _PIANO, _CHORD_VELOCITY, chord_notes(song)))
        parts.append(_backing(b"Bass", 2, _FINGERED_BASS, _BASS_VELOCITY, bass_notes(song)))
    tracks = [_track(events, song.bars * song.meter.bar) for events in parts]
    return _chunk(b"MThd", struct.pack(">HHH", 1, len(tracks), QUARTER)) + b"".join(tracks)


def _conductor(song: Song) -> Iterator[_Event]:
    meter = song.meter
    if title := plain_text(song.title):
        yield 0, _meta(_Meta.NAME, title.encode())
    click = min(_CLOCKS_PER_QUARTER * meter.beat // QUARTER, 255)
    signature = meter.count, meter.unit.bit_length() - 1, click, _THIRTY_SECONDS_PER_QUARTER
    yield 0, _meta(_Meta.METER, bytes(signature))
    yield 0, _meta(_Meta.KEY, struct.pack("b?", song.key.fifths, song.key.mode == "minor"))
    quarter_length = round(_MICROSECONDS_PER_MINUTE * QUARTER / (song.tempo * meter.beat))
    yield 0, _meta(_Meta.TEMPO, quarter_length.to_bytes(3))
    for bar, section in section_bars(song):
        yield bar * meter.bar, _meta(_Meta.MARKER, plain_text(section.label or section.kind).encode())


def _melody(notes: Iterable[tuple[Note, str | None]]) -> Iterator[_Event]:
    yield 0, _meta(_Meta.NAME, b"Melody")
    yield 0, bytes((_PROGRAM_CHANGE, _VOICE_OOHS))
    for note, lyric in notes:
        if lyric is not None:
            yield note.start, _meta(_Meta.LYRIC, lyric.encode())
        yield from _switches(note, 0, _VELOCITY)


def _karaoke_lyrics(song: Song) -> Iterator[tuple[Note, str | None]]:
    for line in song.lines():
        for sung in line.syllables:
            ending = "\r" if sung is line.syllables[-1] else " " if sung.syllable.ends_word else ""
            yield sung.notes[0], plain_text(sung.syllable.printed) + ending if sung.syllable.text else None
            yield from ((note, None) for note in sung.notes[1:])


def _backing(name: bytes, channel: int, program: int, velocity: int, notes: Iterable[Note]) -> Iterator[_Event]:
    yield 0, _meta(_Meta.NAME, name)
    yield 0, bytes((_PROGRAM_CHANGE | channel, program))
    # At one tick the releases sort first, so a note that is struck again is not cut off.
    yield from sorted(event for note in notes for event in _switches(note, channel, velocity))


def _switches(note: Note, channel: int, velocity: int) -> Iterator[_Event]:
    yield note.start, bytes((_NOTE_ON | channel, note.pitch, velocity))
    yield note.end, bytes((_NOTE_OFF | channel, note.pitch, _RELEASE_VELOCITY))


def _track(events: Iterable[_Event], end: int) -> bytes:
    body, now = bytearray(), 0
    for tick, message in (*events, (end, _meta(_Meta.END_OF_TRACK, b""))):
        body += _variable_length(tick - now) + message
        now = tick
    return _chunk(b"MTrk", bytes(body))


def _chunk(kind: bytes, body: bytes) -> bytes:
    return kind + len(body).to_bytes(4) + body


def _meta(kind: _Meta, data: bytes) -> bytes:
    return bytes((0xFF, kind)) + _variable_length(len(data)) + data


def _variable_length(number: int) -> bytes:
    """Seven bits to a byte, with the top bit set on all but the last."""
    groups = [number & 0x7F]
    while (number := number >> 7) > 0:
        groups.append(number & 0x7F | 0x80)
    return bytes(reversed(groups))
