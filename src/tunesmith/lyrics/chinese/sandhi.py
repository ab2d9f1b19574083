"""How Mandarin tones change beside each other."""

from collections.abc import Container, Iterator
from itertools import pairwise

from tunesmith.lyrics.chinese.segment import Word, halves

_DIGITS = "〇零一二三四五六七八九"


def with_tone(reading: str, tone: int) -> str:
    return f"{reading[:-1]}{tone}" if reading else ""


def apply_sandhi(text: str, words: list[Word], citation: list[str], fixed: Container[int]) -> list[str]:
    """The readings as spoken, given those in isolation. The ones at `fixed` indices do not change."""
    spoken = list(citation)
    for word in words:
        for index in range(word.start, word.end):
            if index in fixed or text[index] not in "一不":
                continue
            before_falling = index + 1 < len(text) and (citation[index + 1].endswith("4") or text[index + 1] == "个")
            if _between_twins(text, index):
                spoken[index] = with_tone(citation[index], 5)
            elif text[index] == "不" or not _is_numeral(text, index, word):
                spoken[index] = with_tone(citation[index], 2 if before_falling else 4)
    for index in _junctions(words, citation):
        if index not in fixed and spoken[index].endswith("3") and spoken[index + 1].endswith("3"):
            spoken[index] = with_tone(spoken[index], 2)
    return spoken


def _between_twins(text: str, index: int) -> bool:
    """Whether 一 or 不 stands as in 想一想 and 好不好, and not as in 一步一步, 不想不想 or 不不不."""
    return (
        0 < index < len(text) - 1
        and text[index - 1] == text[index + 1]
        and text[index - 1] not in _DIGITS + "不十天年"
        and text[max(index - 2, 0)] != text[index]
    )


def _is_numeral(text: str, index: int, word: Word) -> bool:
    """Whether 一 keeps its first tone: at a word's end, as an ordinal, or among other digits."""
    before, after = text[max(index - 1, 0) : index], text[index + 1 : index + 3]
    if not after or (index > word.start and index == word.end - 1 and before in "统万之专单初逐合如归周期拜惟"):
        return True
    if before in {"第", "唯"} or (before in tuple("十" + _DIGITS) and after[0] not in "百千定起样切直"):
        return True
    is_decimal = len(after) == 2 and after[0] == "点" and after[1] in _DIGITS.replace("一", "")
    return is_decimal or after[0] in _DIGITS + "十月号"


def _junctions(words: list[Word], citation: list[str]) -> Iterator[int]:
    """The index before each joint between syllables, tightest joints first.

    A third tone rises before another that is still a third tone, so the order decides the result:
    小|老虎 is 3 2 3, 展览|馆 is 2 2 3, and 我也|很想|你 is 2 3 2 2 3.
    """
    for word in words:
        yield from _inner_junctions(word)
    paired_until = 0
    for first, second in pairwise(words):
        are_single = second.end - first.start == 2
        are_third = citation[first.start][-1:] == citation[second.start][-1:] == "3"
        if are_single and are_third and first.start >= paired_until:
            paired_until = second.end
            yield first.start
    yield from (word.end - 1 for word in words[:-1])


def _inner_junctions(word: Word) -> Iterator[int]:
    if len(word.text) > 1:
        first, second = halves(word)
        yield from _inner_junctions(first)
        yield from _inner_junctions(second)
        yield first.end - 1
