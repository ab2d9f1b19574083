"""Whether two lines rhyme, loosely, as songs do."""

import re
from collections.abc import Sequence

from tunesmith.words import Syllable

_CHINESE_ONSET = re.compile(r"^(?:[zcs]h|ng|[gk]w|[bpmfdtnlgkhjqxrzcsyw])?(?:[iuv](?=[aeo]))?")


def rhyme(line: Sequence[Syllable], other: Sequence[Syllable]) -> bool:
    return _sound(line) == _sound(other)


def _sound(line: Sequence[Syllable]) -> str:
    """In English the last word's last stressed vowel, and in Chinese the last syllable's final."""
    if line[-1].language != "en":
        return _CHINESE_ONSET.sub("", line[-1].reading[:-1]) or line[-1].reading[:-1]
    at = len(line) - 1
    while at and not line[at].accent and not line[at - 1].ends_word:
        at -= 1
    return next((phone[:-1] for phone in line[at].reading.split() if phone[-1].isdecimal()), line[at].reading)
