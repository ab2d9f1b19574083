from itertools import pairwise

import pytest
from lyric_samples import EXAMPLES, random_lyrics, random_options
from readers import check_musicxml

import tunesmith
from tunesmith import formats
from tunesmith.cli import main
from tunesmith.composing.barring import fit_rhythm, sing
from tunesmith.composing.frame import Frame
from tunesmith.composing.plan import LinePlan
from tunesmith.errors import TunesmithError
from tunesmith.theory import Key, Meter, Range
from tunesmith.words import Syllable

WORDS = tunesmith.read_lyrics((EXAMPLES / "wanfeng.txt").read_text("utf-8"))
FRAME = Frame(Key(0, "major"), Meter(4, 4), 80, Range(57, 76))


@pytest.mark.parametrize("seed", range(40))
def test_any_mandarin_lyric_is_singable_with_any_options(seed):
    lyrics = tunesmith.read_lyrics(random_lyrics(seed, "zh"), "zh")
    song = tunesmith.compose(lyrics, model="dmg", **random_options(seed))
    notes = list(song.notes())
    assert [sung.syllable for sung in song.syllables()] == list(lyrics.syllables())
    assert all(song.origin.range.low <= note.pitch <= song.origin.range.high for note in notes)
    assert notes[-1].pitch % 12 == song.key.tonic
    for line, following in pairwise(song.lines()):
        assert line.notes[-1].end < following.notes[0].start or not line.syllables[-1].syllable.ends_word
    check_musicxml(formats.render(song, ".musicxml"))


@pytest.mark.parametrize("meter", ["4/4", "3/4", "6/8"])
def test_the_song_has_form_and_breaths(meter):
    song = tunesmith.compose(WORDS, model="dmg", meter=meter, seed=1)
    verse, chorus, second_verse, second_chorus = (
        [(note.start % song.meter.bar, note.duration, note.pitch) for line in section.lines for note in line.notes]
        for section in song.sections[:4]
    )
    assert chorus == second_chorus != verse == second_verse
    sung = song.sections[1].lines[0].syllables
    assert sung[3].notes[-1].end < sung[4].notes[0].start


def test_the_seed_picks_a_style_and_asking_for_it_gives_the_same_song():
    takes = tunesmith.compose_takes(WORDS, 2, model="dmg", seed=4)
    assert [song.origin.style for song in takes] == [1, 2]
    assert tunesmith.compose(WORDS, model="dmg", seed=4, style=1) == takes[0]
    assert tunesmith.compose(WORDS, model="dmg", seed=4, style=2).sections != takes[0].sections


def test_the_command_prints_the_style_and_writes_every_format(tmp_path, capsys):
    outputs = [part for suffix in formats.FORMATS for part in ("-o", str(tmp_path / f"a{suffix}"))]
    assert main(["compose", str(EXAMPLES / "wanfeng.txt"), "--model", "dmg", "--style", "2", *outputs]) == 0
    assert ", style 2, seed " in capsys.readouterr().out
    assert len(list(tmp_path.glob("a.*"))) == len(formats.FORMATS)
    assert tunesmith.load(tmp_path / "a.json").origin.style == 2


@pytest.mark.parametrize(
    ("words", "options", "cause"),
    [
        ("The river runs", {}, "only Mandarin, and these lyrics are English"),
        ("我喺屋企等緊你", {}, "only Mandarin, and these lyrics are Cantonese"),
        ("晚风", {"style": 3}, "from 1 to 2, not 3"),
        ("晚风", {"style": 0}, "from 1 to 2, not 0"),
        ("晚风", {"style": "1"}, "whole number"),
        ("晚风", {"chords": "C G"}, "cannot fit a melody to chords"),
    ],
)
def test_refusals(words, options, cause):
    with pytest.raises(TunesmithError, match=cause):
        tunesmith.compose(words, **{"model": "dmg", **options})


def test_a_rhythm_that_fits_is_kept_and_ends_on_a_strong_beat():
    plan = LinePlan([Syllable("啦", "la1", "zh")] * 7, "verse", (0, 0), 0, 2)
    times = fit_rhythm([(6,), (6,), (12,), (6,), (6,), (12,), (12,)], plan, FRAME)
    assert times == [(0, 6), (6, 6), (12, 12), (24, 6), (30, 6), (36, 12), (48, 36)]


def test_a_melisma_takes_the_drawn_lengths_or_shares_its_syllables_time():
    tones = sing([(0, 12), (12, 24), (36, 3)], [(9, 3), (24,), (3,)], [(26, 24), (28, 26), (29, 28)], FRAME)
    assert list(tones) == [(0, 9, 26, 0), (9, 3, 24, 0), (12, 6, 28, 1), (18, 18, 26, 1), (36, 3, 28, 2)]
