"""Reading lyrics as people write them."""

from tunesmith.lyrics.files import decode, read_bytes
from tunesmith.lyrics.reader import read_lyrics
from tunesmith.lyrics.views import as_json, as_table

__all__ = ["as_json", "as_table", "decode", "read_bytes", "read_lyrics"]
