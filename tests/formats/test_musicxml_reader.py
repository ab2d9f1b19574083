import zipfile
from fractions import Fraction

import pytest
from music21 import converter
from notated_samples import LEAD_SHEET, music21_notes, musicxml, note, part, write

from tunesmith.errors import TunesmithError
from tunesmith.formats.musicxml_reader import MAX_MEGABYTES, read_musicxml
from tunesmith.theory import Key, Meter

OPEN = '<barline location="left"><repeat direction="forward"/></barline>'
CLOSE = '<barline location="right"><repeat direction="backward"/></barline>'
TIE, UNTIE = '<tie type="start"/>', '<tie type="stop"/>'


def ending(numbers, music):
    start = f'<barline location="left"><ending number="{numbers}" type="start"/></barline>'
    return f'{start}{music}<barline location="right"><ending number="{numbers}" type="stop"/></barline>'


def whole(*verses, sound=""):
    return note("C4", 4, *verses) + (f'<direction><sound {sound}="yes"/></direction>' if sound else "")


def words(score):
    return " ".join(each.lyric.text if each.lyric else "_" for each in score.notes)


@pytest.fixture
def read(tmp_path):
    return lambda *bars: read_musicxml(write(tmp_path / "a.musicxml", musicxml(part(*bars))))


@pytest.mark.parametrize(("name", "encoding"), [("a.musicxml", "utf-8-sig"), ("a.xml", "utf-16"), ("a.mxl", "utf-8")])
def test_every_way_of_saving_gives_the_same_score(tmp_path, name, encoding):
    score = read_musicxml(write(tmp_path / name, LEAD_SHEET, encoding))
    assert words(score) == "The morn _ ing’s here! _"
    assert [n.lyric.ends_word for n in score.notes[:2]] == [True, False]
    assert [(b.length, b.meter, b.key) for b in score.bars] == [(n, Meter(4, 4), Key(-1, "major")) for n in (1, 4, 4)]


def test_an_archive_of_several_scores_is_read_by_its_table_of_contents(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.mxl", "w") as archive:
        archive.writestr("piano.xml", musicxml(part(whole())))
        archive.writestr("full.xml", LEAD_SHEET)
        archive.writestr("META-INF/container.xml", '<container><rootfile full-path="full.xml"/></container>')
    assert words(read_musicxml(tmp_path / "a.mxl")).startswith("The morn")


def test_music21_hears_the_same_ties_triplets_chords_and_repeats(tmp_path):
    triplet = "".join(note(pitch, Fraction(2, 3)) for pitch in ("F#4", "G4", "A4"))
    chord = note("C4", 2) + note("E5", 2).replace("<note>", "<note><chord/>")
    bars = [
        OPEN + triplet + note("Bb4", 2, extra=TIE),
        note("Bb4", 1, extra=UNTIE) + note("r") + chord,
        ending(1, note("D4", 4)) + CLOSE,
        ending(2, note("E4", 4)),
    ]
    path = write(tmp_path / "a.musicxml", musicxml(part(*bars)))
    heard = music21_notes(converter.parse(path, forceSource=True).parts[0].expandRepeats())
    assert [(n.pitch, 12 * n.start, 12 * n.length) for n in read_musicxml(path).notes] == heard


@pytest.mark.parametrize(
    ("bars", "expected"),
    [
        ([whole("a", "b"), whole("c")], "a c"),
        ([whole("a"), CLOSE + whole("b"), CLOSE + whole("c")], "a b a b c c"),
        ([whole("a"), OPEN + whole("b", "c", "d"), whole("all") + CLOSE], "a b all c all d all"),
        ([OPEN + whole("a") + CLOSE.replace("<repeat", '<repeat times="3"')], "a a a"),
        (
            [whole("a", "b", "c"), ending("1, 2", whole("x", "y")) + CLOSE, ending(3, whole("z"))],
            "a x b y c z",
        ),
        ([whole("a", "b", "c"), ending(1, whole("x")) + CLOSE, ending(3, whole("z"))], "a x b x c z"),
        ([whole("a", "b"), ending(2, whole("x")) + CLOSE, ending(2, whole("z"))], "a x b z"),
        ([whole("a"), ending(1, whole("x")), ending(2, whole("z"))], "a z"),
        ([whole("a", "x"), whole("b"), whole("c", "y") + CLOSE], "a b c x _ y"),
        ([whole("a", "x"), whole("b", "y", sound="fine"), whole("c", sound="dacapo")], "a b c x y"),
        ([whole("a"), ending(1, whole("b")) + CLOSE, ending(2, whole("c", sound="dacapo"))], "a b a c a c"),
        (
            [
                whole("a"),
                whole("b", sound="segno"),
                whole("c", sound="tocoda"),
                whole("d", sound="dalsegno"),
                whole("e", sound="coda"),
            ],
            "a b c d b c e",
        ),
    ],
)
def test_each_pass_sings_its_own_verse(read, bars, expected):
    assert words(read(*bars)) == expected


def test_a_tie_yields_to_a_verse_with_one_more_syllable(read):
    score = read(note("C4", 2, "a", "x", extra=TIE) + note("C4", 2, None, "y", extra=UNTIE), whole("b", "z") + CLOSE)
    assert [(n.lyric.text, n.length) for n in score.notes] == [
        ("a", 4),
        ("b", 4),
        ("x", 2),
        ("y", 2),
        ("z", 4),
    ]


def test_a_grace_note_passes_on_its_syllable(read):
    grace = note("D4", 0, "sing").replace("<note>", "<note><grace/>").replace("<duration>0</duration>", "")
    assert [(n.pitch, n.lyric.text) for n in read(grace + whole()).notes] == [(60, "sing")]


def test_the_voice_with_the_words_is_the_melody(tmp_path):
    marks = '<direction><direction-type><words>Chorus</words></direction-type><sound tempo="72"/></direction>'
    voices = note("G5", 4) + "<backup><duration>48</duration></backup>" + note("E4", 4, "la", extra="<voice>2</voice>")
    score = read_musicxml(write(tmp_path / "a.xml", musicxml(part(marks + whole()), part(voices, name="P2"))))
    assert ([(n.pitch, n.start) for n in score.notes], score.bars[0].label, score.tempo) == (
        [(64, 0)],
        "Chorus",
        72,
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid MusicXML"),
        ("<html/>", "not a partwise"),
        (musicxml(part(note("r", 4))), "no notes"),
        (LEAD_SHEET.replace("<divisions>12", "<divisions>0"), "not valid MusicXML"),
        (LEAD_SHEET.replace("<divisions>12", "<divisions>1e999999999"), "not a number"),
        (LEAD_SHEET.replace("<step>C", "<step>H"), "not valid MusicXML"),
        (LEAD_SHEET.replace("<octave>4", "<octave>40"), "range of MIDI"),
        (musicxml(part(whole() + CLOSE.replace("<repeat", '<repeat times="999999999"'))), "with its repeats"),
    ],
    ids=range(8),
)
def test_a_bad_score_is_refused_in_one_line(tmp_path, text, cause):
    with pytest.raises(TunesmithError, match=rf"^cannot read a\.musicxml: .*{cause}.*\Z"):
        read_musicxml(write(tmp_path / "a.musicxml", text))


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(TunesmithError, match="No such file"):
        read_musicxml(tmp_path / "a.mxl")


def test_an_archive_that_unpacks_past_the_limit_is_refused(tmp_path):
    with pytest.raises(TunesmithError, match=f"over {MAX_MEGABYTES} MB"):
        read_musicxml(write(tmp_path / "a.mxl", LEAD_SHEET + " " * MAX_MEGABYTES * 2**20))
