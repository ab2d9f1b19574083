import random

import mido
import pytest
from karaoke_samples import lines_of, notes, save, track, words

import tunesmith

TUNE = [67, 69, 71, 72, 74, 72, 71, 66, 67]


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        ("lyrics", "The |mor||ning |light\r|is |on |the |sea\r"),
        ("lyrics", "The|mor-||ning|light\r\n|is|on|the|sea"),
        ("lyrics", "The|mor|-|-ning|light\n|is|on|the|sea"),
        ("lyrics", "The| mor||ning| light|\nis| on| the| sea"),
        ("lyrics", "The |mor||ning |light\r|is on the sea\r"),
        ("text", "\\The| mor||ning| light|/is| on| the| sea"),
    ],
)
def test_every_way_of_spelling_gives_the_same_song(kind, texts, tmp_path):
    song = tunesmith.load(save(tmp_path / "a.kar", track(*words(texts, kind), *notes(TUNE))))
    assert lines_of(song) == ["The mor-_ ning light", "is on the sea"]
    assert [sung.syllable.reading for sung in song.syllables()][1:3] == ["M AO1 R", "N IH0 NG"]
    assert (str(song.key), song.tempo, str(song.meter)) == ("G major", 120, "4/4")


def test_the_melody_is_found_among_a_band_and_played_times_are_tidied(tmp_path):
    rng = random.Random(1)
    played = [(tick + rng.randint(-6, 6), message) for tick, message in notes(TUNE, length=80, start=384, channel=3)]
    path = save(
        tmp_path / "a.kar",
        track((0, mido.MetaMessage("set_tempo", tempo=300_000)), (300, mido.MetaMessage("set_tempo", tempo=750_000))),
        track(
            *words("@KMIDI KARAOKE FILE|@TSea Light|@TSomebody", "text", 0),
            *words("\\The| mor||ning| light|\\is| on| the| sea", "text", start=380),
        ),
        track(*notes([36] * 14, channel=9)),
        track(*notes([84, 88] * 30, step=24, length=24, channel=1)),
        track(*played, *notes([pitch - 4 for pitch in TUNE], start=386, length=70, channel=3)),
        track(*notes([43] * 7, step=192, channel=2)),
    )
    song = tunesmith.load(path)
    assert [(note.start, note.pitch) for note in song.notes()] == [(1920 + 480 * at, p) for at, p in enumerate(TUNE)]
    assert {note.duration for note in list(song.notes())[:-1]} == {480}
    assert (song.title, song.tempo, [section.label for section in song.sections]) == (
        "Sea Light",
        80,
        ["Verse 1", "Verse 2"],
    )


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("gb18030", "晚风吹过小小的车站你还站在路灯的旁边"),
        ("big5", "晚風吹過小小的車站你還站在路燈的旁邊"),
        ("utf-8", "晚风吹过"),
        ("cp1252", ["I’m ", "at ", "the ", "ca", "fé ", "and ", "it’s ", "late "]),
    ],
)
def test_legacy_encodings(encoding, text, tmp_path):
    path = save(tmp_path / "a.mid", track(*words("|".join(text)), *notes([60] * len(text))), encoding=encoding)
    song = tunesmith.load(path, "en" if encoding == "cp1252" else "zh")
    assert [sung.syllable.text for sung in song.syllables()] == [each.strip() for each in text]


def test_a_word_with_no_note_of_its_own_is_not_lost(tmp_path):
    path = save(
        tmp_path / "a.mid", track(*words("one |two |four |five "), *words("three ", start=130), *notes(TUNE[:4]))
    )
    assert lines_of(tunesmith.load(path)) == ["one two three four five"]


@pytest.mark.parametrize(
    ("tracks", "reason"),
    [
        ([track(*notes(TUNE), *words("Sequenced in 1998", "text"))], "no words"),
        ([track(*words("a |b |c "))], "no notes"),
        ([track(*notes(TUNE)), track(*words("a |b |c ", start=5000))], "do not line up"),
        ([track(*notes(TUNE), *words("a |b |c "), *notes([60], start=2**27))], "over 20,000 bars"),
    ],
)
def test_an_unusable_file_is_named_with_its_reason(tracks, reason, tmp_path):
    with pytest.raises(tunesmith.TunesmithError, match=rf"a\.mid: .*{reason}"):
        tunesmith.load(save(tmp_path / "a.mid", *tracks))


def test_a_huge_file_is_refused(tmp_path):
    (tmp_path / "a.mid").write_bytes(b"MThd" + bytes(2**21))
    with pytest.raises(tunesmith.TunesmithError, match="over 2 MB"):
        tunesmith.load(tmp_path / "a.mid")


def test_a_melody_that_goes_on_without_words_still_beats_the_bass(tmp_path):
    path = save(tmp_path / "a.mid", track(*words("one |two |three "), *notes(TUNE * 9)), track(*notes([43], channel=1)))
    assert len(list(tunesmith.load(path).notes())) == 81
