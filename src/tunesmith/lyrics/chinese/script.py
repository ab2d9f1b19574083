"""Chinese characters: which they are, their simplified and traditional forms, and those of Cantonese."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Literal

ChineseLanguage = Literal["zh", "yue"]

HAN = "々〇\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003347f"

# Variants that OpenCC leaves alone, and that would hide the words they stand in.
_VARIANTS = str.maketrans("妳祢牠祂祇衹麽", "你你它他只只么")
_CANTONESE = frozenset("嘅咗喺佢哋冇啲嘢咁噉嚟攞瞓嗰乜睇揾搵")


def spell_out(text: str) -> str:
    """Replace the repeat mark 々 and compatibility forms with the characters they stand for."""
    plain = unicodedata.normalize("NFC", text)
    return re.sub("([^々])々+", lambda match: match[1] * len(match[0]), plain)


@cache
def _converter(config: str) -> Callable[[str], str]:
    import opencc

    convert: Callable[[str], str] = opencc.OpenCC(config).convert
    return convert


def simplified(text: str) -> str:
    """The same text in simplified characters, from Taiwan's or Hong Kong's traditional ones."""
    return _converter("tw2s")(text).translate(_VARIANTS)


def traditional(text: str) -> str:
    return _converter("s2t")(text)


def is_traditional(text: str) -> bool:
    return _converter("t2s")(text) != text


def looks_cantonese(text: str) -> bool:
    return not _CANTONESE.isdisjoint(text)
