"""What the place of a row on the page says: spacing, a title, verse numbers, chords above words."""

import re
from dataclasses import replace
from itertools import pairwise
from statistics import median_low
from unicodedata import east_asian_width

from tunesmith.lyrics.credits import bare_title, could_be_title, is_byline
from tunesmith.lyrics.labels import MARKS, Label
from tunesmith.lyrics.notices import Notices, quoted
from tunesmith.lyrics.sheet import WORDY, Row, Sheet

_NUMBERED = re.compile(r"[(（]?(\d{1,2})(?:(?P<stop>[.)）、:：]{1,2}) ?(?!\s*\d)|$| (?=[A-Z]))")
_PARAGRAPH_WIDTH = 64


def arrange(sheet: Sheet, notices: Notices) -> tuple[str, list[Row]]:
    """The title, and the rows with gaps only between stanzas and with chords on their words."""
    title, rows = _take_title(sheet, _label_marked(_single_spaced(sheet.rows)), notices)
    return title, _with_chords(_label_numbered(rows, notices), notices)


def _single_spaced(rows: list[Row]) -> list[Row]:
    """Undo the blank line after every line that pasting from a web page leaves."""
    gaps = [row.gap for above, row in pairwise(rows) if not above.label and not row.label]
    spacing = min(gaps, default=0)
    if not spacing or len(rows) < 3 or (len(gaps) == 1 and not all(row.gap for row in rows[1:])):
        return rows
    if max(gaps) == spacing and _are_paragraphs(rows):
        return rows
    return [replace(row, gap=max(row.gap - spacing, 0)) for row in rows]


def _are_paragraphs(rows: list[Row]) -> bool:
    openings = [row.words[:_PARAGRAPH_WIDTH] for row in rows if row.words] or [""]
    widths = [sum(3 if east_asian_width(letter) in "WF" else 1 for letter in text) for text in openings]
    return median_low(widths) >= _PARAGRAPH_WIDTH


def _take_title(sheet: Sheet, rows: list[Row], notices: Notices) -> tuple[str, list[Row]]:
    title = sheet.title
    heading = 0 if title else 1
    if len(rows) > heading + 1 and is_byline(rows[heading].words) and _stands_apart(rows[heading + 1]):
        byline = rows[heading]
        notices.add("Credits and notes, not sung", byline.number, byline.words)
        sheet.credits.add(byline.number)
        rows = rows[:heading] + rows[heading + 1 :]
    if len(rows) < 2 or not rows[0].words or rows[0].chords or rows[0].times > 1:
        return title, rows
    first, second, *_ = rows
    credited = any(first.number < number < second.number for number in sheet.credits)
    if not credited and (title or not _looks_like_title(rows)):
        return title, rows
    notices.say(
        f"Line {first.number}, {quoted(first.words)}, was taken as the title and is not sung. "
        "To sing it, put a label such as [Intro] above it."
    )
    return title or bare_title(first.words), rows[1:]


def _stands_apart(row: Row) -> bool:
    return bool(row.gap or row.label)


def _looks_like_title(rows: list[Row]) -> bool:
    """Whether the first line is short, stands alone, and has something more like a stanza after it."""
    first, *rest = rows
    if not _stands_apart(rest[0]) or not could_be_title(first.words) or _NUMBERED.match(first.words):
        return False
    return any(row.words for row in rest) and (not all(row.gap and row.words for row in rest) or _are_paragraphs(rest))


def _label_numbered(rows: list[Row], notices: Notices) -> list[Row]:
    """Turn the `1.`, `2.` of a hymn into labels. They count up, and a bare `1` starts from one."""
    numbers: dict[int, re.Match[str]] = {}
    last = 0
    for index, row in enumerate(rows):
        found = _NUMBERED.match(row.words)
        opens = index == 0 or row.gap or not rows[index - 1].words
        if not found:
            continue
        evidence = [int(found[1]) == last + 1, bool(found["stop"]), bool(opens)]
        if int(found[1]) > last and sum(evidence) >= 2:
            numbers[index], last = found, int(found[1])
    if not numbers or (len(numbers) == 1 and not any(found["stop"] for found in numbers.values())):
        return rows
    every_line = 1 < len(numbers) == sum(bool(row.words) for row in rows) and not _are_paragraphs(rows)
    labelled: list[Row] = []
    for index, row in enumerate(rows):
        if not (found := numbers.get(index)):
            labelled.append(row)
            continue
        notices.add("Numbering, not sung", row.number, found[0].strip())
        words = row.words[found.end() :]
        unnumbered = replace(row, words=words if WORDY.search(words) else "")
        if every_line or (labelled and labelled[-1].label and not row.gap):
            labelled.append(unnumbered)
        else:
            chords = [labelled.pop()] if labelled and _is_chord_line(labelled[-1]) and not row.gap else []
            labelled.append(Row(row.number, 1, Label("Verse", "verse", int(found[1]))))
            labelled += [replace(part, gap=0) for part in (*chords, unnumbered)]
    return [row for row in labelled if row.words or row.label or row.chords or row.times > 1]


def _label_marked(rows: list[Row]) -> list[Row]:
    """Make one section of each passage between marks that a later `Repeat *` calls for."""
    recalled = {row.label.name for row in rows if row.label} & set(MARKS)
    ends = {row.words[-1]: index for index, row in enumerate(rows) if row.words[-1:] in recalled}
    labelled = []
    end = -2
    for index, row in enumerate(rows):
        gap = 1 if index == end + 1 else 0 if index <= end else row.gap
        if (mark := row.words[:1]) in recalled:
            labelled.append(Row(row.number, 1, Label(mark)))
            gap, end = 0, ends.pop(mark) if ends.get(mark, -1) >= index else -2
        labelled.append(replace(row, gap=gap, words=row.words.strip("".join(recalled))))
    return labelled


def _is_chord_line(row: Row) -> bool:
    return bool(row.chords) and not row.words


def _with_chords(rows: list[Row], notices: Notices) -> list[Row]:
    merged: list[Row] = []
    for row in rows:
        if row.chords:
            notices.add("Chords, not sung", row.number)
        if row.words and not row.gap and merged and _is_chord_line(merged[-1]):
            above = merged.pop()
            merged.append(replace(row, gap=above.gap, chords=above.chords + row.chords))
        else:
            merged.append(row)
    return merged
