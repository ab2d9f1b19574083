import pytest
from music21 import converter
from notated_samples import BILLBOARD, ROLLING_STONE, music21_notes, spines, sung, timed, write

from tunesmith.corpus.record import UnusableError
from tunesmith.corpus.sources import cocopops
from tunesmith.theory import Meter


@pytest.fixture
def read(tmp_path):
    return lambda text, half="Billboard": cocopops.read(write(tmp_path / half / "Data" / "Song.hum", text))


def test_each_song_with_a_melody_is_listed_once(tmp_path):
    for name in ("A.hum", "A.varms.hum", "B.varms.hum", "C.harm"):
        write(tmp_path / "Billboard" / "Data" / name, BILLBOARD)
    assert [cocopops.read(path).name for path in cocopops.files(tmp_path)] == ["Billboard/A", "Billboard/B"]


def test_the_main_voice_is_read_with_its_words_rejoined(read):
    assert sung(read(BILLBOARD)) == "The ri- ver runs, _ cra- zy"


def test_music21_hears_the_same_notes(read):
    main_voice = "\n".join(row.split("\t")[3] for row in BILLBOARD.splitlines() if "*>" not in row)
    assert timed(read(BILLBOARD)) == music21_notes(converter.parse(main_voice, format="humdrum"))


def test_metre_key_and_tempo(read):
    record = read(BILLBOARD)
    assert (record.meter, record.mode, record.tempo, record.has_lengths) == (Meter(4, 4), "minor", 120, True)
    assert {event.do for event in record.events} == {7}


def test_the_pickup_opens_the_verse(read):
    events = read(BILLBOARD).events
    assert [(e.text, e.section) for e in events if e.starts_section] == [("The", "verse")]


@pytest.mark.parametrize(("third", "mode", "do"), [("e", "major", 0), ("e-", "minor", 3)])
def test_the_sung_third_decides_the_mode(read, third, mode, do):
    record = read(spines("**kern **silbe\n*M4/4 *\n*C: *\n" + f"2c la\n2{third} la\n=\n" * 10))
    assert (record.mode, record.events[0].do) == (mode, do)


def test_grid_notes_last_to_the_next_onset_except_at_a_phrase_end(read):
    record = read(ROLLING_STONE, "RollingStone")
    assert [each[1:] for each in timed(record)] == [
        (0, 12),
        (12, 6),
        (18, 6),
        (24, 6),
        (30, 12),
        (42, 24),
        (96, 24),
    ]
    assert (record.name, record.has_lengths, record.tempo) == ("RollingStone/Song", False, 100)


def test_grid_words_are_respelt_and_strays_find_their_notes(read):
    words = sung(read(ROLLING_STONE, "RollingStone"))
    assert words.replace("- ", "") == "don't respect every road home"
    assert words.count("-") == 2


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        ("apo- -log- -ies- -apo", "apologies"),
        ("ma- -ma", "mama"),
        ("no no", "no no"),
        ("never never", "never"),
    ],
)
def test_only_pieces_repeated_to_fill_notes_are_dropped(read, pieces, words):
    text = spines("**kern **silbe\n*tb4 *\n" + "".join(f"c {piece}\n" for piece in pieces.split()))
    assert sung(read(text, "RollingStone")).replace("- ", "") == words


@pytest.mark.parametrize(
    ("text", "reason"),
    [("**kern\n4c\n", "no words"), ("**kern\t**silbe\n4c\n", "ragged"), ("", "not valid Humdrum")],
)
def test_unusable_files_give_their_reason(read, text, reason):
    with pytest.raises(UnusableError, match=reason):
        read(text)
