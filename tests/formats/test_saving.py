import subprocess
import sys

import pytest
from readers import check_musicxml, midi_events, parse_xml, read_with_mido
from songs import line, song_of, syllable

from tunesmith import formats
from tunesmith.errors import TunesmithError
from tunesmith.formats import song_file
from tunesmith.song import Line, Note, Section, Sung

SONG = song_of(line("C4:1 D4:1 E4:2", "mor- _ ning"))


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("a.mid", b"MThd"),
        ("a.MIDI", b"MThd"),
        ("a.MusicXML", b"<?xml"),
        ("a.xml", b"<?xml"),
        ("a.b.json", b"{"),
    ],
)
def test_the_suffix_picks_the_format(tmp_path, name, opening):
    formats.save(SONG, str(tmp_path / name))
    assert (tmp_path / name).read_bytes().startswith(opening)


@pytest.mark.parametrize(
    ("name", "reason"),
    [("a.doc", r"must end in \.mid, "), ("a", "must end in"), ("no/a.mid", "does not exist")],
)
def test_unusable_paths_are_refused(tmp_path, name, reason):
    with pytest.raises(TunesmithError, match=reason):
        formats.check_path(tmp_path / name)


@pytest.mark.parametrize("suffix", formats.FORMATS)
def test_a_refusal_leaves_the_old_file(tmp_path, suffix):
    path = tmp_path / f"a{suffix}"
    path.write_bytes(b"old")
    with pytest.raises(TunesmithError, match="already exists"):
        formats.save(SONG, path, replace=False)
    with pytest.raises(TunesmithError, match="runs past bar"):
        formats.save(song_of(line("C4:1", start=10**12)), path)
    assert path.read_bytes() == b"old"


@pytest.mark.parametrize(
    ("typed", "printed", "stored"),
    [
        ('<b>R&B</b> ]]> "it\'s" &amp; \\', None, None),
        ("𠮷 👩\u200d🔬 שיר é" * 20, None, None),
        ("a\0\x1b\x7f\uffffb\r\nc\td", "ab c d", None),
        ("a\udcffb", "ab", "ab"),
    ],
)
def test_text_stays_text_or_is_dropped(typed, printed, stored):
    printed, stored = printed or typed, stored or typed
    words = Line((Sung(syllable(typed, "en"), (Note(0, 480, 60),)),))
    song = song_of(Section(typed, "verse", (words,)), title=typed)

    score = formats.render(song, ".musicxml")
    check_musicxml(score)
    assert parse_xml(score).xpath("//work-title/text() | //rehearsal/text() | //text/text()") == [printed] * 3

    midi = formats.render(song, ".mid")
    conductor = midi_events(midi)[0]
    assert [conductor.name, *(event.text for event in conductor if event.type == "marker")] == [printed] * 2
    assert read_with_mido(midi).words == [(0, printed)]

    assert song_file.parse(formats.render(song, ".json")).title == stored


def test_writers_are_imported_only_when_used():
    program = "import sys, tunesmith.formats; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert "tunesmith.formats" in modules
    assert "musicxml_writer" not in modules
