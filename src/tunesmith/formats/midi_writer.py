"""Standard MIDI files, type 1: a conductor track, then the melody with its words.

The bytes are packed here because importing mido takes several times as long as writing a song.
"""

import struct
from collections.abc import Iterable, Iterator
from enum import IntEnum

from tunesmith.formats.common import plain_text, section_bars
from tunesmith.song import Song
from tunesmith.theory import QUARTER

_Event = tuple[int, bytes]
"""A tick and the message sent at it."""

_NOTE_OFF, _NOTE_ON, _PROGRAM_CHANGE = 0x80, 0x90, 0xC0
_VOICE_OOHS = 53
_VELOCITY, _RELEASE_VELOCITY = 90, 64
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


def render(song: Song) -> bytes:
    tracks = [_track(events, song.bars * song.meter.bar) for events in (_conductor(song), _melody(song))]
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


def _melody(song: Song) -> Iterator[_Event]:
    yield 0, _meta(_Meta.NAME, b"Melody")
    yield 0, bytes((_PROGRAM_CHANGE, _VOICE_OOHS))
    for line in song.lines():
        for sung in line.syllables:
            ending = "\r" if sung is line.syllables[-1] else " " if sung.syllable.ends_word else ""
            yield (
                sung.notes[0].start,
                _meta(_Meta.LYRIC, (plain_text(sung.syllable.printed) + ending).encode()),
            )
            for note in sung.notes:
                yield note.start, bytes((_NOTE_ON, note.pitch, _VELOCITY))
                yield note.end, bytes((_NOTE_OFF, note.pitch, _RELEASE_VELOCITY))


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
