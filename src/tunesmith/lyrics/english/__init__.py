"""English words and numbers, read as they are sung."""

from tunesmith.lyrics.english.numbers import NUMBER, SYMBOLS, say_number
from tunesmith.lyrics.english.phones import is_arpabet
from tunesmith.lyrics.english.pieces import read_sung
from tunesmith.lyrics.english.reading import is_known, read_word, with_reading

__all__ = [
    "NUMBER",
    "SYMBOLS",
    "is_arpabet",
    "is_known",
    "read_sung",
    "read_word",
    "say_number",
    "with_reading",
]
