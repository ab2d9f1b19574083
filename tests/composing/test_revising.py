import random
from itertools import combinations

import pytest
from lyric_samples import EXAMPLES, random_lyrics, random_options
from msgspec.structs import replace

import tunesmith
from tunesmith.cli import main
from tunesmith.evaluation.songcraft.form import common_notes

TEXT = (EXAMPLES / "harbour-lights.txt").read_text("utf-8")


@pytest.fixture(scope="module")
def song():
    return tunesmith.compose(tunesmith.read_lyrics(TEXT), seed=5)


def changed(song, other):
    return [at for at, (a, b) in enumerate(zip(song.lines(), other.lines(), strict=True), 1) if a != b]


def shape(line, bar=1920):
    zero = line.notes[0].start // bar * bar
    return tuple((note.start - zero, note.duration, note.pitch) for note in line.notes)


def pitches(notes):
    return [note.pitch for note in notes]


@pytest.mark.parametrize(
    ("choice", "lines"),
    [
        ({"line": 1}, [1]),
        ({"line": [3, 10]}, [3, 10]),
        ({"line": 14}, [6, 14, 22]),
        ({"section": "Verse 2"}, [9, 10, 11, 12]),
        ({"section": "BRIDGE", "line": 2}, [18]),
        ({"section": "chorus"}, [5, 6, 7, 8, 13, 14, 15, 16, 21, 22, 23, 24]),
    ],
)
def test_only_the_chosen_lines_and_their_repeats_change(song, choice, lines):
    revised = tunesmith.revise(song, seed=1, **choice)
    assert changed(song, revised) == lines
    assert (revised.key, revised.tempo, revised.title) == (song.key, song.tempo, song.title)
    assert revised.chords == song.chords
    assert len({tuple(map(shape, s.lines)) for s in revised.sections if s.kind == "chorus"}) == 1
    assert revised == tunesmith.revise(song, seed=1, **choice)


@pytest.mark.parametrize("seed", range(45))
def test_revising_any_line_of_any_song_moves_no_other(seed):
    language = ("en", "zh", "yue")[seed % 3]
    song = tunesmith.compose(tunesmith.read_lyrics(random_lyrics(seed, language), language), **random_options(seed))
    lines = list(song.lines())
    chosen = random.Random(seed).randrange(len(lines))
    revised = tunesmith.revise(song, line=chosen + 1, seed=seed)
    own = shape(lines[chosen], song.meter.bar)
    assert all(shape(lines[at - 1], song.meter.bar) == own for at in changed(song, revised))
    assert (revised.lyrics, revised.chords) == (song.lyrics, song.chords)


def test_changed_words_are_refitted_to_their_tune_and_the_rest_stays(song):
    words = tunesmith.read_lyrics(TEXT.replace("I left a letter by the door", "I left my answer under the door"))
    revised = tunesmith.revise(song, lyrics=words, seed=1)
    assert changed(song, revised) == [3]
    old, new = (pitches(list(each.lines())[2].notes) for each in (song, revised))
    assert common_notes(old, new) >= 0.6 * len(old)
    assert revised.lyrics.sections == words.sections


def test_lines_can_be_added_dropped_and_respelt(song):
    text = (
        TEXT.replace("And money for the mail\n", "").replace("the rail", "the RAIL!") + "\n[Outro]\nGoodnight, my love"
    )
    revised = tunesmith.revise(song, lyrics=tunesmith.read_lyrics(text), seed=1)
    old = list(map(shape, song.lines()))
    assert list(map(shape, revised.lines()))[:-1] == old[:3] + old[4:]
    assert list(revised.lines())[1].words[-1].printed == "RAIL!"
    assert list(revised.notes())[-1].pitch % 12 == song.key.tonic


def test_a_note_that_was_edited_by_hand_is_kept_exactly(song):
    verse = song.sections[0]
    first = verse.lines[0].syllables[0]
    odd = replace(first, notes=(replace(first.notes[0], start=first.notes[0].start + 7, duration=50, pitch=90),))
    line = replace(verse.lines[0], syllables=(odd, *verse.lines[0].syllables[1:]))
    edited = replace(song, sections=(replace(verse, lines=(line, *verse.lines[1:])), *song.sections[1:]), origin=None)
    assert changed(edited, tunesmith.revise(edited, line=3, seed=1)) == [3]


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({}, "say what to revise"),
        ({"line": 25}, "from 1 to 24"),
        ({"section": "coda"}, "it has Verse 1, Chorus"),
        ({"line": 1, "model": "tbc-gan"}, "cannot revise"),
    ],
)
def test_an_impossible_revision_is_refused(song, choice, cause):
    with pytest.raises(tunesmith.TunesmithError, match=cause):
        tunesmith.revise(song, **choice)


def test_the_command_writes_beside_the_song_and_never_over_it(song, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    song.save("a.json")
    assert main(["revise", "a.json", "--line", "2"]) == 0
    assert tunesmith.load("a.json") == song
    assert changed(song, tunesmith.load("a_2.json")) == [2]


def test_takes_are_clearly_different(song):
    takes = [pitches(take.notes()) for take in tunesmith.compose_takes(song.lyrics, 4, seed=0, key="C")]
    assert all(common_notes(a, b) < 0.7 * len(a) for a, b in combinations(takes, 2))
    lines = [list(each.lines())[2] for each in (song, *tunesmith.revise_takes(song, 4, line=3, seed=0))]
    assert len({tuple(pitches(line.notes)) for line in lines}) == 5
