"""Mandarin readings in context: polyphones, particles and neutral tones, then sandhi."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from tunesmith.lyrics.chinese.dictionaries import pinyin_of
from tunesmith.lyrics.chinese.lexicon import Lexicon
from tunesmith.lyrics.chinese.sandhi import apply_sandhi, with_tone
from tunesmith.lyrics.chinese.script import simplified
from tunesmith.lyrics.chinese.segment import Word, segment, singable

# Dictionary words carry the sandhi of 一 and 不 unevenly, so it is undone and worked out afresh.
_CITATION = {"一": "yi1", "不": "bu4"}

# Traditional characters that settle what their simplified form leaves open.
_TRADITIONAL = {
    "髮": "fa4", "隻": "zhi1", "幹": "gan4", "髒": "zang1", "臟": "zang4", "鬥": "dou4",
    "儘": "jin3", "捨": "she3", "麵": "mian4", "噹": "dang1", "佔": "zhan4", "彆": "bie4", "噁": "e3",
}  # fmt: skip

# Doubled, these lose the second tone. Other doubles (慢慢, 天天, 轻轻) keep it.
_DOUBLED_NOUNS = "爸妈哥姐弟妹爷奶叔婶舅姑姥婆公伯嫂太娃宝星猩谢"
_DOUBLED_VERBS = "看想说听走试问聊谈等笑抱亲尝猜瞧找坐歇逛唱跳摸闻读写算帮劝数玩睡醒"


# Words in which 地 is the ground, whatever stands before them.
_GROUND = "地[方球狱铁图平板毯址震位久老]"
# jieba's tags for adjectives, adverbs and descriptive words, and ours for the 地 that follows them.
_ADVERBIAL = frozenset({"a", "ad", "an", "d", "z"})
_PARTICLE = "adverbial"


@cache
def lexicon() -> Lexicon:
    return Lexicon("mandarin.txt", pinyin_of)


def read(written: str, forced: Mapping[int, str]) -> tuple[list[Word], list[str]]:
    """A phrase's words, and a pinyin reading for each character, empty where none is known."""
    text = simplified(written)
    words = _words(text)
    readings = [
        _TRADITIONAL.get(original) or _CITATION.get(character) or reading or "".join(pinyin_of(original))
        for original, character, reading in zip(written, text, lexicon().read(text, words), strict=True)
    ]
    for word in words:
        if word.text == "地" and word.tag == _PARTICLE:
            readings[word.start] = "de5"
    for index, character in enumerate(written):
        if character == "乾" and text[index] == "干":
            readings[index] = "gan1"
    for index in _doubled(text, words, _DOUBLED_NOUNS):
        readings[index] = with_tone(readings[index], 5)
    readings = [forced.get(index, reading) for index, reading in enumerate(readings)]
    readings = apply_sandhi(text, words, readings, forced)
    # A doubled verb loses its tone only after the sandhi: 想想 is xiang2 xiang5, but 姐姐 jie3 jie5.
    for index in _doubled(text, words, _DOUBLED_VERBS):
        readings[index] = forced.get(index, with_tone(readings[index], 5))
    return words, readings


def _doubled(text: str, words: list[Word], characters: str) -> Iterator[int]:
    """The second halves of doubles, but not of those in a row, as in 走走停停 or 想想想."""
    for word in singable(words):
        for index in range(word.start + 1, word.end):
            character = text[index]
            if character in characters and text[index - 1] == character:
                before, after = text[max(index - 3, 0) : index - 1], text[index + 1 : index + 3]
                is_longer_run = character in before[-1:] + after[:1]
                if not (is_longer_run or _is_double(before) or _is_double(after)):
                    yield index


def _is_double(pair: str) -> bool:
    # Kinship terms stay light in a row: 爸爸妈妈.
    return len(pair) == 2 and pair[0] == pair[1] and pair[0] not in _DOUBLED_NOUNS


def _words(text: str) -> list[Word]:
    """Segment a phrase around each adverbial 地, which jieba often joins to a neighbour (勇敢|地面|对)."""
    rough = segment(text)
    words: list[Word] = []
    start = 0
    for previous, word in zip([None, *rough], rough, strict=False):
        if "地" in word.text and _has_adverbial_particle(text, word, previous):
            index = word.start + word.text.index("地")
            words += [*segment(text[start:index], start), Word("地", index, _PARTICLE)]
            start = index + 1
    return [*words, *segment(text[start:], start)] if words else rough


def _has_adverbial_particle(text: str, word: Word, previous: Word | None) -> bool:
    """Whether the 地 in a word makes an adverb of what precedes it (慢慢地走), and does not mean ground."""
    stem, _, rest = word.text.partition("地")
    index = word.start + len(stem)
    before = text[max(index - 3, 0) : index]
    if re.match(_GROUND, word.text[len(stem) :]) or re.search("[片块的在之]$|^天天$", before):
        return False
    if re.search(r"(.)\1$", before):
        return True
    if stem:
        return not rest and len(stem) > 1 and (word.tag in _ADVERBIAL or _is_adverbial(stem))
    if previous is None:
        return False
    if rest:
        is_followed = len(rest) > 1 or word.end < len(text)
        return is_followed and len(previous.text) > 1 and previous.tag in _ADVERBIAL - {"d"}
    if len(previous.text) == 1:
        return re.search("[很太么更最样不].$|[般似样]$|个人$", before) is not None
    return previous.tag[0] not in "nrmv" or text[index + 1 : index + 2] not in ("", *"上下里的和与")


def _is_adverbial(text: str) -> bool:
    first, *others = segment(text)
    return not others and first.tag in _ADVERBIAL
