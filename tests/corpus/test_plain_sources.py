"""The sources that are not in a notation format."""

import pickle
from pathlib import Path

import pytest
from records import made_up_record, write_karaoke, write_pop909

from tunesmith.corpus import numpy_pickle
from tunesmith.corpus.record import UnusableError
from tunesmith.corpus.sources import hsd, icomposer, pop909, yu_canales
from tunesmith.theory import Meter


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def test_a_karaoke_file_keeps_its_words_pitches_and_proportions(tmp_path):
    song = made_up_record(1)
    record = yu_canales.read(write_karaoke(tmp_path, song))
    assert [(e.text, e.ends_word, e.pitch) for e in record.events] == [
        (e.text, e.ends_word, e.pitch) for e in song.events
    ]
    assert [e.start - record.events[0].start for e in record.events] == [4 * (e.start - 42) for e in song.events]
    assert (record.meter, record.has_melisma, round(record.tempo)) == (None, False, 440)


def test_a_pickle_that_would_run_code_is_refused(tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "sprung",)

    (tmp_path / "list.pkl").write_bytes(pickle.dumps(Trap()))
    with pytest.raises(pickle.UnpicklingError):
        numpy_pickle.load(tmp_path / "list.pkl")
    assert not (tmp_path / "sprung").exists()


def test_pop909_has_bars_and_a_key_but_no_words(tmp_path):
    song = made_up_record(1)
    record = pop909.read(write_pop909(tmp_path, song, "A:min"))
    assert [(e.start, e.length, e.do) for e in record.events] == [(e.start, e.length, 0) for e in song.events]
    assert (record.meter, record.mode, record.has_words) == (Meter(4, 4), "minor", False)


def test_hsd_tells_a_melisma_from_a_doubled_word_and_restores_interludes(tmp_path):
    write(tmp_path / "lrc/1.lrc", "\ufeff[00:10.00]悄 悄 的 的\n[00:12.00]风\n[00:14.00]雨\n[00:24.00]云")
    notes = "0.5,60 0.5,62 1,64 1,65 1,0\n4,60\n4,62\n4,64"
    record = hsd.read(write(tmp_path / "notation/1.txt", notes))
    assert [(e.text, e.held, e.start) for e in record.events[:4]] == [
        ("悄", False, 0),
        ("悄", False, 6),
        ("的", False, 12),
        ("", True, 24),
    ]
    assert [line[0].start for line in record.lines()] == [0, 48, 96, 336]
    assert record.tempo == 120


def test_hsd_skips_its_japanese_songs(tmp_path):
    write(tmp_path / "lrc/1.lrc", "[00:10.00]さ く ら")
    with pytest.raises(UnusableError, match="not Chinese"):
        hsd.read(write(tmp_path / "notation/1.txt", "1,60 1,60 2,62"))


@pytest.mark.parametrize(("pitches", "language"), [("60 67 60 67,69 62", "yue"), ("67 60 67 60,62 69", "zh")])
def test_icomposer_is_parted_by_whether_the_tune_follows_cantonese_tones(tmp_path, pitches, language):
    record = icomposer.read(write(tmp_path / "a.txt", f"a title\n時 間 人 生 路\n{pitches}\n少 了 音\n60 62\n"))
    assert record.language == language
    assert [event.text for event in record.events] == ["時", "間", "人", "生", "", "路"]
    assert not record.has_rhythm
