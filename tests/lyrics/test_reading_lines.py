import csv
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tunesmith.errors import TunesmithError
from tunesmith.lyrics import as_json, as_table, read_lyrics


def syllables(text, language=None):
    return list(read_lyrics(text, language).syllables())


def lines(text):
    return [line for section in read_lyrics(text).sections for line in section.lines]


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ('He said "go , now" (oh yeah)', 'He said "go,^ now"^ (oh yeah)^'),
        ("wait... go -- now", "wait...^ go—^ now"),
        ("Dr. Who", "Doc tor Who"),
        ("**sun** _moon_ ~~~", "sun moon~~~^"),
        ("- sun / moon", "sun^ moon"),
        ("you & me &amp; him", "you and me and him"),
        ("sun ❤️ moon 👩‍🎤", "sun moon"),
        ("他说：“你好”，（走）", "他 说：^ “你 好”，^ （走）^"),
        ("天空 海洋　山", "天 空^ 海 洋^ 山"),
        ("天 空 海 洋", "天 空 海 洋"),
        ("爱你 3 次", "爱 你 三 次"),
        ("我爱 you 到2024", "我 爱 you 到 二 零 二 四"),
        ("我说 take 2 steps 吧", "我 说 take two steps 吧"),
        ("我爱(you)", "我 爱^ (you)^"),
        ("go (OH)", "go^ (OH)^"),
    ],
)
def test_punctuation_and_breaths(text, printed):
    assert " ".join(s.printed + "^" * s.breath for s in syllables(text)) == printed


@pytest.mark.parametrize(
    ("text", "sung"),
    [
        ("'go home' he said", "go home he said"),
        ("‘cause I’m ‘free’", "'cause I'm free"),
        ("rock 'n' roll", "rock 'n' roll"),
        ("'keep goin' on'", "keep go in' on"),
        ("the boys' town", "the boys' town"),
    ],
)
def test_quotes_are_told_from_apostrophes(text, sung):
    assert " ".join(s.text for s in syllables(text)) == sung


@pytest.mark.parametrize(
    ("text", "language", "readings"),
    [
        ("read(R EH1 D)", None, ["R EH1 D"]),
        ("很重（chóng）", None, ["hen3", "chong2"]),
        ("他长大(chang2 da4)", None, ["ta1", "chang2", "da4"]),
        ("重(cung4)", "yue", ["cung4"]),
    ],
)
def test_the_writer_can_give_a_reading(text, language, readings):
    assert [s.reading for s in syllables(text, language)] == readings


def test_the_writer_can_split_a_word():
    assert [(s.text, s.ends_word) for s in syllables("fi-re")] == [("fi", False), ("re", True)]


@pytest.mark.parametrize(
    ("text", "chosen", "song", "own"),
    [
        ("I love you 爱", None, "en", ["en", "en", "en", "zh"]),
        ("我爱 you", None, "zh", ["zh", "zh", "en"]),
        ("我哋", None, "yue", ["yue", "yue"]),
        ("天空", "yue", "yue", ["yue", "yue"]),
        ("我哋", "zh", "zh", ["zh", "zh"]),
        ("作词：某某某某\nsun", None, "en", ["en"]),
    ],
)
def test_language(text, chosen, song, own):
    lyrics = read_lyrics(text, chosen)
    assert (lyrics.language, [s.language for s in lyrics.syllables()]) == (song, own)


def test_traditional_characters_bring_a_notice_until_a_language_is_chosen():
    assert "--language yue" in read_lyrics("聽風的聲音").notices[0]
    assert not read_lyrics("聽風的聲音", "zh").notices
    assert not read_lyrics("听风的声音").notices


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        ("床前明月光，疑是地上霜。举头望明月，低头思故乡。", [5, 5, 5, 5]),
        ("白日依山尽 黄河入海流 欲穷千里目 更上一层楼 床前明月光\n山", [5, 5, 5, 5, 5, 1]),
        ("Oh, the sun is on the hill. The moon is in the sea, and I am on my way back home.", [7, 6, 8]),
        ("go " * 24, [24]),
        ("go " * 26, [13, 13]),
        ("-".join(["la"] * 30), [15, 15]),
    ],
)
def test_long_lines_are_cut(text, lengths):
    assert [len(line.syllables) for line in lines(text)] == lengths


def test_a_cut_line_shares_out_its_chords():
    assert [line.chords for line in lines("G C D Em\n" + "go " * 26)] == [("G", "C"), ("D", "Em")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no words"),
        (" \n...\n🎵", "no words"),
        ("[Chorus]\nG Em C D", "no words to sing, only"),
        ("sun\n\nПривет", "line 3: Cyrillic"),
        ("我的さくら", "line 1: Japanese kana"),
        ("sun\n사랑", "line 2: Korean"),
        ("sun\ncaf\ufffd", "line 2: a character is damaged"),
        ("sun\ud800", "line 1: a character is damaged"),
        ("sun\n重(chong9)", 'line 2: "chong9" is not a Mandarin reading'),
        ("read(R EX1 D)", 'line 1: "R EX1 D" is not ARPAbet'),
        (r"{\rtf1\ansi sun}", "RTF"),
        ("sun x9999", "5,000 syllables"),
        ("[Chorus x999999999]\nsun", "5,000 syllables"),
        pytest.param("go " * 5001, "5,000 syllables", id="words"),
        pytest.param("go\n" * 300_000, "5,000 syllables", id="lines"),
        pytest.param("啦" * 300_000, "5,000 syllables", id="characters"),
        pytest.param("a" * 1_000_000, "1,000 letters", id="letters"),
        pytest.param("1" * 1_000_000, "too long to sing", id="digits"),
        pytest.param("go " * 400_000, "1 MB", id="size"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(TunesmithError, match=cause):
        read_lyrics(text)


def test_the_limit_itself_is_allowed():
    assert len(syllables("go go go go go x1000")) == 5000


def test_views():
    lyrics = read_lyrics("Title: Dawn\n[Chorus]\nG D\nalone, 天空")
    assert as_json(lyrics) == {
        "language": "zh",
        "sections": [
            {
                "label": "Chorus",
                "lines": [
                    [
                        {"text": "a", "reading": "AH0"},
                        {"text": "lone", "reading": "L OW1 N"},
                        {"text": "天", "reading": "tian1"},
                        {"text": "空", "reading": "kong1"},
                    ]
                ],
            }
        ],
    }
    table = as_table(lyrics).splitlines()
    assert table[:2] == ["Dawn", "Mandarin, 4 syllables"]
    assert table[-4:] == ["[Chorus]", "     G  D", "  4  a-lone, 天    空", "     . /     tian1 kong1"]


FRAGMENTS = [
    *"\n\n\n   ,.'\"-()[]{}（）【】：:*#&$%/|<>",
    *[
        "Chorus",
        "Verse 1",
        "Repeat",
        "x2",
        "by",
        "Title:",
        "G",
        "Am",
        "[C]",
        "[00:01.00]",
        "1.",
        "90",
        "作词：",
        "男：",
    ],
    *["sun", "lovin'", "天空", "重(chong2)", "read(R EH1 D)", "\x00", "\x1b", "\ufffe", "\u0301", "🎵", "é"],
]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.characters(), max_size=30).map("".join))
def test_any_text_is_read_or_refused_in_one_line(text):
    try:
        lyrics = read_lyrics(text)
    except TunesmithError as error:
        message = str(error)
    else:
        message = " ".join(lyrics.notices)
        assert all(section.lines for section in lyrics.sections)
        assert all(1 <= len(line.syllables) <= 24 for section in lyrics.sections for line in section.lines)
        element = ElementTree.Element("words")
        element.text = as_table(lyrics)
        assert ElementTree.fromstring(ElementTree.tostring(element)).text == element.text
    assert len(message.encode().splitlines()) <= 1


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["sun", "river", "remember", "I'm", "天空", "海"]),
            st.sampled_from([" ", " ", " ", ", ", ". ", "\n", "\n\n", " (", ") ", "，", " - "]),
        ),
        min_size=1,
        max_size=80,
    )
)
def test_every_word_is_sung_once_and_in_order(pairs):
    text = "[Verse]\n" + "".join(word + gap for word, gap in pairs)
    assert "".join(s.text for s in syllables(text)) == "".join(word for word, _ in pairs)


def test_known_hard_readings(shared):
    with (shared / "cases" / "readings.tsv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file, delimiter="\t")
    assert rows
    misread = {}
    for language, lyric, right, _ in rows:
        lyrics = read_lyrics(lyric)
        found, expected = compare(list(lyrics.syllables()), lyric, right)
        if (lyrics.language, found) != (language, expected):
            misread[lyric] = found
    assert not misread


def compare(found, lyric, right):
    """What was read and what is right, in whichever terms the table gives the latter."""
    if right.startswith(("one syllable", "three lyrics")):
        return [s.text for s in found], lyric.replace("’", "'").split()
    if right.endswith(" syllables"):
        return [s.text for s in found], right.split(",")[0].split()
    if found[0].language != "en":
        readings, _, other = right.partition(" (")
        return [re.sub(r"\d", "4", s.reading) if s.reading in other else s.reading for s in found], readings.split()
    entries = [entry.split() for entry in right.split(";")[0].split(", ")]
    read = "".join(s.text + (" " if s.ends_word else "-") for s in found).split()
    stresses = "".join("01"[s.accent == 1] + " " * s.ends_word for s in found).split()
    pairs = [[word, stress][: len(entry)] for word, stress, entry in zip(read, stresses, entries, strict=True)]
    return pairs, entries


@pytest.mark.parametrize(("text", "sounds"), [("L.A.", "EH L EY"), ("I.T.", "AY T IY"), ("U.S.A.", "Y UW EH S EY")])
def test_dotted_initials_are_spelt_out_even_where_they_make_a_word(text, sounds):
    readings = " ".join(syllable.reading for syllable in read_lyrics(f"in {text} tonight").syllables())
    assert f"IH N {sounds} T" in "".join(symbol for symbol in readings if not symbol.isdecimal())
