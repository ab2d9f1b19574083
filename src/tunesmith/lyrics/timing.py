"""LRC time stamps, which are not sung but can repeat a line."""

import re
from operator import itemgetter

from tunesmith.lyrics.characters import TextLine
from tunesmith.lyrics.limits import check_lines, check_size
from tunesmith.lyrics.notices import Notices

_TIME = r"(\d{1,3}):(\d\d)(?:[.:,](\d{1,3}))?"
_LINE_STAMP = re.compile(rf"\[{_TIME}\]")
_LEADING_STAMPS = re.compile(rf"(?:\[{_TIME}\] ?)*+")
_ANY_STAMP = re.compile(rf"[\[<]{_TIME}[\]>]")


def in_sung_order(lines: list[TextLine], notices: Notices) -> list[tuple[int, TextLine]]:
    """The lines without their stamps, each after the number of blank lines above it.

    Where a line has several stamps it comes once for each, and time alone orders the lines.
    """
    timed: list[tuple[float, int, TextLine]] = []
    times = [-1.0]
    previous = size = 0
    repeats = False
    for number, text in lines:
        leading = _LEADING_STAMPS.match(text)
        stamps = _LINE_STAMP.findall(leading[0]) if leading else []
        times = [60 * int(m) + float(f"{s}.{part}") for m, s, part in stamps] or times[:1]
        words, stamp_count = _ANY_STAMP.subn("", text)
        if stamp_count:
            notices.say("Time stamps are not sung, and do not set the rhythm.")
        line = TextLine(number, " ".join(words.split()))
        repeats |= len(times) > 1
        size += len(times) * len(line.text)
        check_size(size)
        check_lines(len(timed) + len(times))
        timed += [(time, number - previous - 1, line) for time in times]
        previous = number
    if repeats:
        return [(0, line) for _, _, line in sorted(timed, key=itemgetter(0))]
    return [(blanks, line) for _, blanks, line in timed]
