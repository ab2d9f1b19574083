"""The lead sheet as one picture, as tall as the song is long."""

import re

from tunesmith.formats.sheet.engraving import DATA, PAGE_WIDTH, engrave
from tunesmith.song import Song

_PIXELS_WIDE = 900
_SIZE = re.compile(r'viewBox="0 0 (\d+) (\d+)"')


def render(song: Song) -> bytes:
    """With its fonts inside, so that it looks the same everywhere."""
    return picture(song, style=font_faces()).encode()


def picture(song: Song, *, width: int = PAGE_WIDTH, style: str = "", whole: Song | None = None) -> str:
    parts, top = [], 0
    for page in engrave(song, paper=False, width=width, whole=whole):
        width, height = map(int, _SIZE.findall(page)[0])
        parts.append(page.replace("<svg ", f'<svg y="{top}" width="{width}" height="{height}" ', 1))
        top += height
    size = f'viewBox="0 0 {width} {top}" width="{_PIXELS_WIDE}" height="{_PIXELS_WIDE * top // width}"'
    paper = f'<style>{style}</style><rect class="paper" width="{width}" height="{top}" fill="white"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{paper}{"".join(parts)}</svg>\n'


def font_faces() -> str:
    """CSS that holds the music font and the text font."""
    return "".join((DATA / f"{name}.css").read_text("ascii") for name in ("Leipzig", "Liberation"))
