from collections import Counter

import pytest
from msgspec.structs import replace

from tunesmith.composing.dmg.tokens import END, LINE, UNKNOWN, Reader, Spec, Vocabulary
from tunesmith.corpus.record import Event, Record
from tunesmith.training.dmg.data import Data, build_vocabulary, runs, simplified


def one_line(source, notes, language="zh"):
    return Record(source, "a", language, tuple(notes), song="a")


def test_songs_in_any_key_are_moved_to_c_and_a_melisma_is_one_token(data):
    sung = {(w.text, token) for tune in data.mandarin for line in tune.lines for w, token in zip(*line, strict=True)}
    assert sung == {("风", (31,)), ("河", (28,)), ("雨", (24,)), ("月", (26, 24))}


def test_the_split_is_8_1_1_and_versions_of_a_song_stay_together(records, data, tmp_path):
    assert Counter(tune.split for tune in data.mandarin) == {"train": 16, "validation": 2, "test": 2}
    twinned = Data([replace(record, song=record.name) for record in records], tmp_path)
    assert [tune.split for tune in twinned.rhythms] == [tune.split for tune in twinned.mandarin]


def test_two_lines_are_joined_by_a_tag():
    lines = [[Event(0, text="风", reading="feng1"), Event(0, text="oh")], [Event(0, text="枫", reading="feng1")]]
    assert Reader(Spec(), Vocabulary(("feng1",), ()))(lines).tolist() == [3, UNKNOWN, LINE, 3, END]
    assert Reader(Spec(reads="characters"), Vocabulary(("风",), ()))(lines[1:]).tolist() == [UNKNOWN, END]


def test_the_vocabulary_comes_from_the_training_songs_alone(data):
    vocabulary = build_vocabulary(data.mandarin, "pitch", Spec())
    assert (vocabulary.words, vocabulary.tokens[48:]) == (("feng1", "he2", "yu3", "yue4"), ((26, 24),))
    assert not build_vocabulary([tune for tune in data.mandarin if tune.split != "train"], "pitch", Spec()).words


def test_a_rare_melisma_loses_a_pitch_but_no_time():
    assert simplified((24, 26, 28), "pitch") == (24, 26)
    assert simplified((3, 3, 6), "duration") == (3, 9)


def test_an_epoch_pairs_each_line_once(data):
    tune = data.mandarin[0]
    assert runs(tune, 2, 1, 2) == [tune.lines[1:3], tune.lines[3:5]]
    assert runs(tune._replace(lines=tune.lines[:1]), 2, 1, 2) == [tune.lines[:1]]


def test_cantonese_is_read_as_pinyin_and_a_rest_joins_the_note_before_it(tmp_path):
    notes = [
        Event(60, 0, 6, "天", reading="tin1"),
        Event(60, 12, 3, "空", reading="hung1"),
        Event(62, 15, 99, held=True),
    ]
    [[line]] = [tune.lines for tune in Data([one_line("cantopop", notes, "yue")], tmp_path).rhythms]
    assert [word.reading for word in line.words] == ["tian1", "kong1"]
    assert line.tokens == ((12,), (3, 48))


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("风 河 雨\u3000\n0.4 0.4 0.8 \n月\n0.4\n", [((6,), (6,), (12,))]),
        ("月 月 月\n0.4 0.4 0.8\n", []),
        ("风 河 雨\n0.4 0.0 0.8\n", []),
        ("风 河 雨\n(60, 0.5)(60, 0.5)\n", []),
        ("", []),
    ],
)
def test_only_a_sound_opening_of_icomposers_durations_is_used(tmp_path, text, tokens):
    (tmp_path / "a.txt").write_text(text, "utf-8")
    notes = [Event(60, text=text, starts_line=text == "月") for text in "风河雨月"]
    rhythms = Data([one_line("icomposer", notes)], tmp_path).rhythms
    assert [line.tokens for tune in rhythms for line in tune.lines] == tokens
