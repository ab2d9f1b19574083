"""Reading Chinese characters as Mandarin or Cantonese. Dictionaries load on first use, not on import."""

from collections.abc import Mapping
from types import MappingProxyType

from tunesmith.errors import TunesmithError
from tunesmith.lyrics.chinese import cantonese, mandarin
from tunesmith.lyrics.chinese.numbers import NUMBER, say_number
from tunesmith.lyrics.chinese.overrides import parse_reading
from tunesmith.lyrics.chinese.script import HAN, ChineseLanguage, is_traditional, looks_cantonese, spell_out
from tunesmith.lyrics.chinese.segment import singable
from tunesmith.words import LANGUAGE_NAMES, Syllable

__all__ = ["HAN", "NUMBER", "is_traditional", "looks_cantonese", "parse_reading", "read_phrase", "say_number"]


def read_phrase(
    text: str, language: ChineseLanguage, forced: Mapping[int, str] = MappingProxyType({})
) -> tuple[Syllable, ...]:
    """Read an unbroken run of simplified or traditional characters, one syllable a character.

    `forced` maps a character's index to the writer's own reading, which is kept as given.
    """
    read, example = (mandarin.read, "chong2") if language == "zh" else (cantonese.read, "cung4")
    words, readings = read(spell_out(text), forced)
    if "" in readings:
        unknown = text[readings.index("")]
        raise TunesmithError(
            f"no {LANGUAGE_NAMES[language]} reading is known for {unknown}: "
            f"give one in brackets after it, as in 重({example})"
        )
    ends = {word.end - 1 for word in singable(words)}
    return tuple(
        Syllable(text=character, reading=reading, language=language, ends_word=index in ends)
        for index, (character, reading) in enumerate(zip(text, readings, strict=True))
    )
