"""Cantonese readings in context."""

import re

import pytest

from tunesmith.lyrics.chinese import HAN, read_phrase
from tunesmith.lyrics.chinese.script import simplified


def jyutping(text):
    return [syllable.reading for syllable in read_phrase(text, "yue")]


@pytest.mark.parametrize(
    ("traditional", "simple", "reading"),
    [
        ("佢係我嘅朋友", "佢系我嘅朋友", "keoi5 hai6 ngo5 ge3 pang4 jau5"),
        ("幾多種距離", "几多种距离", "gei2 do1 zung2 keoi5 lei4"),
        ("我會為你", "我会为你", "ngo5 wui5 wai6 nei5"),
        ("化為音樂", "化为音乐", "faa3 wai4 jam1 ngok6"),
        ("只有一隻", "只有一只", "zi2 jau5 jat1 zek3"),
        ("千里之外", "千里之外", "cin1 lei5 zi1 ngoi6"),
        ("心裏", "心里", "sam1 leoi5"),
        ("看著你", "看着你", "hon3 zoek6 nei5"),
        ("愛上你", "爱上你", "oi3 soeng5 nei5"),
        ("重遇", "重遇", "cung4 jyu6"),
        ("數着星", "数着星", "sou2 zoek6 sing1"),
        ("瞓覺", "瞓觉", "fan3 gaau3"),
    ],
)
def test_both_scripts_are_read_in_context(traditional, simple, reading):
    assert jyutping(traditional) == jyutping(simple) == reading.split()


def test_cantonese_words_are_kept_whole():
    syllables = read_phrase("點解佢哋鍾意你", "yue")
    assert "".join(syllable.text + " " * syllable.ends_word for syllable in syllables) == "點解 佢哋 鍾意 你 "


def transcribed_phrases(path):
    """The characters of each phrase of a Cantopop song, with the transcriber's jyutping."""
    phrase = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if found := re.fullmatch(f"[^\t]*\t([{HAN}])\t([a-z]+[1-6])", line):
            phrase.append(found.groups())
        if phrase and "}" in line:
            yield tuple(zip(*phrase, strict=True))
            phrase = []


@pytest.mark.parametrize("script", [str, simplified], ids=["traditional", "simplified"])
def test_tones_agree_with_transcribed_songs(unpacked, script):
    # The rules were fitted to the odd-numbered songs.
    agreed = [
        ours[-1] == theirs[-1]
        for path in unpacked("cantopop").rglob("C???[02468].krn")
        for characters, readings in transcribed_phrases(path)
        for ours, theirs in zip(jyutping(script("".join(characters))), readings, strict=True)
    ]
    print(f"{sum(agreed) / len(agreed):.1%} of {len(agreed)} tones")  # noqa: T201
    assert sum(agreed) / len(agreed) > 0.97
