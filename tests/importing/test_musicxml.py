from pathlib import Path

import pytest
from karaoke_samples import lines_of
from notated_samples import LEAD_SHEET, musicxml, note, part, write

import tunesmith
from tunesmith.cli import main


def timed(song):
    return [(each.start, each.duration, each.pitch) for each in song.notes()]


def sheet(words, pitches="C4 D4 E4 G4"):
    """A bar for each four syllables. `words` has a string for each verse."""
    syllables = list(zip(*(verse.split() for verse in words), strict=True))
    bars = (zip(pitches.split(), syllables[at : at + 4], strict=True) for at in range(0, len(syllables), 4))
    return musicxml(part(*("".join(note(pitch, 1, *texts) for pitch, texts in bar) for bar in bars)))


VERSES = ["Rain is on the ri- ver to- night.", "Snow is on the moun- tain a- gain.", "Sun is on the wa- ter at last."]


@pytest.mark.parametrize("suffix", [".musicxml", ".mxl", ".XML"])
def test_a_pickup_a_melisma_and_a_wordless_note_are_all_kept(suffix, tmp_path):
    song = tunesmith.load(write(tmp_path / f"a{suffix}", LEAD_SHEET))
    assert timed(song) == [
        (1440, 480, 60),
        *((1920 + 480 * at, 480, p) for at, p in enumerate([65, 67, 69, 70])),
        (4800, 960, 72),
    ]
    assert lines_of(song) == ["The morn-_ ing’s here!", ""]
    song.save(tmp_path / "b.musicxml")
    assert tunesmith.load(tmp_path / "b.musicxml") == song


@pytest.mark.parametrize("numbers", ["123", "135"])
def test_stacked_verses_are_sung_one_after_another(numbers, tmp_path):
    text = sheet(VERSES).replace('lyric number="3"', f'lyric number="{numbers[2]}"')
    song = tunesmith.load(write(tmp_path / "a.xml", text.replace('lyric number="2"', f'lyric number="{numbers[1]}"')))
    assert lines_of(song) == VERSES
    assert [(s.label, s.lines[0].notes[0].start) for s in song.sections] == [
        ("Verse 1", 0),
        ("Verse 2", 3840),
        ("Verse 3", 7680),
    ]


def test_words_that_no_pass_reaches_are_named(tmp_path):
    text = musicxml(part(note("C4", 2, "my", "your") + note("D4", 2, "love")))
    with pytest.warns(tunesmith.LyricsNotice, match='left out: "your"'):
        assert lines_of(tunesmith.load(write(tmp_path / "a.xml", text))) == ["my love"]


def test_a_file_in_a_chinese_encoding(tmp_path):
    text = '<?xml version="1.0" encoding="GBK"?>' + sheet(["我 们 回 家"])
    song = tunesmith.load(write(tmp_path / "a.xml", text, "gbk"))
    assert [sung.syllable.reading for sung in song.syllables()] == ["wo3", "men5", "hui2", "jia1"]


def test_an_archive_that_unpacks_past_the_limit_is_refused(tmp_path):
    with pytest.raises(tunesmith.TunesmithError, match="over 20 MB unpacked"):
        tunesmith.load(write(tmp_path / "a.mxl", LEAD_SHEET + " " * 21 * 2**20))


@pytest.mark.parametrize("beats", [4, 2])
def test_a_writer_brings_a_verse_and_gets_a_chorus(beats, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = sheet(["Ev- 'ry fi- re fades a- way and leaves the kit- chen cold and grey now"])
    text = text.replace("<beats>4</beats><beat-type>4<", f"<beats>{beats}</beats><beat-type>{beats}<")
    write(Path("verse.mxl"), text)
    Path("all.txt").write_text(
        "[Verse]\nEvery fire fades away\nAnd leaves the kitchen cold and grey now\n\n[Chorus]\nCome home to me"
    )
    assert main(["revise", "verse.mxl", "--lyrics", "all.txt", "-o", "new.json"]) == 0
    old, new = tunesmith.load("verse.mxl"), tunesmith.load("new.json")
    assert timed(new)[:16] == timed(old)
    assert (lines_of(new)[0], [section.kind for section in new.sections]) == (
        "Ev- 'ry fi- re fades a- way",
        ["verse", "chorus"],
    )
    assert (new.meter.count, new.tempo) == (beats, old.tempo)


def test_an_imported_file_is_never_written_over(tmp_path, capsys):
    path = write(tmp_path / "a.musicxml", LEAD_SHEET)
    assert main(["export", str(path), "-o", str(path)]) == 1
    assert "other parts would be lost" in capsys.readouterr().err
    assert path.read_text("utf-8") == LEAD_SHEET
