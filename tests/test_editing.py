import pytest
from msgspec.structs import replace
from songs import line, song_of

import tunesmith
from tunesmith import editing
from tunesmith.song import Harmony

SONG = replace(
    song_of(line("C4:1 E4:1 Bb4:2"), line("G4:4", start=1920), line("C4:1 E4:1 Bb4:2", start=3840)),
    chords=(Harmony(0, "C"), Harmony(960, "Bb/D"), Harmony(3840, "F")),
)


def pitches(song):
    return [note.pitch for note in song.notes()]


def test_transposing_moves_the_notes_and_respells_the_key_and_chords():
    moved = tunesmith.transpose(SONG, -3)
    assert pitches(moved) == [pitch - 3 for pitch in pitches(SONG)]
    assert (str(moved.key), [each.symbol for each in moved.chords]) == ("A major", ["A", "G/B", "D"])


@pytest.mark.parametrize("semitones", range(-12, 13))
def test_any_transposition_keeps_the_sound_of_every_chord(semitones):
    song = replace(SONG, chords=(Harmony(0, "Cb/Fb"), Harmony(1, "B#m")))
    for old, new in zip(song.chords, tunesmith.transpose(song, semitones).chords, strict=True):
        assert new.chord.classes == {(each + semitones) % 12 for each in old.chord.classes}


def test_a_transposed_song_is_revised_in_its_new_range():
    song = tunesmith.transpose(
        tunesmith.compose("Rain on the road\nStars on the sea", voice="alto", chords="C G", seed=1), -14
    )
    assert (song.origin.range.high, song.origin.chords) == (60, "Bb | F |")
    assert max(pitches(tunesmith.revise(song, line=1, seed=1))) <= 60


def test_a_note_moves_by_steps_of_the_scale_alone_or_with_its_repeats():
    assert pitches(editing.move_note(SONG, 1, 1)) == [60, 65, 70, 67, 60, 64, 70]
    assert pitches(editing.move_note(SONG, 2, -2, in_repeats=True)) == [60, 64, 67, 67, 60, 64, 67]


def test_no_edit_leaves_the_piano():
    with pytest.raises(tunesmith.TunesmithError, match="off the piano"):
        tunesmith.transpose(SONG, 48)


def test_an_excerpt_starts_in_its_first_bar_under_the_chord_in_force():
    part = editing.excerpt(SONG, 1, 1)
    assert ([note.start for note in part.notes()], part.chords) == ([0], (Harmony(0, "Bb/D"),))
