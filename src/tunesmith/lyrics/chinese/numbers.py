"""Numbers in Chinese lyrics, read out as characters."""

import re

from tunesmith.lyrics.chinese.script import ChineseLanguage

NUMBER = re.compile(r"\d+")


def say_number(token: str, following: str, language: ChineseLanguage, traditional: bool) -> str:
    return "".join("零一二三四五六七八九"[int(digit)] for digit in token)
