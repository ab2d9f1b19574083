from itertools import pairwise

import pytest
from lyric_samples import random_lyrics, random_options
from readers import check_musicxml, expected, read_with_mido

import tunesmith
from tunesmith import formats
from tunesmith.theory import SCALE


@pytest.mark.parametrize("seed", range(24))
def test_any_english_lyric_is_sung_in_key_and_in_range(seed):
    lyrics = tunesmith.read_lyrics(random_lyrics(seed, "en"), "en")
    song = tunesmith.compose(lyrics, model=("tbc-gan", "sbc-gan", "transformer")[seed % 3], **random_options(seed))
    notes, compass = list(song.notes()), song.origin.range
    assert [sung.syllable for sung in song.syllables()] == list(lyrics.syllables())
    assert all(compass.low <= note.pitch <= compass.high and (note.pitch - song.key.do) % 12 in SCALE for note in notes)
    assert all(a.syllable.ends_word or a.notes[-1].end == b.notes[0].start for a, b in pairwise(song.syllables()))
    assert notes[-1].pitch % 12 == song.key.tonic
    check_musicxml(formats.render(song, ".musicxml"))
    assert read_with_mido(formats.render(song, ".mid")) == expected(song)


@pytest.mark.parametrize(
    ("words", "options", "cause"),
    [
        ("晚风轻轻吹", {}, "only English"),
        ("Rain on the road", {"style": 1}, "no styles"),
        ("Rain on the road", {"chords": "C G"}, "cannot fit a melody to chords"),
    ],
)
def test_what_the_model_cannot_do_is_refused(words, options, cause):
    with pytest.raises(tunesmith.TunesmithError, match=cause):
        tunesmith.compose(words, model="tbc-gan", **options)
