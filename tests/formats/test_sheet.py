import io
from itertools import pairwise

import pypdf
import pytest
from msgspec.structs import replace
from readers import parse_xml
from songs import line, random_song, song_of
from svg2pdf_py import FontDatabase

import tunesmith
from tunesmith import formats
from tunesmith.formats.sheet import pdf
from tunesmith.song import Harmony, Line, Section, Sung
from tunesmith.words import Syllable

AWKWARD = "<b>&amp; \"no\" 'on' _a~b ]]> \\1"


def groups(root, kind):
    return root.xpath(f"//*[@class='{kind}']")


def texts(elements):
    return ["".join(element.itertext()).strip() for element in elements]


def drawn(song):
    return parse_xml(formats.render(song, ".svg"))


def pdf_pages(song):
    return pypdf.PdfReader(io.BytesIO(formats.render(song, ".pdf"))).pages


@pytest.mark.parametrize("seed", range(12))
def test_every_note_word_and_label_is_drawn_in_order(seed):
    song = random_song(seed, sections=3)
    root = drawn(song)
    assert texts(groups(root, "syl")) == [sung.syllable.printed for sung in song.syllables()]
    assert texts(groups(root, "reh")) == [section.label for section in song.sections]
    assert list(dict.fromkeys(root.xpath("//@data-note"))) == [str(at) for at, _ in enumerate(song.notes())]


def test_the_heading_has_the_title_key_and_tempo_and_the_chords_are_over_the_staff():
    root = drawn(replace(song_of(line("C4:4"), key="Bbm", title="Rain"), chords=(Harmony(0, "Am7"),)))
    assert texts(groups(root, "heading")) == ["Rain", "B-flat minor"]
    assert texts(groups(root, "tempo"))[0].split()[-2:] == ["=", "96"]
    assert texts(groups(root, "harm")) == ["Am7"]


def test_systems_break_where_lines_do():
    words = "Carry every little golden feather over yonder water falling "
    lines = [line("C4:1 " * 9 + "C4:3", words + "home", start=at * 3 * 1920) for at in range(6)]
    systems = groups(drawn(song_of(*lines)), "system")
    assert [texts(system.xpath(".//*[@class='syl']"))[0] for system in systems] == ["Carry"] * len(systems)
    assert len(systems) > 2


def test_quick_chinese_characters_never_overlap():
    root = drawn(song_of(*(line("C4:1/4 " * 16, "风 " * 16, start=1920 * at) for at in range(8)), language="zh"))
    for system in groups(root, "system"):
        places = [int(x) for x in system.xpath(".//*[@class='syl']/*/@x")]
        [size] = set(system.xpath(".//*[@class='syl']/*/*/*/@font-size"))
        assert min(after - x for x, after in pairwise(places)) > int(size.removesuffix("px"))


def test_a_bar_too_wide_for_the_page_is_not_cut_off():
    root = drawn(song_of(line("C4:1/4 " * 16, "strengthened " * 16)))
    width = int(groups(root, "definition-scale")[0].get("viewBox").split()[2])
    places = [int(x) for x in root.xpath("//*[@class='syl']/*/@x")]
    assert min(after - x for x, after in pairwise(places)) > 2000
    assert places[-1] + 2000 < width


def test_text_stays_text():
    sung = Sung(Syllable(AWKWARD, "AA1", "en"), line("C4:4").notes)
    song = song_of(Section(AWKWARD, "verse", (Line((sung,)),)), title=AWKWARD)
    root = drawn(song)
    assert [texts(groups(root, kind))[0] for kind in ("heading", "reh", "syl")] == [AWKWARD] * 3
    assert "".join(pdf_pages(song)[0].extract_text().split()).count("".join(AWKWARD.split())) == 3


def test_a_long_song_takes_numbered_a4_pages():
    pages = pdf_pages(random_song(1, language="en", sections=10, lines=4))
    assert len(pages) > 2
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in pages} == {(595, 842)}
    assert "".join(pages[2].extract_text().split()).startswith("Song13")


def test_with_no_system_fonts_english_prints_and_chinese_says_what_to_install(monkeypatch):
    monkeypatch.setattr(FontDatabase, "load_system_fonts", lambda _: None)
    monkeypatch.setattr(pdf, "fonts", pdf.fonts.__wrapped__)
    [page] = pdf_pages(replace(song_of(line("C4:4", "café")), chords=(Harmony(0, "Bb"),)))
    assert "café" in page.extract_text()
    with pytest.raises(tunesmith.TunesmithError, match=r"'风'.*Noto Serif CJK"):
        pdf_pages(song_of(line("C4:4", "风")))


def test_a_notebook_is_given_the_sheet():
    assert texts(groups(parse_xml(song_of(line("C4:4", "home"))._repr_svg_().encode()), "syl")) == ["home"]
