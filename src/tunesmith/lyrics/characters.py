"""One spelling for text that looks the same, and the scripts that can be sung."""

import re
import unicodedata
from typing import NamedTuple

from tunesmith.errors import TunesmithError
from tunesmith.lyrics.chinese import HAN
from tunesmith.lyrics.limits import check_lines
from tunesmith.lyrics.notices import Notices, quoted

LATIN = "A-Za-zªºÀ-ÖØ-öø-ʯḀ-ỿ"
"""The body of a regex class of the letters that are read as English."""

HAN_RUN = re.compile(f"[{HAN}]+")

_LOOKALIKES = {
    **dict.fromkeys("‘’‚‛ʼʻʹ`´′＇｀", "'"),
    **dict.fromkeys("‐‑", "-"),
    **dict.fromkeys("✕✖", "×"),
    **dict.fromkeys("©℗", "©"),
    "♯": "#",
    "♭": "b",
    "⁄": "/",
}
_CHINESE_PUNCTUATION = "，！？：；（）～"
_MEANINGFUL_SYMBOLS = "°△▲☆★"
_SCRIPT_NAMES = {
    **dict.fromkeys(("HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA"), "Japanese kana"),
    "HANGUL": "Korean hangul",
    "BOPOMOFO": "zhuyin (bopomofo)",
}
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,6}|#x[0-9a-fA-F]{1,5});")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,40}[mK]")
_ACCENTS = re.compile("[\u0300-\u036f]+")
_PILE_OF_MARKS = re.compile(r"([^\w\s\x00-\x7f]{30})[^\w\s\x00-\x7f]+")
_UNSINGABLE = re.compile(rf"[^\W0-9_{LATIN}]|[\ufffd\ue000-\uefff]")


class TextLine(NamedTuple):
    """A line as typed, with its number in the file."""

    number: int
    text: str


def tidy_lines(text: str, notices: Notices) -> list[TextLine]:
    """The lines that are not blank, with single spaces, composed accents and nothing invisible."""
    if _ENTITY.search(text):
        import html

        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = _TERMINAL_COLOUR.sub("", text)
    present = dict.fromkeys(text)
    pictures = [character for character in present if _is_picture(character)]
    if pictures:
        notices.say(f"Emoji and symbols are not sung: {quoted(' '.join(pictures))}.")
    plain = {ord(character): _plain(character) for character in present}
    # Composing a pile of accents takes quadratic time.
    text = _PILE_OF_MARKS.sub(r"\1", text.replace("\r\n", "\n").translate(plain))
    typed = _ACCENTS.sub("", unicodedata.normalize("NFC", text)).split("\n")
    check_lines(sum(map(bool, map(str.strip, typed))))
    return [TextLine(number, " ".join(line.split())) for number, line in enumerate(typed, 1) if line.strip()]


def check_script(text: str) -> None:
    """Refuse words that are in neither Latin letters nor Chinese characters."""
    if not (found := _UNSINGABLE.search(HAN_RUN.sub("", text))):
        return
    if not found[0].isalnum():
        raise TunesmithError("a character is damaged or unknown: retype it and save the lyrics as UTF-8")
    script = unicodedata.name(found[0], "unknown").split()[0]
    raise TunesmithError(
        f"{_SCRIPT_NAMES.get(script, script.title() + ' script')} ({found[0]}) cannot be sung: "
        "write English, Mandarin or Cantonese"
    )


def _is_picture(character: str) -> bool:
    if character in _LOOKALIKES or character in _MEANINGFUL_SYMBOLS or character == "\ufffd":
        return False
    if "\u2e80" <= character <= "\u2fdf":  # Radicals, which stand for characters in text copied from a PDF.
        return unicodedata.normalize("NFKC", character) == character
    # The ranges hold emoji newer than Python's tables, and the bullets of symbol fonts.
    return (
        unicodedata.category(character) == "So"
        or "\U0001f000" <= character <= "\U0001faff"
        or "\uf000" <= character <= "\uf8ff"
    )


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    if character.isspace():
        return " " if character.splitlines()[0] else "\n"
    if _is_picture(character):
        return " "
    if category == "Cs":
        return "\ufffd"
    if category == "Nd":
        return str(unicodedata.digit(character))
    if "①" <= character <= "⑳":
        return f"({unicodedata.normalize('NFKC', character)})"
    if _is_invisible(character, category):
        return ""
    if category[0] in "LN" or category == "So" or _is_wide_form(character):
        plain = unicodedata.normalize("NFKC", character).replace("⁄", "/")
        return f" {plain} " if category == "No" else plain
    return character


def _is_invisible(character: str, category: str) -> bool:
    variation_selector = "\ufe00" <= character <= "\ufe0f" or "\U000e0100" <= character <= "\U000e01ef"
    return category in ("Cc", "Cf", "Me") or variation_selector or character in "\ufffe\uffff"


def _is_wide_form(character: str) -> bool:
    return "\ufe50" <= character <= "\uffee" and character not in _CHINESE_PUNCTUATION
