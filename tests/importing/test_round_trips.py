import pytest
from lyric_samples import EXAMPLES
from msgspec.structs import replace
from readers import expected
from songs import random_song

import tunesmith


@pytest.mark.parametrize("suffix", [".mid", ".musicxml"])
@pytest.mark.parametrize(
    ("name", "meter"), [("harbour-lights", "4/4"), ("harbour-lights", "3/4"), ("mei-ban-che", "6/8")]
)
def test_a_composed_song_comes_back_whole(name, meter, suffix, tmp_path):
    lyrics = tunesmith.read_lyrics((EXAMPLES / f"{name}.txt").read_text("utf-8"))
    song = tunesmith.compose(lyrics, seed=2, meter=meter, mood="dark")
    song.save(tmp_path / f"a{suffix}")
    assert tunesmith.load(tmp_path / f"a{suffix}", song.language) == replace(song, origin=None)


@pytest.mark.parametrize("suffix", [".mid", ".musicxml"])
@pytest.mark.parametrize("seed", range(30))
def test_any_song_keeps_its_notes_and_words(seed, suffix, tmp_path):
    song = random_song(seed, grid=40 if seed % 3 else None)
    song.save(tmp_path / f"a{suffix}")
    back = tunesmith.load(tmp_path / f"a{suffix}", song.language)
    assert expected(back).notes == expected(song).notes
    assert [word for word in expected(back).words if word[1]] == expected(song).words
    assert (back.title, back.meter, back.tempo, back.key.fifths) == (
        song.title,
        song.meter,
        song.tempo,
        song.key.fifths,
    )


def test_the_synth_profile_comes_back_in_syllables(tmp_path):
    song = tunesmith.compose("Remember the morning beside a river", seed=1, style=3)
    song.save(tmp_path / "a.mid", midi_lyrics="synth")
    assert list(tunesmith.load(tmp_path / "a.mid").syllables()) == list(song.syllables())
