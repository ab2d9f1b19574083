"""What every writer needs to agree on: a song's greatest length, its text, and where its sections begin."""

import re
from collections.abc import Iterator

from tunesmith.errors import TunesmithError
from tunesmith.song import Section, Song
from tunesmith.theory import QUARTER, Meter

MAX_BARS = 20_000
MAX_QUARTERS = 4 * MAX_BARS

_LINE_BREAKS_AND_TABS = re.compile("[\t-\r\x85\u2028\u2029]+")
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def check_length(song: Song) -> None:
    """Refuse times so late that writing out the bars before them would take hours."""
    limit = min(MAX_BARS, MAX_QUARTERS * QUARTER // song.meter.bar)
    if song.bars > limit:
        raise TunesmithError(f"the song runs past bar {limit:,}: check its last notes' starts and durations")


def plain_text(text: str) -> str:
    """Text on one line, without the control characters and lone surrogates that XML or UTF-8 forbids."""
    return _NOT_TEXT.sub("", _LINE_BREAKS_AND_TABS.sub(" ", text))


def is_pickup(start: int, meter: Meter) -> bool:
    """Whether an entry leads into the next bar. One in the first half of a bar is a late entry in its own."""
    return 2 * (start % meter.bar) >= meter.bar


def section_bars(song: Song) -> Iterator[tuple[int, Section]]:
    """Each section with the index of the bar that carries its label: the first full one, after a pickup."""
    for section in song.sections:
        yield label_bar(section.lines[0].notes[0].start, section.lines[-1].notes[-1].end, song.meter), section


def label_bar(start: int, end: int, meter: Meter) -> int:
    """The index of the first bar of a passage, not counting a pickup."""
    bar = start // meter.bar
    return bar + (is_pickup(start, meter) and end > (bar + 1) * meter.bar)
