import pytest
from readers import check_musicxml, expected, parse_xml, read_with_musescore, read_with_music21
from songs import line, random_song, song_of

from tunesmith import formats
from tunesmith.errors import TunesmithError
from tunesmith.song import Line, Note, Section, Sung
from tunesmith.theory import Meter


def score(*parts, **settings):
    data = formats.render(song_of(*parts, **settings), ".musicxml")
    check_musicxml(data)
    return parse_xml(data)


def each_note(root, path):
    return [note.xpath(f"string({path})") for note in root.iterfind(".//note[pitch]")]


def check_read_back(song):
    data = formats.render(song, ".musicxml")
    check_musicxml(data)
    assert read_with_music21(data) == expected(song)


@pytest.mark.parametrize("grid", [None, 120, 40, 15, 10])
def test_music21_reads_the_same_notes_and_words(grid):
    for seed in range(15):
        check_read_back(random_song(seed, grid=grid))


@pytest.mark.parametrize("meter", ["2/4", "2/2", "3/8", "5/4", "7/8", "9/8", "12/8", "6/4", "1/16", "6/1", "31/16"])
def test_any_metre_can_be_written(meter):
    for seed, grid in enumerate([40, 240]):
        check_read_back(random_song(seed, meter=Meter.parse(meter), grid=grid, sections=1, words=3))


def test_musescore_reads_the_same_notes_and_words(tmp_path):
    songs = [random_song(seed, grid=[None, 40, 120][seed % 3]) for seed in range(24)]
    paths = [tmp_path / f"{index}.musicxml" for index in range(len(songs))]
    for song, path in zip(songs, paths, strict=True):
        formats.save(song, path)
    assert read_with_musescore(paths) == [expected(song) for song in songs]


def test_a_melisma_is_slurred_and_extended_only_at_the_end_of_a_word():
    root = score(line("C4:1 D4:1 E4:1/2 F4:1/2 G4:2 A4:2", "re- _ mem- ber, _ me"))
    assert each_note(root, "lyric/text") == ["re", "", "mem", "ber,", "", "", "me"]
    assert each_note(root, "lyric/syllabic") == ["begin", "", "middle", "end", "", "", "single"]
    assert each_note(root, ".//slur/@type") == ["start", "stop", "", "start", "", "stop", ""]
    assert each_note(root, "count(lyric/extend)") == list("0001000")


def test_chinese_syllables_stand_alone():
    root = score(line("C4:1 D4:1 E4:1 F4:1/2 G4:1/2", "月- _ 光， ba- by"), language="zh")
    assert each_note(root, "lyric/syllabic") == ["single", "", "single", "begin", "end"]
    assert each_note(root, "count(lyric/extend)") == list("10000")


def test_accidentals_follow_the_key_and_the_bar():
    bars = "F#4:1 F4:1 F4:1 F#4:1", "C#5:1 C4:1 C#5:1 F4:2", "F4:1 C5:1 G4:1", "F#4:4"
    root = score(line(" ".join(bars)), key="G")
    assert each_note(root, "accidental") == [
        *("", "natural", "", "sharp"),
        *("sharp", "", "", "natural"),
        *("", "natural", "natural", ""),
        "sharp",
    ]
    assert each_note(score(line("F#4:1 G4:1 Eb4:2"), key="G minor"), "pitch/step") == ["F", "G", "E"]


@pytest.mark.parametrize(
    ("tune", "clef"), [("C4:2 E5:2", "G2"), ("G3:2 C5:2", "G2"), ("C3:2 G4:2", "G2-1"), ("F2:2 D4:2", "F4")]
)
def test_the_clef_suits_the_range(tune, clef):
    assert "".join(part.text for part in score(line(tune)).find(".//clef")) == clef


def test_the_opening_has_title_key_and_tempo():
    root = score(line("B4:3"), title="Tide", key="B minor", meter="6/8", tempo=65)
    assert root.findtext("work/work-title") == "Tide"
    assert [part.text for part in root.find(".//key")] == ["2", "minor"]
    direction = root.find(".//direction")
    assert [(part.tag, part.text) for part in direction.find(".//metronome")] == [
        ("beat-unit", "quarter"),
        ("beat-unit-dot", None),
        ("per-minute", "65"),
    ]
    assert direction.find("sound").get("tempo") == "97.5"


def test_pickups_labels_and_bar_lines():
    root = score(
        Section("Verse", "verse", (line("r:7/2 G4:1/2 C5:2"),)),
        Section("Chorus", "chorus", (line("r:3 G4:1 C5:4", start=2 * 1920),)),
        Section("Bridge", "bridge", (line("r:1/2 G4:1/2 C5:4", start=5 * 1920),)),
    )
    assert [
        (bar.get("number"), bar.get("implicit"), bar.findtext(".//rehearsal"), bar.findtext(".//bar-style"))
        for bar in root.iter("measure")
    ] == [
        ("0", "yes", None, None),
        ("1", None, "Verse", None),
        ("2", None, None, "light-light"),
        ("3", None, "Chorus", None),
        ("4", None, None, "light-light"),
        ("5", None, "Bridge", None),
        ("6", None, None, "light-heavy"),
    ]
    assert root.xpath("//measure[1]/note/type/text()") == ["eighth"]
    assert root.xpath("//measure[note/rest/@measure='yes']/@number") == ["4"]


def test_a_pickup_keeps_the_rests_of_its_triplet():
    root = score(line("r:11/3 G4:1/3 C5:4"))
    assert root.xpath("//measure[@implicit]/note/duration/text()") == ["320", "160"]


@pytest.mark.parametrize(("note", "reason"), [(Note(1927, 480, 60), "finer"), (Note(1920, 480, 3), "octave")])
def test_what_no_score_can_show_is_refused_by_its_bar(note, reason):
    word = line("C4:1").syllables[0].syllable
    with pytest.raises(TunesmithError, match=f"^bar 2 .*{reason}"):
        score(Line((Sung(word, (note,)),)))
