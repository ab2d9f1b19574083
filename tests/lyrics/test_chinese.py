"""What Mandarin and Cantonese share: words, overrides, numbers, scripts and dictionaries."""

import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tunesmith.errors import TunesmithError
from tunesmith.lyrics.chinese import (
    HAN,
    NUMBER,
    cantonese,
    dictionaries,
    is_traditional,
    looks_cantonese,
    mandarin,
    parse_reading,
    read_phrase,
    say_number,
)

TRICKY = "一不了的地得着著长長还重行为為都好想你我很小看妈星们儿子么乾髮天慢第十唔嘅哋係卅〇"
phrases = st.text(st.sampled_from(TRICKY), max_size=14)
languages = st.sampled_from(["zh", "yue"])
seeded = settings(derandomize=True, deadline=None, max_examples=300)


@seeded
@given(phrases, languages, st.sets(st.integers(0, 13)))
def test_each_character_gets_one_reading_and_overrides_are_kept(text, language, indices):
    forced = {index: "maa3" if language == "yue" else "ma3" for index in indices if index < len(text)}
    syllables = read_phrase(text, language, forced)
    assert [syllable.text for syllable in syllables] == list(text)
    assert all(parse_reading(syllable.reading, language) == syllable.reading for syllable in syllables)
    assert all(syllables[index].reading == reading for index, reading in forced.items())
    assert not syllables or syllables[-1].ends_word


@seeded
@given(phrases, languages)
def test_no_word_is_too_long_to_sing_in_one_breath(text, language):
    joins = "".join(" " if syllable.ends_word else "-" for syllable in read_phrase(text, language))
    assert "---" not in joins


@seeded
@given(phrases)
def test_no_two_third_tones_meet(text):
    assert "33" not in "".join(str(syllable.accent) for syllable in read_phrase(text, "zh"))


@pytest.mark.parametrize("words", ["天长 地久", "我们 的 明天", "勇敢 地 面对", "對不起 朋友"])
def test_word_ends(words):
    syllables = read_phrase(words.replace(" ", ""), "zh")
    assert "".join(syllable.text + " " * syllable.ends_word for syllable in syllables).strip() == words


@pytest.mark.parametrize("language", ["zh", "yue"])
@pytest.mark.parametrize("unknown", ["\U0002ebe0", "々"])
def test_an_unknown_character_is_named_and_can_be_overridden(language, unknown):
    assert re.fullmatch(f"[{HAN}]", unknown)
    with pytest.raises(TunesmithError, match=f"{unknown}.*brackets"):
        read_phrase(f"{unknown}你", language)
    assert read_phrase(f"{unknown}你", language, {0: "si1"})[0].reading == "si1"


@pytest.mark.parametrize(
    ("typed", "language", "reading"),
    [
        *((typed, "zh", "chong2") for typed in ("chong2", "chóng", "cho\u0301ng", " CHONG2 ", "ｃｈｏｎｇ２")),
        *((typed, "zh", "lv4") for typed in ("lü4", "lv4", "lu:4", "lǜ")),
        *((typed, "zh", "de5") for typed in ("de5", "de0", "de")),
        ("lue4", "zh", "lve4"),
        ("qü3", "zh", "qu3"),
        ("Soeng2", "yue", "soeng2"),
        ("m4", "yue", "m4"),
        ("sik9", "yue", "sik6"),
        ("soeng2", "zh", None),
        ("zhong4", "yue", None),
        ("ma6", "zh", None),
        ("si7", "yue", None),
    ],
)
def test_overrides(typed, language, reading):
    assert parse_reading(typed, language) == reading


@pytest.mark.parametrize("language", ["zh", "yue"])
@pytest.mark.parametrize("sung", ["yeah", "oh", "you", "long", "la", "café", "x2", "2", "", "啦", "ni3 hao3"])
def test_sung_words_are_not_overrides(sung, language):
    assert parse_reading(sung, language) is None


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1997", "一九九七"),
        ("2008年", "二零零八"),
        ("2024天空", "二零二四"),
        ("1000年", "一千"),
        ("10000年", "一万"),
        ("1001夜", "一千零一"),
        ("2个", "两"),
        ("２点", "两"),
        ("2月", "二"),
        ("第2个", "二"),
        ("2", "二"),
        ("17岁", "十七"),
        ("100", "一百"),
        ("22,000", "两万两千"),
        ("3.05", "三点零五"),
        ("100%", "百分之百"),
        ("12.5％", "百分之十二点五"),
        ("2:00", "两点"),
        ("12:05", "十二点零五分"),
        ("7：30", "七点三十分"),
        ("520", "五二零"),
        ("1314", "一三一四"),
        ("999朵", "九百九十九"),
        ("90后", "九零"),
        ("007", "零零七"),
        ("13800000000", "一三八零零零零零零零零"),
    ],
)
def test_numbers(text, said):
    found = NUMBER.search(text)
    assert say_number(found[0], text[found.end() :], "zh", False, preceding=text[: found.start()]) == said


def test_numbers_follow_the_language_and_script():
    assert say_number("20000", "", "zh", True) == "兩萬"
    assert say_number("250", "蚊", "yue", True) == "二百五十"


@seeded
@given(st.from_regex(NUMBER, fullmatch=True), st.sampled_from(["", "年", "个", "月"]), languages, st.booleans())
def test_every_number_can_be_sung(token, following, language, traditional):
    assert read_phrase(say_number(token, following, language, traditional), language)


@pytest.mark.parametrize("text", ["佢喺度", "我唔知", "你係我", "返屋企", "睇海", "做乜"])
def test_written_cantonese_is_recognised(text):
    assert looks_cantonese(text)


@pytest.mark.parametrize("text", ["沒關係你說", "唔 我想你", "唔唔唔", "含情凝睇", "乜斜", "有点解脱", "hello", ""])
def test_mandarin_is_not_taken_for_cantonese(text):
    assert not looks_cantonese(text)


def test_the_script_is_that_of_most_characters():
    assert all(map(is_traditional, ["我愛你", "看着我的臉", "這裏"]))
    assert not any(map(is_traditional, ["我爱你", "我爱妳", "这样的爱情之後", "乾坤", "你好", "love", ""]))


@pytest.mark.parametrize(("module", "language"), [(mandarin, "zh"), (cantonese, "yue")])
def test_rules_are_well_formed(module, language):
    lexicon = module.lexicon()
    for word, readings in lexicon.words.items():
        assert len(readings) == len(word)
        assert [parse_reading(reading, language) for reading in readings] == readings
    for rules in lexicon.rules.values():
        for reading, contexts in rules:
            assert parse_reading(reading, language) == reading
            assert not contexts or "_" in re.compile(contexts).pattern


def test_pinyin_is_what_its_library_gives():
    from pypinyin.constants import PHRASES_DICT
    from pypinyin.contrib.tone_convert import to_tone3

    for word in list(PHRASES_DICT)[::20]:
        expected = [to_tone3(choices[0], neutral_tone_with_five=True) for choices in PHRASES_DICT[word]]
        assert dictionaries.pinyin_of(word) == expected


def test_jyutping_is_what_its_library_gives():
    import ToJyutping

    words = list(dictionaries._jyutping_entries())
    assert len(words) > 40_000
    for word in words[::5]:
        expected = [reading.split()[0] for _, reading in ToJyutping.get_jyutping_list(word)]
        assert dictionaries.jyutping_of(word) == expected


def test_importing_loads_no_dictionary():
    heavy = {"opencc", "rjieba", "cn2an", "pypinyin", "ToJyutping"}
    script = "import sys, tunesmith.lyrics.chinese; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert heavy.isdisjoint(loaded.split())
