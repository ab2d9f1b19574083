from collections import Counter
from statistics import mean

import pytest
from lyric_samples import EXAMPLES, random_lyrics, random_options
from msgspec.structs import replace
from records import made_up_record

import tunesmith
from tunesmith.chords import Chord
from tunesmith.composing.harmoniser import CHORDS, FILE
from tunesmith.composing.phrase import main_downbeat
from tunesmith.corpus.songs import record_of
from tunesmith.evaluation.songcraft.form import measure_form
from tunesmith.runtime.folder import read_arrays
from tunesmith.training.harmony import learn_harmony

WORDS = tunesmith.read_lyrics((EXAMPLES / "harbour-lights.txt").read_text("utf-8"))


def chord_at(song, time):
    return [harmony.symbol for harmony in song.chords if harmony.start <= time][-1]


def by_half_bar(song, section):
    bar = song.meter.bar
    first = main_downbeat(section.lines[0].notes[0].start, bar)
    return [chord_at(song, time) for time in range(first, section.lines[-1].notes[-1].end, bar // 2)]


def on_chord_tones(song):
    return measure_form(record_of(song), song.meter)["chord_tones"]


@pytest.mark.parametrize("seed", range(18))
def test_a_song_has_at_most_two_chords_a_bar_and_ends_on_its_tonic_chord(seed):
    language = ("en", "zh", "yue")[seed % 3]
    song = tunesmith.compose(tunesmith.read_lyrics(random_lyrics(seed, language), language), **random_options(seed))
    assert max(Counter(harmony.start // song.meter.bar for harmony in song.chords).values()) <= 2
    assert song.chords[-1].symbol == song.key.tonic_name + "m" * (song.key.mode == "minor")


def test_the_chords_fit_the_tune_cadence_and_return_with_the_chorus():
    songs = [tunesmith.compose(WORDS, seed=seed, key="C") for seed in range(6)]
    assert mean(map(on_chord_tones, songs)) > 0.7
    assert sum(song.chords[-2].symbol in ("G", "G7", "F") for song in songs) >= 5
    for song in songs:
        assert len({tuple(by_half_bar(song, section)) for section in song.sections if section.kind == "chorus"}) == 1


@pytest.mark.parametrize("chords", ["C G Am F", "Am Dm E7 Am", "Eb Cm7 Abmaj7 Bb/D"])
def test_a_progression_starts_again_in_each_section_and_the_melody_fits_it(chords):
    song = tunesmith.compose(WORDS, chords=chords, seed=1)
    assert str(song.key).split()[0] == chords.split()[0].rstrip("m")
    for section in song.sections:
        assert by_half_bar(song, section)[:14:2] == (chords.split() * 2)[:7]
    assert on_chord_tones(song) > 0.7


def test_a_chord_from_outside_the_key_alters_the_melodys_scale():
    songs = [tunesmith.compose(WORDS, chords="Am E", seed=seed) for seed in range(3)]
    under_e = {
        n.pitch % 12 for s in songs for n in s.notes() if n.start >= s.chords[0].start and chord_at(s, n.start) == "E"
    }
    assert 8 in under_e
    assert 7 not in under_e


def test_chord_lines_are_followed_and_a_later_verse_takes_the_first_ones():
    text = "[Verse 1]\nG   Em\nRain on the road tonight\nC  D  G\nStars on the sea\n\n"
    text += "[Verse 2]\nWind in the field again\nMoon on the hill"
    song = tunesmith.compose(tunesmith.read_lyrics(text), seed=2)
    assert str(song.key) == "G major"
    assert [harmony.symbol for harmony in song.chords] == "G Em C D G".split() * 2


def test_harmony_is_learnt_in_any_key(tmp_path):
    loop = [Chord.parse(symbol) for symbol in "D Bm7 G A".split()]
    songs = [
        replace(made_up_record(n, do=2), chords=tuple((48 * bar, loop[bar % 4]) for bar in range(34))) for n in range(3)
    ]
    learn_harmony(songs, tmp_path)
    [moves] = read_arrays(tmp_path / FILE, ["moves"])
    c, am = (CHORDS.index(Chord.parse(symbol)) for symbol in ("C", "Am"))
    assert str(CHORDS[moves[0, c, am].argmax()]) == "F"
