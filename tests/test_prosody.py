from tunesmith import read_lyrics
from tunesmith.prosody import (
    agreement,
    metrical_weights,
    share_agreeing,
    small_word_steps,
    stress_steps,
    tone_steps,
)
from tunesmith.theory import Meter


def syllables(text, language=None):
    return list(read_lyrics(text, language).syllables())


def test_weights_follow_the_metre():
    assert metrical_weights([0, 12, 24, 30, 33, 36], Meter(4, 4)) == [4, 2, 3, 1, 0, 2]
    assert metrical_weights([0, 12, 24, 36], Meter(3, 4)) == [4, 2, 2, 4]
    assert metrical_weights([0, 6, 12, 18], Meter(6, 8)) == [4, 1, 1, 2]


def test_an_anticipated_beat_counts_only_if_no_syllable_starts_on_it():
    assert metrical_weights([42, 54], Meter(4, 4))[0] == 4
    assert metrical_weights([42, 48], Meter(4, 4))[0] == 1


def test_steps_between_neighbours():
    assert stress_steps(syllables("morning alone")) == [-1, 0, 1]
    assert small_word_steps(syllables("in the rain away")) == [0, 1, 0, 0]
    assert tone_steps(syllables("天马的云", "zh"), "zh") == [-1, 0, 0]
    assert tone_steps(syllables("時間", "yue"), "yue") == [1]


def test_agreement_leaves_out_level_steps():
    assert agreement([1, 1, -1, 0], [60, 62, 62, 64, 50]) == (1, 1)
    assert share_agreeing([(1, 1), (2, 0)]) == 0.75
    assert share_agreeing([]) is None
