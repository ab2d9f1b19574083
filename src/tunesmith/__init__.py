"""Turn English, Mandarin or Cantonese lyrics into songs."""

from tunesmith.api import LyricsNotice, compose, compose_takes, load, revise, revise_takes
from tunesmith.editing import transpose
from tunesmith.errors import TunesmithError
from tunesmith.lyrics import read_lyrics
from tunesmith.song import Song
from tunesmith.words import Lyrics

__all__ = [
    "Lyrics",
    "LyricsNotice",
    "Song",
    "TunesmithError",
    "compose",
    "compose_takes",
    "load",
    "read_lyrics",
    "revise",
    "revise_takes",
    "transpose",
]
