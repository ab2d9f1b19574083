import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from songs import random_song

import tunesmith
from tunesmith import formats
from tunesmith.errors import TunesmithError
from tunesmith.formats import song_file
from tunesmith.song import Line, Note, Origin, Section, Song, Sung
from tunesmith.theory import Key, Meter, Range
from tunesmith.words import Syllable

# Never regenerate this file: it stands for the songs that people have already saved.
VERSION_1 = Path(__file__).with_name("song-v1.json")
TEXT = VERSION_1.read_text(encoding="utf-8")
WORDS = (
    Sung(Syllable("Mor", "M AO1 R", "en", False, "("), (Note(1200, 240, 62), Note(1440, 480, 65))),
    Sung(Syllable("ning", "N IH0 NG", "en", closing="),", breath=True), (Note(1920, 240, 64),)),
    Sung(Syllable("光", "guang1", "zh"), (Note(2160, 720, 62),)),
)
CHORUS = Section("Chorus", "chorus", (Line(WORDS),))
SONG = Song("Morning 早晨", "en", Key(-1, "minor"), Meter(6, 8), 60, (CHORUS,), Origin("composer", 7, Range(60, 76)))


def edited(old, new):
    assert old in TEXT
    return TEXT.replace(old, new, 1).encode()


def test_version_1_always_opens():
    assert tunesmith.load(VERSION_1) == SONG


def test_each_syllable_has_a_readable_line_of_its_own():
    assert formats.render(SONG, ".json").decode() == TEXT


def test_songs_come_back_unchanged():
    for song in map(random_song, range(50)):
        assert song_file.parse(formats.render(song, ".json")) == song


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
def test_an_editor_may_save_it_again(encoding):
    reordered = json.dumps(json.loads(TEXT), sort_keys=True, indent="\t", ensure_ascii=False)
    assert song_file.parse(reordered.replace("\n", "\r\n").encode(encoding)) == SONG


REFUSALS = [
    (b"", "not a song file"),
    (b"[1]", "not a song file"),
    (b'{"title": "x"}', "not a song file"),
    (formats.render(SONG, ".mid"), "not a song file"),
    (TEXT.encode("gb18030"), "not saved as UTF-8"),
    (b"[" * 100_000, "nested too deeply"),
    (edited('"tempo": 60,', '"tempo": 60'), "line 9, column 3"),
    (edited('"tempo": 60', '"tempo": ' + "6" * 9000), "endless number"),
    (edited('"version": 1', '"version": 2, "chords": []'), "version 2.*upgrade"),
    (edited('"version": 1', '"version": true'), 'needs a "version"'),
    (edited('"tempo": 60', '"tempo": 60, "tempo": 90'), "`tempo` is given twice"),
    (edited('"tempo": 60', '"tempo": 6'), "tempo must be from 30"),
    (edited('"pitch": 65', '"pitch": "F4"'), r"`sections\[0\].lines\[0\].syllables\[0\].notes\[1\].pitch`"),
    (edited('"pitch": 64', '"pitch": 640'), r"0 to 127 - at .*syllables\[1\]"),
    (edited('"kind"', '"a\\n' + "b" * 5000 + '": 0, "kind"'), r"unknown field `a b.*sections\[0\]"),
    (edited('"kind"', '"\\ud800": 0, "kind"'), "surrogates"),
    (edited('"start": 1920', '"start": 1900'), "overlap in bar 2"),
    (edited('"start": 2160', f'"start": {10**15}'), "runs past bar 20,000"),
    (edited('"duration": 720', f'"duration": {10**400}'), "runs past bar 20,000"),
    (TEXT.encode().ljust(song_file.MAX_MEGABYTES * 2**20 + 1), "at most 16 MB"),
]


@pytest.mark.parametrize(("data", "reason"), REFUSALS, ids=[reason for _, reason in REFUSALS])
def test_bad_files_are_refused_in_one_short_line(tmp_path, data, reason):
    path = tmp_path / "bad.json"
    path.write_bytes(data)
    with pytest.raises(TunesmithError, match=reason) as refusal:
        tunesmith.load(path)
    message = str(refusal.value).removeprefix(f"cannot read {path}: ")
    assert message.isprintable()
    assert len(message) <= 201


@pytest.mark.parametrize(("name", "reason"), [("missing.json", "no such file"), (".", "directory")])
def test_unreadable_paths_are_refused(tmp_path, name, reason):
    with pytest.raises(TunesmithError, match=reason):
        tunesmith.load(tmp_path / name)


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.integers(0, len(TEXT) - 1), st.text('0123456789-.e"{}[],: x', max_size=3))
def test_a_mistyped_file_is_refused_or_can_be_written(place, typed):
    try:
        song = song_file.parse((TEXT[:place] + typed + TEXT[place + 1 :]).encode())
    except TunesmithError as refusal:
        assert str(refusal).isprintable()  # noqa: PT017
    else:
        assert formats.render(song, ".mid").startswith(b"MThd")
