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

# Characters that Mandarin also has count only in a Cantonese frame: 唔 may be a hum, and 係 part of 關係.
_CANTONESE = (
    "[嘅咗喺佢哋冇啲嘢咁噉嚟攞瞓嗰揾搵嘥啱攰諗谂餸嚿喎㗎啩噃嘞冚嗌唞]"
    "|乜(?!斜)|(?<![凝含微流回斜])睇|屋企"
    "|唔[係系好想要知使駛会會该該得到见見可明同记記开開再能理怕肯敢通够夠少返掂住起去信识識爱愛]"
    "|[我你真就都只梗定先]係|(?<![關关聯联干])係[咪我你]"
)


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
    # In Taiwan 么 is a form of 幺, which would spoil text that is simplified already.
    return _converter("tw2s")(text.replace("么", "麼")).translate(_VARIANTS)


def traditional(text: str) -> str:
    return _converter("s2t")(text)


def is_traditional(text: str) -> bool:
    """Whether more of the text's distinct characters are only traditional than only simplified."""
    characters = {character for character in text if character >= "\u3400"}
    only_traditional = len(characters - set(_converter("t2s")(text))) if characters else 0
    only_simplified = sum(
        bool(character.encode("gb2312", "ignore")) and not character.encode("big5hkscs", "ignore")
        for character in characters
    )
    return only_traditional > only_simplified


def looks_cantonese(text: str) -> bool:
    """Whether the text has characters or words that only written Cantonese uses."""
    return not text.isascii() and re.search(_CANTONESE, text) is not None
