"""OpenUtau's project file: YAML, with one track that has no singer chosen."""

import json

from tunesmith.formats.common import plain_text
from tunesmith.formats.synth_lyrics import synth_lyrics
from tunesmith.song import Note, Song
from tunesmith.theory import QUARTER

_VIBRATO_FROM_SECONDS = 0.6


def render(song: Song) -> bytes:
    tempo = f"{song.tempo * song.meter.beat / QUARTER:g}"
    # Whole English words need a phonemizer that has a dictionary.
    phonemizer = "Plugin.Builtin.ArpasingPhonemizer" if song.language == "en" else "Core.DefaultPhonemizer"
    notes = "".join(_note(song, note, lyric) for note, lyric in synth_lyrics(song, held="+~"))
    return f"""\
name: {_quoted(song.title)}
comment: ""
output_dir: Vocal
cache_dir: UCache
ustx_version: "0.6"
resolution: {QUARTER}
bpm: {tempo}
beat_per_bar: {song.meter.count}
beat_unit: {song.meter.unit}
key: {song.key.do}
time_signatures:
- {{bar_position: 0, beat_per_bar: {song.meter.count}, beat_unit: {song.meter.unit}}}
tempos:
- {{position: 0, bpm: {tempo}}}
tracks:
- track_name: Melody
  phonemizer: OpenUtau.{phonemizer}
  renderer_settings: {{}}
voice_parts:
- name: Melody
  track_no: 0
  position: 0
  duration: {song.bars * song.meter.bar}
  notes:
{notes}wave_parts: []
""".encode()


def _note(song: Song, note: Note, lyric: str) -> str:
    """OpenUtau needs every note to have a pitch curve and a vibrato."""
    vibrato = 60 if song.seconds(note.duration) >= _VIBRATO_FROM_SECONDS else 0
    return f"""\
  - position: {note.start}
    duration: {note.duration}
    tone: {note.pitch}
    lyric: {_quoted(lyric)}
    pitch: {{data: [{{x: -40, y: 0, shape: io}}, {{x: 40, y: 0, shape: io}}], snap_first: true}}
    vibrato: {{length: {vibrato}, period: 175, depth: 25, in: 10, out: 10, shift: 0, drift: 0}}
"""


def _quoted(text: str) -> str:
    """A JSON string is a YAML one. Bare, `no` would be false."""
    return json.dumps(plain_text(text), ensure_ascii=False)
