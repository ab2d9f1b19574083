"""Which language a lyric is in."""

import re
from typing import Literal, NamedTuple

from tunesmith.errors import TunesmithError
from tunesmith.lyrics import chinese
from tunesmith.lyrics.characters import HAN_RUN, LATIN
from tunesmith.lyrics.limits import MAX_SYLLABLES
from tunesmith.lyrics.notices import Notices
from tunesmith.words import LANGUAGE_NAMES, Language

_WORD = re.compile(rf"[{LATIN}][{LATIN}']*+(?!\d)")


class Languages(NamedTuple):
    """The song's language, and how its Chinese characters, if it has any, are read and written."""

    song: Language
    characters: Literal["zh", "yue"]
    traditional: bool


def find_languages(words: str, chosen: Language | None, notices: Notices) -> Languages:
    """A lyric is Chinese if it has at least as many characters as English words."""
    if chosen is not None and chosen not in LANGUAGE_NAMES:
        raise TunesmithError(f"{chosen!r} is not a language: choose {', '.join(LANGUAGE_NAMES)}")
    han = "".join(HAN_RUN.findall(words))[:MAX_SYLLABLES]
    traditional = bool(han) and chinese.is_traditional(han)
    characters: Literal["zh", "yue"]
    if chosen in ("zh", "yue"):
        characters = chosen
    else:
        characters = "yue" if han and chinese.looks_cantonese(han) else "zh"
        if characters == "zh" and traditional:
            notices.say("Traditional characters were read as Mandarin. For Cantonese, use --language yue.")
    found = characters if han and len(han) >= len(_WORD.findall(words)) else "en"
    if chosen in ("zh", "yue") and not han and _WORD.search(words):
        notices.say("The lyrics have no Chinese characters, so their words were read as English.")
    elif chosen == "en" and found != "en":
        notices.say(f"The Chinese characters were read as {LANGUAGE_NAMES[characters]}.")
    return Languages(chosen or found, characters, traditional)
