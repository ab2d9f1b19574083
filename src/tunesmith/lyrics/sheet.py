"""What each line of a lyric sheet is: words, chords, a label, or something that is not sung."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from tunesmith.errors import TunesmithError
from tunesmith.lyrics.characters import TextLine
from tunesmith.lyrics.chords import chord_line, shows_chords, take_inline_chords
from tunesmith.lyrics.credits import is_credit, stated_title, take_singer
from tunesmith.lyrics.labels import Label, recalled_marks, take_label, take_times
from tunesmith.lyrics.notices import Notices

WORDY = re.compile(r"[^\W_]|[\ufffd\ue000-\uefff]")
"""Finds something to sing, or a damaged character to refuse."""

_DIRECTIVE = re.compile(r"\{([a-z_]+)(?: ?:(.*))?\}")
_CHORDPRO_SECTIONS = {"soc": "chorus", "sov": "verse", "sob": "bridge"}
_CHORDPRO_COMMENTS = ("c", "ci", "cb", "comment", "comment_italic", "comment_box")
_SQUARE_BRACKETED = re.compile(r"[\[【]([^\[\]【】]{1,60})[\]】][:：]?")


@dataclass(frozen=True, slots=True)
class Row:
    """A line that matters to the song. One with neither label, words nor chords is a bare repeat mark.

    Attributes:
        number: Its line in the file.
        gap: The number of blank or ruled lines above it.
    """

    number: int
    gap: int = 0
    label: Label | None = None
    words: str = ""
    chords: tuple[str, ...] = ()
    times: int = 1


@dataclass(slots=True)
class Sheet:
    """A lyric's rows, with its stated title and the numbers of the lines that were credits."""

    rows: list[Row]
    credits: set[int]
    title: str = ""


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Name the line in any refusal."""
    try:
        yield
    except TunesmithError as error:
        raise TunesmithError(f"line {number}: {error}") from None


def read_sheet(lines: list[tuple[int, TextLine]], notices: Notices) -> Sheet:
    sheet = Sheet([], set())
    has_chords = any(shows_chords(line.text) for _, line in lines)
    gap = 0
    for blanks, (number, typed) in lines:
        gap += blanks
        text = _without_directive(typed)
        if not WORDY.search(text):
            gap += 1
            continue
        with on_line(number):
            opens_stanza = bool(gap or not sheet.rows)
            label, rest = take_label(text, opens_stanza=opens_stanza)
            title = None if label else stated_title(text, first=not sheet.rows and not sheet.title)
            if title is not None:
                sheet.title = sheet.title or title
                notices.add("Title, not sung", number, title)
            elif not label and (is_credit(text) or _DIRECTIVE.fullmatch(text)):
                sheet.credits.add(number)
                notices.add("Credits and notes, not sung", number, text)
            else:
                for row in _rows(Row(number, gap, label, rest), opens_stanza, has_chords, notices):
                    sheet.rows.append(row)
                    gap = 0
    return sheet


def _without_directive(text: str) -> str:
    """A ChordPro section directive as the label or blank line that it stands for."""
    if not (found := _DIRECTIVE.fullmatch(text)):
        return text
    name, value = found[1], (found[2] or "").strip()
    if name in ("eoc", "eov", "eob") or name.startswith("end_of_"):
        return ""
    if name == "chorus":
        return "Repeat chorus"
    if name in _CHORDPRO_SECTIONS or name.startswith("start_of_") or name in _CHORDPRO_COMMENTS:
        section = _CHORDPRO_SECTIONS.get(name, name.removeprefix("start_of_"))
        return next((label for label in (f"[{value}]", f"[{section}]") if take_label(label)[0]), text)
    return text


def _rows(line: Row, opens_stanza: bool, has_chords: bool, notices: Notices) -> Iterator[Row]:
    number, text = line.number, line.words
    if line.label:
        if line.label.aside:
            notices.add("Directions, not sung", number, line.label.aside)
        yield replace(line, words="")
        line = Row(number)
    elif marks := recalled_marks(text):
        yield from (Row(number, line.gap, Label(mark, repeat=True)) for mark in marks)
        return
    elif (opens_stanza or chord_line(text)) and (label := _own_label(text, has_chords)):
        notices.add("Taken as labels, not sung", number, label.name)
        yield Row(number, line.gap, label)
        return
    if (chords := chord_line(text)) and has_chords:
        yield Row(number, line.gap, chords=chords)
        return
    text, singer = take_singer(text)
    if singer:
        notices.add("Directions, not sung", number, singer)
    text, chords = take_inline_chords(text)
    text, times = take_times(text)
    words = text if WORDY.search(text) else ""
    if words or chords or times:
        yield Row(number, line.gap, words=words, chords=chords, times=times or 1)


def _own_label(text: str, has_chords: bool) -> Label | None:
    """A label that the writer made up, such as `[Part B]`."""
    text, times = take_times(text)
    found = _SQUARE_BRACKETED.fullmatch(text)
    if not found or not WORDY.search(found[1]) or (has_chords and chord_line(text)):
        return None
    return Label(found[1].strip(), times=times or 1)
