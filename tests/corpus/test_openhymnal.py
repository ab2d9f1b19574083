import pytest
from music21 import converter
from notated_samples import HYMN, music21_notes, sung, timed, write

from tunesmith.corpus.record import UnusableError
from tunesmith.corpus.sources import openhymnal
from tunesmith.theory import Meter


def read(folder, text):
    write(folder / "Complete" / "Hymn" / "Hymn.abc", text, "latin-1")
    (path,) = openhymnal.files(folder)
    return openhymnal.read(path)


def test_the_first_verse_of_the_top_voice_is_read(tmp_path):
    record = read(tmp_path, HYMN)
    assert sung(record) == "The bless- èd _ sun is high, and shines _ on me,"
    assert (record.meter, record.mode, record.tempo, record.events[0].do) == (Meter(3, 4), None, 90, 5)


def test_an_accidental_lasts_for_its_bar_and_along_a_tie(tmp_path):
    assert timed(read(tmp_path, HYMN))[5:8] == [(71, 72, 12), (71, 84, 36), (70, 132, 12)]


@pytest.mark.parametrize("key", ["C", "E", "Db"])
def test_music21_hears_the_same_notes(tmp_path, key):
    head, music = f"X:1\nM:4/4\nL:1/4\nK:{key}\n", "C3/2 D/ E3/4 F/4 G | (3A,Bc' ^d2 | z _e [F2a2] |]"
    record = read(tmp_path, f"{head}[V: S1] {music}\nw: {'la ' * 11}")
    assert timed(record) == music21_notes(converter.parse(head + music, format="abc"))


def test_a_bad_key_makes_the_hymn_unusable(tmp_path):
    with pytest.raises(UnusableError, match="not valid ABC"):
        read(tmp_path, HYMN.replace("K: F", "K: H"))
