"""Composing, as programs and the command line call it."""

import os
import warnings
from pathlib import Path
from typing import TypedDict, Unpack

from tunesmith.errors import TunesmithError
from tunesmith.lyrics import read_lyrics
from tunesmith.song import Origin, Song
from tunesmith.theory import Key, Meter, Range
from tunesmith.wishes import Mood, Wishes, whole_number
from tunesmith.words import Language, Lyrics

MAX_TAKES = 100
MAX_SEED = 2**53 - MAX_TAKES  # a larger number would not survive every JSON reader
_FRESH_SEEDS = 1_000_000


class LyricsNotice(UserWarning):
    """Something in the lyrics was assumed, or is not sung."""


class Options(TypedDict, total=False):
    """The options of `compose`. One that is left out or None is chosen to suit the words."""

    language: Language | None
    title: str | None
    key: str | Key | None
    meter: str | Meter | None
    tempo: int | None
    voice: str | None
    range: str | Range | None
    mood: Mood | None
    style: int | None
    seed: int | None
    model: str | Path | None


def compose(lyrics: str | Lyrics, **options: Unpack[Options]) -> Song:
    """Set lyrics to a melody. The same lyrics, options and seed give the same song.

    Args:
        lyrics: The words as they were written, or as `read_lyrics` gave them.
        **options: `language` ("en", "zh", "yue"), `title`, `key` ("F# minor"), `meter` ("4/4", "3/4", "6/8"),
            `tempo`, `voice` ("soprano", "alto", "tenor", "bass") or `range` ("C4-E5"), `mood` ("bright", "dark"),
            `style` (from 1, for a model that has styles), `seed`, and `model` (a name or a folder).

    Raises:
        TunesmithError: The lyrics cannot be sung or an option cannot be met.
    """
    return _compose(lyrics, 1, options)[0]


def compose_takes(lyrics: str | Lyrics, takes: int, **options: Unpack[Options]) -> list[Song]:
    """Several songs on the same words: those that `compose` gives for the seed and the seeds that follow it."""
    return _compose(lyrics, takes, options)


def _compose(words: str | Lyrics, takes: int, options: Options) -> list[Song]:
    if unknown := options.keys() - Options.__annotations__:
        raise TypeError(f"unknown option {min(unknown)!r}: the options are {', '.join(Options.__annotations__)}")
    wishes = Wishes.parse(*(options.get(name) for name in ("key", "meter", "tempo", "voice", "range", "mood")))
    seed = options.get("seed")
    first_seed = (
        int.from_bytes(os.urandom(4)) % _FRESH_SEEDS if seed is None else whole_number("seed", seed, 0, MAX_SEED)
    )
    seeds = range(first_seed, first_seed + whole_number("number of takes", takes, 1, MAX_TAKES))
    lyrics = _read(words, options.get("language"))

    # Imported late, so that a refusal does not wait for NumPy and ONNX Runtime.
    import numpy as np

    from tunesmith.composing.arrange import arrange
    from tunesmith.composing.frame import choose_frame
    from tunesmith.composing.models import choose_style, load_model

    name = options.get("model") or "composer"
    model = load_model(name)
    model.check(lyrics, wishes)
    songs = []
    for seed in seeds:
        rng = np.random.default_rng(seed)
        styled, style = choose_style(model, options.get("style"), seed)
        frame = choose_frame(wishes, lyrics, rng)
        sections = arrange(lyrics, styled.draft(lyrics, frame, rng), frame)
        # The name alone: a song file gets shared, and a path can say who its user is.
        origin = Origin(Path(name).name, seed, frame.range, style)
        title = options.get("title") or lyrics.title
        songs.append(Song(title, lyrics.language, frame.key, frame.meter, frame.tempo, sections, origin))
    return songs


def _read(words: str | Lyrics, language: Language | None) -> Lyrics:
    if isinstance(words, Lyrics):
        if language not in (None, words.language):
            raise TunesmithError(f"these lyrics were read as {words.language}: give the language to read_lyrics")
        return words
    if not isinstance(words, str):
        raise TypeError(f"the lyrics must be text, not {type(words).__name__}")
    lyrics = read_lyrics(words, language)
    for notice in lyrics.notices:
        warnings.warn(notice, LyricsNotice, stacklevel=4)
    return lyrics
