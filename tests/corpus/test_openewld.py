import pytest
from notated_samples import LEAD_SHEET, musicxml, note, part, sung, timed, write

from tunesmith.corpus.record import UnusableError
from tunesmith.corpus.sources import openewld


def read(folder, text):
    write(folder / "dataset" / "Writer" / "Song" / "Song.mxl", text)
    (path,) = openewld.files(folder)
    return openewld.read(path)


def test_a_lead_sheet_gives_its_sung_notes(tmp_path):
    record = read(tmp_path, LEAD_SHEET)
    assert sung(record) == "The morn- _ ing's here,"
    assert timed(record) == [(60, 36, 12), (65, 48, 12), (67, 60, 12), (69, 72, 12), (70, 84, 12)]
    assert (record.name, record.mode, record.events[0].do) == ("Writer/Song", None, 5)


@pytest.mark.parametrize(
    ("text", "reason"), [(musicxml(part(note("C4", 4))), "no words"), ("<score", "not valid MusicXML")]
)
def test_unusable_sheets_give_their_reason(tmp_path, text, reason):
    with pytest.raises(UnusableError, match=reason):
        read(tmp_path, text)
