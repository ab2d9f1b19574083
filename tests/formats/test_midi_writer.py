import pytest
from readers import expected, midi_events, read_with_mido, read_with_musescore
from songs import line, random_song, song_of

from tunesmith import formats
from tunesmith.song import Section


def tracks(*parts, **settings):
    return midi_events(formats.render(song_of(*parts, **settings), ".mid"))


@pytest.mark.parametrize("grid", [None, 40, 7])
def test_mido_reads_the_same_notes_and_words(grid):
    for seed in range(40):
        song = random_song(seed, grid=grid)
        assert read_with_mido(formats.render(song, ".mid")) == expected(song)


def test_musescore_reads_the_same_onsets_and_words(tmp_path):
    def without_lengths(reading):  # MuseScore's MIDI import lengthens notes to save rests
        return [(start, pitch) for start, _, pitch in reading.notes], reading.words

    songs = {tmp_path / f"{seed}.mid": random_song(seed, grid=240, sections=1) for seed in range(6)}
    for path, song in songs.items():
        formats.save(song, path)
    for song, reading in zip(songs.values(), read_with_musescore(list(songs)), strict=True):
        assert without_lengths(reading) == without_lengths(expected(song))


def test_words_end_in_a_space_and_lines_in_a_return():
    english = line("C4:1 D4:1 E4:1 F4:1", "mor- _ ning light,")
    chinese = line("C4:1 D4:1 E4:1", "月- 光 照", start=1920)
    _, melody = tracks(english, chinese)
    assert melody.name == "Melody"
    assert [(event.time, event.text) for event in melody if event.type == "lyrics"] == [
        (0, "mor"),
        (960, "ning "),
        (1440, "light,\r"),
        (1920, "月"),
        (2400, "光 "),
        (2880, "照\r"),
    ]


def test_the_conductor_track():
    verse = Section("Verse", "verse", (line("r:5/2 C4:1/2 F4:3"),))
    chorus = Section("副歌", "chorus", (line("C4:1", start=2880),))
    conductor, _ = tracks(verse, chorus, title="月光", key="F minor", meter="6/8", tempo=80)
    events = {event.type: event for event in conductor}
    assert conductor.name == "月光"
    assert events["key_signature"].key == "Fm"
    assert events["set_tempo"].tempo == 500_000
    meter = events["time_signature"]
    assert (meter.numerator, meter.denominator, meter.clocks_per_click) == (6, 8, 36)
    assert [(event.time, event.text) for event in conductor if event.type == "marker"] == [
        (1440, "Verse"),
        (2880, "副歌"),
    ]
    assert events["end_of_track"].time == 4320
