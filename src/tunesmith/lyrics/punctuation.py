"""What stands between the words: marks to print, and pauses."""

import re
from typing import NamedTuple

_OPENERS = "([{（【〔「『《〈“«„¿¡<"
_PAUSES = ",.;:!?…—–-~，。、；：！？～⋯"
_BRACKETS = "()[]{}（）【】〔〕"
_PRINTED = frozenset(_OPENERS + _PAUSES + _BRACKETS + "」』》〉”»>\"' ")
_BREATHS = frozenset(_PAUSES + _BRACKETS + "|")
_MAX_MARKS = 4
_OPENS_QUOTE = re.compile(r"""(?<= )["']+(?=[(\[]?$)""")

_ELISIONS = re.compile("cause|co[sz]|cuz|em|till?|tis|tw(?:as|ere|ill)|round|bout|n|neath|fore|mid|gainst|tween")


class Gap(NamedTuple):
    """The marks between two words, parted into those that close the first and open the second."""

    closing: str
    opening: str
    breath: bool


def read_gap(text: str, *, first: bool, last: bool, quoting: bool) -> Gap:
    """Part the text between two words. `quoting` says whether a straight double quote is open."""
    marks = "".join(filter(_PRINTED.__contains__, text))
    if first or last:
        cut = 0 if first else len(marks)
    else:
        cuts = [marks.find(opener) for opener in _OPENERS + ("" if quoting else '"')]
        quote = _OPENS_QUOTE.search(marks[-_MAX_MARKS:])
        cuts += [len(marks) - len(marks[-_MAX_MARKS:]) + quote.start()] if quote else []
        cut = min((cut for cut in cuts if cut >= 0), default=len(marks))
    closing, opening = marks[:cut].replace(" ", ""), marks[cut:].replace(" ", "")
    # A hyphen after a syllable would read as a split word, and one before a line is a bullet.
    closing = re.sub("-+", "—", closing)
    breath = " / " in text or not _BREATHS.isdisjoint(text)
    return Gap(closing[:_MAX_MARKS], opening.replace("-", "")[-_MAX_MARKS:], breath)


def without_quotes(word: str, following: str, *, quoting: bool) -> tuple[int, int]:
    """Where a word starts and ends once single quotes are told from the apostrophes of `'em` and `lovin'`.

    `following` is the rest of its line, and `quoting` says whether a single quote is open.
    """
    bare = word.strip("'")
    start = len(word) - len(word.lstrip("'"))
    end = start + len(bare)
    closes_later = re.search(r"'(?!\w)", following) is not None
    if start and (_ELISIONS.fullmatch(bare.lower()) or not (closes_later or end < len(word))):
        start -= 1
    dropped_g = bare.lower().endswith("in") and (closes_later or len(word) - end > 1)
    if end < len(word) and (dropped_g or not (quoting or start)):
        end += 1
    return start, end
