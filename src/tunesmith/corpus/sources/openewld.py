"""OpenEWLD: public-domain lead sheets in MusicXML."""

from pathlib import Path

from tunesmith.corpus.notated import to_record
from tunesmith.corpus.record import Record, UnusableError
from tunesmith.errors import TunesmithError
from tunesmith.formats.musicxml_reader import read_musicxml


def files(folder: Path) -> list[Path]:
    return sorted(folder.glob("dataset/*/*/*.mxl"))


def read(path: Path) -> Record:
    """Nearly every sheet says major, the minor ones too, so the mode is left open."""
    try:
        score = read_musicxml(path)
    except TunesmithError as error:
        raise UnusableError("not valid MusicXML") from error
    return to_record(score, "openewld", f"{path.parents[1].name}/{path.stem}")
