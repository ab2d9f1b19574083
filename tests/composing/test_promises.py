"""What holds for every song, whatever the words and options."""

import functools
from itertools import pairwise

import numpy as np
import pytest
from lyric_samples import EXAMPLES, random_lyrics, random_options
from readers import check_musicxml, expected, read_with_mido, read_with_musescore, read_with_music21

import tunesmith
from tunesmith import formats
from tunesmith.composing.frame import Frame
from tunesmith.composing.models import load_model
from tunesmith.composing.phrase import Phrase, Tone
from tunesmith.composing.plan import plan_song
from tunesmith.theory import METERS, Key, Range
from tunesmith.wishes import DEFAULT_RANGE, VOICES


@functools.cache
def composed(seed):
    language = ("en", "zh", "yue")[seed % 3]
    lyrics = tunesmith.read_lyrics(random_lyrics(seed, language), language)
    return lyrics, tunesmith.compose(lyrics, **random_options(seed))


@pytest.mark.parametrize("seed", range(210))
def test_a_song_is_singable_and_adds_up(seed):
    lyrics, song = composed(seed)
    options = random_options(seed)
    compass = Range.parse(options.get("range") or VOICES.get(options.get("voice"), DEFAULT_RANGE))
    notes = list(song.notes())

    assert [sung.syllable for sung in song.syllables()] == list(lyrics.syllables())
    assert all(compass.low <= note.pitch <= compass.high for note in notes)
    assert all(note.end <= following.start for note, following in pairwise(notes))
    for sung, following in pairwise(song.syllables()):
        assert sung.syllable.ends_word or sung.notes[-1].end == following.notes[0].start
    assert all(note.end == after.start for sung in song.syllables() for note, after in pairwise(sung.notes))
    assert notes[-1].pitch % 12 == song.key.tonic
    assert str(song.meter) == options["meter"]
    assert song.tempo == (options["tempo"] or song.tempo)
    check_musicxml(formats.render(song, ".musicxml"))


@pytest.mark.parametrize("seed", range(0, 210, 10))
def test_independent_readers_get_the_same_notes_and_words(seed):
    _, song = composed(seed)
    assert read_with_music21(formats.render(song, ".musicxml")) == expected(song)
    assert read_with_mido(formats.render(song, ".mid")) == expected(song)


def test_musescore_gets_the_same_notes_and_words(tmp_path):
    songs = [composed(seed)[1] for seed in range(9)]
    paths = [tmp_path / f"{index}.musicxml" for index in range(len(songs))]
    for song, path in zip(songs, paths, strict=True):
        song.save(path)
    assert read_with_musescore(paths) == [expected(song) for song in songs]


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.txt")), ids=lambda path: path.stem)
@pytest.mark.parametrize("meter", ["4/4", "3/4", "6/8"])
def test_a_repeated_chorus_is_identical(path, meter):
    song = tunesmith.compose(tunesmith.read_lyrics(path.read_text("utf-8")), seed=3, meter=meter)

    def shape(section):
        notes = [note for line in section.lines for note in line.notes]
        bar_line = notes[0].start // song.meter.bar * song.meter.bar
        return tuple((note.start - bar_line, note.duration, note.pitch) for note in notes)

    choruses = [shape(section) for section in song.sections if section.kind == "chorus"]
    assert len(choruses) > 1
    assert len(set(choruses)) == 1


def test_some_syllables_are_held_over_several_notes():
    counts = [len(sung.notes) for seed in range(30) for sung in composed(seed)[1].syllables()]
    assert 0.005 < sum(count > 1 for count in counts) / len(counts) < 0.25


def test_a_space_between_chinese_phrases_is_a_breath():
    for seed in range(5):
        sung = list(tunesmith.compose("等雨停了 我们就回家", seed=seed).syllables())
        assert sung[3].notes[-1].end < sung[4].notes[0].start


def test_a_word_longer_than_a_line_is_sung_without_a_rest():
    song = tunesmith.compose("bada" * 30, seed=1)
    assert len(list(song.lines())) > 1
    assert all(note.end == after.start for note, after in pairwise(song.notes()))


@pytest.mark.parametrize("overrun", [30, 47, 90])
def test_a_line_is_still_written_when_the_one_before_runs_past_its_last_possible_start(overrun):
    lyrics = tunesmith.read_lyrics("[Verse]\nOh\nCarry me home\nOh")
    frame, rng = Frame(Key(0, "major"), METERS[0], 100, Range(57, 76)), np.random.default_rng(0)
    first, middle, last = plans = plan_song(lyrics, frame, rng)
    first.kept, last.kept = Phrase((Tone(0, 48 + overrun, 24, 0),), 1), Phrase((Tone(-24, 12, 24, 0),), 1)
    first.bars = middle.bars = 1
    tune = load_model("composer").draft(plans, "en", frame, rng)[1]
    assert all(tone.length > 0 and tone.start + tone.length <= 24 for tone in tune)


def test_mandarin_lines_that_fill_their_bar_still_leave_room_for_pickups():
    words = "妈妈做好了晚饭等我\n我们一起走过那条路\n春天的花开满了山坡\n你的笑容像阳光一样"
    songs = [tunesmith.compose(words, seed=seed, tempo=60) for seed in range(12)]
    entries = [line.notes[0].start % 1920 for song in songs for line in list(song.lines())[1:]]
    assert sum(entry >= 960 for entry in entries) > 0.45 * len(entries)


@pytest.mark.parametrize("seed", range(12))
def test_a_line_that_is_sung_twice_running_is_revised_in_place(seed):
    song = tunesmith.compose("[Chorus]\nCarry me over the water tonight\n\n[Chorus]\n\n[Chorus]", seed=seed)
    assert tunesmith.revise(song, line=1, seed=seed).chords == song.chords
