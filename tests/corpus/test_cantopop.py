import pytest
from music21 import converter
from notated_samples import CANTOPOP, music21_notes, sung, write

from tunesmith.corpus.sources import cantopop


@pytest.fixture
def record(tmp_path):
    write(tmp_path / "Humdrum-files" / "C0001.krn", CANTOPOP)
    (path,) = cantopop.files(tmp_path)
    return cantopop.read(path)


def test_words_sung_in_mandarin_are_left_out(record):
    assert sung(record) == "床 前 明 _ 月 光 疑 是"


def test_readings_have_six_tones(record):
    assert [e.reading for e in record.events if e.text][2:5] == ["ming4", "jyut6", "gwong1"]


def test_phrase_marks_start_lines_and_the_section(record):
    assert [e.text for e in record.events if e.starts_line] == ["床", "疑"]
    assert [(e.text, e.section) for e in record.events if e.starts_section] == [("床", "verse")]


def test_the_key_gives_do_but_no_mode(record):
    assert (record.language, record.mode, record.tempo, record.events[0].do) == ("yue", None, 90, 7)


def test_music21_hears_the_same_notes_before_the_pickup_is_padded(record):
    # music21 takes the length away from a note marked as an appoggiatura.
    heard = music21_notes(converter.parse(CANTOPOP.replace(")P", ")"), format="humdrum"))
    assert [(e.pitch, e.start - 36, e.length) for e in record.events] == heard[:-1]
