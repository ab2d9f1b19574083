import random

import pytest
from msgspec.structs import replace
from readers import check_musicxml, expected, midi_events, parse_xml, read_with_music21

import tunesmith
from tunesmith import formats
from tunesmith.chords import KINDS, Chord
from tunesmith.corpus.harte import read_harte
from tunesmith.formats.musicxml_harmony import harmony_element, read_harmony
from tunesmith.progression import key_of, parse_progression, spread
from tunesmith.song import Harmony
from tunesmith.theory import parse_pitch

SPELT = {
    "C": "C E G",
    "F#m": "F# A C#",
    "Bb7": "Bb D F Ab",
    "Cmaj7": "C E G B",
    "CM7": "C E G B",
    "CΔ": "C E G B",
    "C-7": "C Eb G Bb",
    "Cm(maj7)": "C Eb G B",
    "Dsus": "D G A",
    "Dsus2": "D E A",
    "G7sus4": "G C D F",
    "Cadd9": "C E G D",
    "C6/9": "C E G A D",
    "E5": "E B",
    "Bdim": "B D F",
    "B°7": "B D F Ab",
    "Bm7b5": "B D F A",
    "Bm7-5": "B D F A",
    "Bø": "B D F A",
    "C+": "C E G#",
    "E7(#9)": "E G# B D G",
    "A9": "A C# E G B",
    "G/B": "G B D",
}


@pytest.mark.parametrize(("symbol", "notes"), SPELT.items())
def test_a_symbol_gives_its_notes_and_prints_as_written(symbol, notes):
    chord = Chord.parse(symbol)
    assert chord.classes == {parse_pitch(f"{name}4") % 12 for name in notes.split()}
    assert str(chord) == symbol


def test_any_symbol_is_read_or_refused_in_a_line():
    rng, marks = random.Random(0), "m maj 7 9 13 b5 #11 sus add no 3 5 ( ) / G + - dim alt 2 ø".split()
    read = 0
    for _ in range(3000):
        symbol = rng.choice("ACGH") + "".join(rng.choices(marks, k=rng.randint(0, 3)))
        try:
            chord = Chord.parse(symbol)
        except tunesmith.TunesmithError:
            continue
        read += 1
        assert chord.root_class in chord.classes
        assert harmony_element(chord, 0).find("kind").get("text") == chord.suffix
    assert read > 500


@pytest.mark.parametrize("suffix", KINDS)
def test_a_common_chord_survives_musicxml(suffix):
    assert read_harmony(harmony_element(Chord(-2, suffix, 6), 0)) == Chord(-2, suffix, 6)


def test_harte_chords():
    assert [str(read_harte(token)) for token in ("E-:min7/5", "B:maj(9)", "C#:hdim7", "N")] == [
        "Ebm7",
        "B",
        "C#m7b5",
        "None",
    ]


@pytest.mark.parametrize(
    "text", ["C G Am F", "C, G, Am, F", "C-G-Am-F", "c - g - am - f", "| C | G | Am | F |", "C–G–Am–F"]
)
def test_a_progression_as_people_type_it(text):
    assert [[str(chord) for chord in bar] for bar in parse_progression(text)] == [["C"], ["G"], ["Am"], ["F"]]


@pytest.mark.parametrize(
    ("text", "cause"), [("", "from 1 to"), ("C H", "'H' is not a chord"), ("C G F | C", "one or two")]
)
def test_a_bad_progression_is_refused(text, cause):
    with pytest.raises(tunesmith.TunesmithError, match=cause):
        tunesmith.compose("la la", chords=text)


@pytest.mark.parametrize(
    ("chords", "key"),
    [
        ("C G Am F", "C major"),
        ("Am F C G", "A minor"),
        ("F G C Am", "C major"),
        ("Em Am B7", "E minor"),
        ("Dm7 G7 Cmaj7", "C major"),
        ("Gb Db Ebm Cb", "Gb major"),
        ("F# C# D#m B", "F# major"),
        ("A7 D7 A7 E7", "A major"),
        ("D", "D major"),
    ],
)
def test_the_key_is_found_from_the_chords(chords, key):
    assert str(key_of(list(map(Chord.parse, chords.split())), "major")) == key


def test_chords_are_spread_over_the_bars_in_order():
    assert spread("abc", 2) == (("a",), ("b", "c"))
    assert spread("ab", 4) == (("a",), ("a",), ("b",), ("b",))
    assert spread("abc", 4) == (("a",), ("b",), ("c",), ("c",))


@pytest.fixture(scope="module")
def song():
    song = tunesmith.compose("Rain on the road and the road goes home\n" * 6, seed=1, key="C")
    starts = range(song.meter.bar, song.bars * song.meter.bar, song.meter.bar // 2)
    return replace(song, chords=tuple(map(Harmony, starts, SPELT)))


def test_music21_reads_the_chords_at_their_times(song):
    from music21 import converter

    data = formats.render(song, ".musicxml")
    check_musicxml(data)
    assert read_with_music21(data) == expected(song)
    assert [kind.get("text") for kind in parse_xml(data).iter("kind")] == [h.chord.suffix for h in song.chords]
    symbols = list(converter.parseData(data, format="musicxml").flatten().getElementsByClass("ChordSymbol"))
    assert [symbol.offset - symbols[0].offset for symbol in symbols] == [2 * at for at in range(len(song.chords))]
    assert [{pitch.pitchClass for pitch in symbol.pitches} for symbol in symbols] == [
        h.chord.classes for h in song.chords
    ]


def test_midi_has_a_chord_and_a_bass_track(song):
    _, _, chords, bass = midi_events(formats.render(song, ".mid"))
    assert (chords.name, bass.name) == ("Chords", "Bass")
    for harmony in song.chords:
        struck = [
            {e.note % 12 for e in track if e.type == "note_on" and e.time == harmony.start} for track in (chords, bass)
        ]
        assert struck[0] | struck[1] == harmony.chord.classes
        assert struck[1] == {harmony.chord.bass_class}


def test_chords_survive_the_song_file_and_must_be_in_order(song, tmp_path):
    song.save(tmp_path / "a.json")
    assert tunesmith.load(tmp_path / "a.json") == song
    (tmp_path / "b.json").write_text(
        (tmp_path / "a.json").read_text("utf-8").replace('"start": 1920, "symbol"', '"start": 9999, "symbol"'), "utf-8"
    )
    with pytest.raises(tunesmith.TunesmithError, match="in order"):
        tunesmith.load(tmp_path / "b.json")
