import pytest
from lyric_samples import EXAMPLES

import tunesmith
from tunesmith import TunesmithError

WORDS = "The morning ferry's pulling out\nAnd I am at the rail"


def test_a_seed_fixes_the_song_and_no_seed_draws_one():
    fresh = [tunesmith.compose(WORDS) for _ in range(3)]
    assert len({song.origin.seed for song in fresh}) > 1
    assert tunesmith.compose(WORDS, seed=fresh[0].origin.seed) == fresh[0]


def test_asking_for_the_chosen_key_and_tempo_gives_the_same_song():
    song = tunesmith.compose(WORDS, seed=5)
    assert tunesmith.compose(WORDS, seed=5, key=song.key, tempo=song.tempo, meter=song.meter) == song


def test_takes_differ_and_each_has_its_own_seed():
    takes = tunesmith.compose_takes(WORDS, 3, seed=7, key="G major")
    assert len({tuple(song.notes()) for song in takes}) == 3
    assert takes[2] == tunesmith.compose(WORDS, seed=9, key="G major")
    assert {str(song.key) for song in takes} == {"G major"}


def test_a_dark_song_is_minor_and_slower_unless_a_key_is_given():
    bright, dark = (tunesmith.compose(WORDS, seed=1, mood=mood) for mood in ("bright", "dark"))
    assert (bright.key.mode, dark.key.mode) == ("major", "minor")
    assert dark.tempo < bright.tempo
    assert tunesmith.compose(WORDS, mood="dark", key="D").key.mode == "major"


def test_a_saved_song_loads_equal(tmp_path):
    song = tunesmith.compose(WORDS, title="Ferry <& co>")
    song.save(tmp_path / "a.json")
    assert tunesmith.load(tmp_path / "a.json") == song


def test_words_that_are_not_sung_are_mentioned():
    with pytest.warns(tunesmith.LyricsNotice, match="Harbour Lights"):
        song = tunesmith.compose((EXAMPLES / "harbour-lights.txt").read_text("utf-8"))
    assert song.title == "Harbour Lights"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"key": "H major"}, "not a key"),
        ({"key": ""}, "not a key"),
        ({"meter": "5/4"}, "4/4, 3/4, 6/8"),
        ({"meter": "4/0"}, "not a metre"),
        ({"tempo": 0}, "tempo"),
        ({"tempo": 96.5}, "whole number"),
        ({"tempo": True}, "whole number"),
        ({"voice": "kazoo"}, "soprano"),
        ({"voice": "alto", "range": "C4-C5"}, "not both"),
        ({"range": "C5-C4"}, "low note"),
        ({"range": "C4-E4"}, "too narrow"),
        ({"range": "C0-C4"}, "A0"),
        ({"range": "C4-G4", "key": "A major"}, "no A"),
        ({"mood": "cross"}, "bright or dark"),
        ({"seed": -1}, "seed"),
        ({"language": "fr"}, "fr"),
        ({"model": "no-such-model"}, "composer"),
    ],
)
def test_an_impossible_option_is_refused_by_name(options, cause):
    with pytest.raises(TunesmithError, match=cause):
        tunesmith.compose(WORDS, **options)


def test_a_misspelt_option_is_not_ignored():
    with pytest.raises(TypeError, match="temp"):
        tunesmith.compose(WORDS, temp=90)
