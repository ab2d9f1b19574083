import pytest

from tunesmith.errors import TunesmithError
from tunesmith.song import Line, Note, Section, Song, Sung
from tunesmith.theory import Key, Meter, Range, parse_pitch
from tunesmith.words import Syllable


@pytest.mark.parametrize(
    ("text", "fifths", "mode"),
    [
        ("G", 1, "major"),
        ("f# minor", 3, "minor"),
        ("Bbm", -5, "minor"),
        ("bb", -2, "major"),
        ("E flat major", -3, "major"),
        ("C♯ min", 4, "minor"),
        ("G# major", -4, "major"),
        ("AM", 3, "major"),
    ],
)
def test_keys_are_read_as_musicians_write_them(text, fifths, mode):
    assert Key.parse(text) == Key(fifths, mode)


@pytest.mark.parametrize("mode", ["major", "minor"])
@pytest.mark.parametrize("fifths", range(-7, 8))
def test_every_key_prints_parses_and_spells_its_scale_with_seven_letters(fifths, mode):
    key = Key(fifths, mode)
    assert Key.parse(str(key)) == key
    assert Key.of(key.tonic, mode).tonic == key.tonic
    assert len({key.spell(60 + key.do + degree)[0] for degree in (0, 2, 4, 5, 7, 9, 11)}) == 7


def test_spelling_keeps_the_octave_of_the_letter():
    assert Key.parse("Gb").spell(59) == ("C", -1, 4)
    assert Key.parse("C# minor").spell(60) == ("B", 1, 3)


def test_pitches_ranges_and_metres():
    assert [parse_pitch(name) for name in ("C4", "Cb4", "f#3", "B♭2")] == [60, 59, 54, 46]
    assert Range.parse("Bb3 to E5") == Range.parse("A#3–E5") == Range(58, 76)
    assert (Meter.parse("6/8").bar, Meter.parse("6/8").beat, Meter(3, 4).beat) == (1440, 720, 480)


def test_a_song_refuses_overlapping_notes():
    sung = Sung(Syllable("la", "L AA1", "en"), (Note(0, 481, 60), Note(480, 480, 62)))
    with pytest.raises(TunesmithError, match="overlap in bar 1"):
        Song("", "en", Key(0, "major"), Meter(4, 4), 90, (Section("", "verse", (Line((sung,)),)),))
