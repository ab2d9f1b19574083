"""A song as pages of SVG. Each note's group has the class `note` and, in `data-note`, its index in the song."""

import re
import threading
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element, tostring
from xml.sax.saxutils import escape

import verovio

from tunesmith.errors import TunesmithError
from tunesmith.formats.common import plain_text
from tunesmith.formats.musicxml_writer import score_element
from tunesmith.formats.sheet.systems import system_starts
from tunesmith.song import Song

DATA = Path(verovio.__file__).parent / "data"
TEXT_FONTS = "Liberation, 'Liberation Serif', 'Times New Roman', Times, serif"
"""Verovio spaces words by the widths of Times. `Liberation` is its own copy of a font that has them."""

# In Verovio's units: a tenth of a millimetre at full size. A4's music is set a little smaller than that.
PAGE_WIDTH = 2400
_TALLEST, _MARGIN, _TOP = 60_000, 130, 290
_CLEF_AND_KEY = 90
# Verovio takes time as the square of what is on a page.
_SCROLL, _BARS_AT_A_TIME = 12_000, 16
_CHINESE_FONTS = {
    "zh": "'Noto Serif CJK SC', 'Songti SC', SimSun, 'Noto Sans CJK SC', 'PingFang SC', 'Microsoft YaHei'",
    "yue": "'Noto Serif CJK HK', 'Songti TC', PMingLiU, 'Noto Sans CJK HK', 'PingFang HK', 'Microsoft JhengHei'",
}
_OPTIONS = {
    "header": "none",
    "footer": "none",
    "svgViewBox": True,
    "svgFormatRaw": True,
    "smuflTextFont": "none",
    "pageMarginLeft": _MARGIN,
    "pageMarginRight": _MARGIN,
    "pageMarginTop": _TOP,
    "pageMarginBottom": 100,
    "lyricWordSpace": 1.6,
    "lyricTopMinMargin": 4,
    "lyricHeightFactor": 1.2,
    "spacingSystem": 6,
    "minLastJustification": 0.4,
    "harmDist": 2,
    "topMarginHarm": 2,
    "defaultBottomMargin": 1.5,
    "defaultTopMargin": 1.5,
    "spacingLinear": 0.22,
}
_BAR_WIDTH = re.compile(r'class="staff"><path d="M(-?\d+) \d+ L(\d+) ')
_STAND_IN = re.compile(r'(class="(syl|reh)"(?:(?!</text>).)*?<tspan font-size="\d+px"[^>]*>)[^<]*')
_lock = threading.Lock()


def engrave(song: Song, *, paper: bool, width: int = PAGE_WIDTH, whole: Song | None = None) -> list[str]:
    """Pages in A4's shape, or else long ones that are no taller than their music.

    An excerpt of a `whole` song has no heading.
    """
    score = score_element(song, whole)
    texts = _stand_ins(score)
    _tidy_marks(score)
    if whole:
        first = score.findall("part/measure")[0]
        first.remove(first.findall("direction")[0])
    margins = {"pageMarginTop": 20, "pageMarginBottom": 10} if whole else {}
    with _lock:
        bars = list(_bar_widths(score))
        _number_notes(score)
        fixed = 2 * _MARGIN + _CLEF_AND_KEY + 18 * abs(song.key.fifths)
        # One bar may hold more words than fit across the page, and then everything is drawn smaller.
        width = max(width, round(max(bars)) + fixed + 1)
        measures = score.findall("part/measure")
        for start in system_starts(song, [bar / (width - fixed) for bar in bars])[1:]:
            measures[start].insert(0, Element("print", {"new-system": "yes"}))
        height = min(round(width * 297 / 210), _TALLEST) if paper else _SCROLL
        layout = {"breaks": "line", "pageWidth": width, "pageHeight": height, "adjustPageHeight": not paper}
        pages = _pages(tostring(score, encoding="unicode"), **layout, **margins)
    return [
        _finish(page, song, texts, _heading(song, number, width) if paper or (number == 1 and not whole) else "")
        for number, page in enumerate(pages, 1)
    ]


@cache
def _toolkit() -> verovio.toolkit:
    verovio.enableLog(verovio.LOG_OFF)
    toolkit = verovio.toolkit(False)
    # The default path is set only for the thread that imported Verovio.
    toolkit.setResourcePath(str(DATA))
    return toolkit


def _bar_widths(score: Element) -> Iterator[float]:
    """In lots, each after the first bar for its clef and key. An edit leaves most lots as they were."""
    head = tostring(score.findall("part-list")[0], encoding="unicode")
    first, *others = (tostring(measure, encoding="unicode") for measure in score.iterfind("part/measure"))
    for at in range(0, max(len(others), 1), _BARS_AT_A_TIME):
        bars = "".join([first, *others[at : at + _BARS_AT_A_TIME]])
        yield from _widths(f'<score-partwise>{head}<part id="P1">{bars}</part></score-partwise>')[bool(at) :]


@lru_cache(maxsize=256)
def _widths(score: str) -> list[float]:
    [row] = _pages(score, breaks="none")
    return [(int(right) - int(left)) / 10 for left, right in _BAR_WIDTH.findall(row)]


def _pages(score: str, **options: object) -> list[str]:
    toolkit = _toolkit()
    toolkit.setOptions({**_OPTIONS, "adjustPageHeight": False, **options})
    toolkit.resetXmlIdSeed(1)
    if not toolkit.loadData(score):
        raise TunesmithError("the song could not be engraved: write it as .musicxml instead")
    return [toolkit.renderToSVG(page + 1) for page in range(toolkit.getPageCount())]


def _stand_ins(score: Element) -> dict[str, Iterator[str]]:
    """Take out the writer's text, and leave letters as wide as it is.

    Verovio reads some characters as markup, and takes any that Times lacks to be narrow.
    """
    texts = {}
    for kind, path in (("syl", ".//lyric/text"), ("reh", ".//rehearsal")):
        elements = score.findall(path)
        texts[kind] = iter([element.text or "" for element in elements])
        for element in elements:
            element.text = "".join(map(_stand_in, element.text or " "))
    return texts


def _stand_in(character: str) -> str:
    if east_asian_width(character) in "WF":
        return "Ep"
    return character if character.isascii() and (character.isalnum() or character in ",.'!?;:") else "o"


def _tidy_marks(score: Element) -> None:
    """Labels keep off the left margin. A chord prints as it was written, and Verovio would add its degrees again."""
    for mark in score.iter("rehearsal"):
        mark.set("halign", "left")
    for harmony in score.iter("harmony"):
        harmony[:] = [part for part in harmony if part.tag != "degree"]
        [kind] = harmony.findall("kind")
        kind.set("text", re.sub(r"b(?=\d)", "♭", kind.get("text", "")).replace("#", "♯"))


def _number_notes(score: Element) -> None:
    index = -1
    for at, note in enumerate(score.iterfind("part/measure/note[pitch]")):
        index += note.find("tie[@type='stop']") is None
        note.set("id", f"note-{index}-{at}")


def _finish(page: str, song: Song, texts: dict[str, Iterator[str]], heading: str) -> str:
    page = re.sub(r'id="note-(\d+)-\d+"', r'data-note="\1"', page)
    page = re.sub(r'(?<=<g) id="[^"]*"(?= class)|(?<=<tspan) id="[^"]*"|<ellipse[^>]*rx="90"[^>]*>', "", page)
    page = page.replace('font-family="Times, serif"', f'font-family="{TEXT_FONTS}"')
    page = _STAND_IN.sub(lambda found: found[1] + _markup(next(texts[found[2]]), song), page)
    return page.replace('<g class="page-margin"', f'{heading}<g class="page-margin"', 1)


def _markup(text: str, song: Song) -> str:
    """Chinese names its own fonts, or it might get Japanese forms of its characters."""
    if not any(east_asian_width(character) in "WF" for character in text):
        return escape(text)
    fonts = _CHINESE_FONTS["yue" if song.language == "yue" else "zh"]
    return f'<tspan font-family="{fonts}, {TEXT_FONTS}">{escape(text)}</tspan>'


def _heading(song: Song, page: int, width: int) -> str:
    """The title and key, or on later pages a running head. A long title shrinks to fit."""
    title = plain_text(song.title)
    ems = sum(1 if east_asian_width(letter) in "WF" or letter.isupper() else 0.6 for letter in title)

    def text(words: str, x: float, y: int, size: float, anchor: str) -> str:
        place = f'x="{10 * x:.0f}" y="{10 * y}" font-size="{10 * size:.0f}px" text-anchor="{anchor}"'
        return f'<text class="heading" {place}>{_markup(words, song)}</text>'

    fitting = (width - 3 * _MARGIN) / max(ems, 1)
    if page > 1:
        number = text(str(page), width - _MARGIN, 170, 40, "end")
        return text(title, width / 2, 170, min(40, fitting), "middle") + number
    key = str(song.key).replace("#", "-sharp").replace("b ", "-flat ")
    return text(title, width / 2, 185, min(84, fitting), "middle") + text(key, width - _MARGIN, 265, 40, "end")
