import numpy as np
import pytest
from msgspec.structs import replace
from records import made_up_record

from tunesmith.chords import Chord
from tunesmith.corpus.readings import add_readings
from tunesmith.corpus.record import Event, Record
from tunesmith.corpus.songs import lyrics_of
from tunesmith.evaluation.songcraft.baseline import five_gram_songs
from tunesmith.evaluation.songcraft.benchmark import Benchmark
from tunesmith.evaluation.songcraft.excerpts import excerpts, feature_matrix, shuffled
from tunesmith.evaluation.songcraft.form import measure_form
from tunesmith.evaluation.songcraft.measures import measure
from tunesmith.evaluation.songcraft.two_sample import Side, side_of, tell_apart
from tunesmith.runtime.folder import find_model
from tunesmith.theory import METERS

COMMON = METERS[0]


def line(words, starts, pitches, section="verse"):
    return [
        Event(
            pitch,
            start,
            6,
            text.rstrip("-"),
            ends_word=text[-1] != "-",
            starts_line=not at,
            starts_section=not at,
            section=section,
            do=0,
        )
        for at, (text, start, pitch) in enumerate(zip(words.split(), starts, pitches, strict=True))
    ]


def test_the_measures_of_a_song_worked_by_hand():
    events = [
        *line("the mor- ning rain falls", (42, 48, 60, 72, 84), (60, 62, 62, 64, 72)),
        *line("a ri- ver runs on", (138, 144, 156, 168, 192), (60, 62, 62, 64, 61)),
        *line("the gar- den", (240, 252, 264), (67, 69, 71), "chorus"),
    ]
    chords = ((48, Chord.parse("G")), (240, None))
    song = add_readings(Record("test", "", "en", tuple(events), COMMON, chords=chords))
    assert measure(song, COMMON) == pytest.approx(
        {
            "stress": 2 / 3,
            "small_words": 2 / 3,
            "tone": None,
            "line_end": 2 / 3,
            "on_grid": 1,
            "repeats": 0.2,
            "steps": 0.6,
            "leaps": 0.1,
            "span": 12,
            "rhythm_bits": 1.157,
            "echo": 0.25,
            "in_scale": 12 / 13,
            "split_words": 0,
            "particle_downbeats": None,
        },
        abs=0.001,
    )
    assert measure_form(song, COMMON) == {"verse_kept": 0.8, "chorus_lifts": 1, "chord_tones": 0.4}


def test_features_are_blind_to_key_and_register():
    low, high = (list(excerpts(made_up_record(1, do=do), COMMON, 8)) for do in (0, 17))
    assert len(low) > 2
    assert np.array_equal(feature_matrix(low, COMMON), feature_matrix(high, COMMON))


def test_the_classifier_catches_shuffled_melodies_and_not_more_of_the_same():
    human, more = (side_of([made_up_record(seed, lines=12) for seed in seeds]) for seeds in (range(8), range(8, 16)))
    rng = np.random.default_rng(0)
    assert tell_apart(human, Side([shuffled(part, rng) for part in human.parts], human.songs)) > 0.9
    assert tell_apart(human, more) < 0.7


def test_the_five_gram_keeps_to_what_it_saw():
    lesson = made_up_record(1)
    [song] = five_gram_songs([lesson], 1)
    assert {event.pitch % 12 for event in song.events} == {event.pitch % 12 for event in lesson.events}


def test_the_report_composes_on_the_held_out_words():
    songs = [made_up_record(seed, lines=8, split=split) for seed, split in enumerate(["train", "test", "test"])]
    assert [s.text for s in lyrics_of(songs[1]).syllables()] == [event.text for event in songs[1].events]
    text = Benchmark([replace(song, chords=()) for song in songs]).report(find_model("composer"), [])
    assert "English, 2 lyrics" in text
    assert "Styles, 2 lyrics each" in text
    assert "Mandarin" not in text
