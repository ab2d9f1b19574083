"""The lead sheet as A4 pages."""

import base64
import io
import re
import zlib
from functools import cache
from unicodedata import name
from xml.sax.saxutils import escape

import pypdf
from svg2pdf_py import ConversionOptions, FontDatabase, svg_pages_to_pdfs, svg_to_pdf

from tunesmith.errors import TunesmithError
from tunesmith.files import write_atomically
from tunesmith.formats.common import plain_text
from tunesmith.formats.sheet.engraving import TEXT_FONTS, engrave
from tunesmith.formats.sheet.svg import font_faces
from tunesmith.home import home
from tunesmith.song import Song

_A4 = 'width="595.28" height="841.89"'
# A font's map from glyphs to text names glyph 0, the box, only if some character was drawn as one.
_BOX = re.compile(rb"beginbfchar\s+<0000> <(\w+)>")


def render(song: Song) -> bytes:
    _check_fonts(song)
    pages = [page.replace("<svg ", f"<svg {_A4} ", 1) for page in engrave(song, paper=True)]
    document, buffer = pypdf.PdfWriter(), io.BytesIO()
    for page in svg_pages_to_pdfs(pages, fonts()):
        document.append(io.BytesIO(page))
    document.metadata = {"/Title": plain_text(song.title), "/Creator": "Tunesmith"}
    document.write(buffer)
    return buffer.getvalue()


def _check_fonts(song: Song) -> None:
    texts = [song.title, *(s.label for s in song.sections), *(sung.syllable.printed for sung in song.syllables())]
    # Each may find a font of its own, as on the page. Text that is all boxes would be dropped, hence the x.
    letters = "".join(f'<text y="9">x{escape(letter)}</text>' for letter in sorted(set(plain_text("".join(texts)))))
    proof = f'<svg xmlns="http://www.w3.org/2000/svg" {_A4} font-family="{TEXT_FONTS}">{letters}</svg>'
    if box := _BOX.search(svg_to_pdf(proof, fonts(), ConversionOptions(compress=False))):
        missing = bytes.fromhex(box[1].decode()).decode("utf-16-be")
        chinese = "CJK" in name(missing[0], "") or song.language != "en"
        cure = "Noto Serif CJK (on Debian or Ubuntu, fonts-noto-cjk)" if chinese else "a font that has it"
        raise TunesmithError(f"no font here can print {missing!r} in a PDF: install {cure}, or write .svg instead")


@cache
def fonts() -> FontDatabase:
    """The system's, and Verovio's own, which are unpacked once because that takes a second."""
    database, folder = FontDatabase(), home() / "fonts"
    for packed in map(base64.b64decode, re.findall(r"base64,([^)]+)", font_faces())):
        if not (path := folder / f"{zlib.crc32(packed):08x}.ttf").exists():
            from fontTools.ttLib import woff2

            woff2.decompress(io.BytesIO(packed), unpacked := io.BytesIO())
            folder.mkdir(parents=True, exist_ok=True)
            write_atomically(path, unpacked.getvalue())
        database.load_font_file(str(path))
    database.load_system_fonts()
    return database
