import json
import os
import subprocess

import pytest
import yaml
from msgspec.structs import replace
from readers import midi_events
from songs import line, random_song, song_of

import tunesmith
from tunesmith import formats
from tunesmith.song import Harmony

MORNING = replace(
    song_of(
        line("C4:1 D4:1 E4:1 F4:1 G4:1 A4:1 B4:1", "mor- _ ning, no on null 风"), title='a: "<&>" #b\n', meter="6/8"
    ),
    chords=(Harmony(0, "C"),),
)
READ_BACK = """
import json, pathlib, sys
from libresvip.plugins.ustx.ustx_converter import OpenUtauConverter as c
tracks = (c.load(pathlib.Path(name), {"import_pitch": False}).track_list[0] for name in sys.argv[1:])
print(json.dumps([[[n.start_pos, n.length, n.key_number, n.lyric] for n in t.note_list] for t in tracks]))
"""


def test_ustx_has_whole_words_as_strings_and_the_tempo_in_quarters():
    data = formats.render(MORNING, ".ustx")
    project = yaml.safe_load(data)
    notes = project["voice_parts"][0]["notes"]
    assert [note["lyric"] for note in notes] == ["morning", "+~", "+", "no", "on", "null", "风"]
    assert [(n["position"], n["duration"], n["tone"]) for n in notes][1] == (480, 480, 62)
    assert (project["name"], project["tempos"][0]["bpm"]) == ('a: "<&>" #b ', 144)
    assert b"ustx_version" in b"".join(data.splitlines()[:10])


def test_the_synth_profile_has_a_lyric_on_every_note_and_no_band():
    _, melody = midi_events(formats.render(MORNING, ".mid", midi_lyrics="synth"))
    assert [event.text for event in melody if event.type == "lyrics"] == ["morning", "-", "+", "no", "on", "null", "风"]


def test_midi_can_leave_the_band_out():
    assert [len(midi_events(formats.render(MORNING, ".mid", backing=backing))) for backing in (True, False)] == [4, 2]


@pytest.mark.parametrize("option", [{"sing": True}, {"backing": False}, {"midi_lyrics": "synth"}])
def test_an_option_that_the_format_cannot_honour_is_refused(option, tmp_path):
    with pytest.raises(tunesmith.TunesmithError, match=r"needs a \.(wav|mid)"):
        MORNING.save(tmp_path / "a.pdf", **option)


def test_libresvip_reads_the_same_notes_and_words(tmp_path):
    python = os.environ.get("LIBRESVIP_PYTHON") or pytest.skip("needs LibreSVIP's interpreter in LIBRESVIP_PYTHON")
    songs = [MORNING, *map(random_song, range(12))]
    for at, song in enumerate(songs):
        song.save(tmp_path / f"{at}.ustx")
    command = [python, "-c", READ_BACK, *(f"{at}.ustx" for at in range(len(songs)))]
    read = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout)
    assert [note[3] for note in read[0]] == ["morning", "-", "+", "no", "on", "null", "风"]
    for song, notes in zip(songs, read, strict=True):
        assert [note[:3] for note in notes] == [[note.start, note.duration, note.pitch] for note in song.notes()]
        assert "".join(note[3].strip("+-") for note in notes) == "".join(s.syllable.text for s in song.syllables())
