"""Yu and Canales' English karaoke songs: onsets in seconds, with no bars, lines or melismas."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from tunesmith.corpus import numpy_pickle
from tunesmith.corpus.grid import fit_grid
from tunesmith.corpus.record import Event, Record, UnusableError
from tunesmith.twelfths import STEPS

FOLDER = "lmd-full_and_reddit_MIDI_dataset/word_level_29"

_LEAST_SYLLABLES = 40
_LEAST_STEADINESS = 0.6
_VOWEL = re.compile("[aeiouy]", re.IGNORECASE)


def files(folder: Path) -> list[Path]:
    return sorted((folder / FOLDER).glob("*.npy"))


def load(path: Path) -> Any:  # noqa: ANN401
    """Four lists, of words that are lists of syllables: times, discrete attributes, the word, the syllable."""
    return numpy_pickle.load(path)[0]


def read(path: Path) -> Record:
    """The song with its pulse written as a quarter note. Finding its bars also finds its true beat."""
    times, attributes, _, words = load(path)
    texts = [piece for word in words for piece in _pieces(word)]
    if len(texts) < _LEAST_SYLLABLES:
        raise UnusableError("too short")
    since_previous, held = np.array([syllable[:2] for word in times for syllable in word], dtype=float).T
    pitches = [int(syllable[0]) for word in attributes for syllable in word]
    grid = fit_grid(np.cumsum(since_previous))
    if grid.steadiness < _LEAST_STEADINESS:
        raise UnusableError("no steady beat")
    lengths = np.maximum(1, np.round(held / grid.period * STEPS)).astype(int)
    events: list[Event] = []
    for pitch, start, length, (text, ends_word) in zip(
        pitches, grid.steps.tolist(), lengths.tolist(), texts, strict=True
    ):
        if start > events[-1].start if events else text:
            events.append(Event(pitch, start, length, text, held=not text, ends_word=ends_word))
    if len(events) < 0.95 * len(texts):
        raise UnusableError("syllables share a note")
    return Record(
        "yu-canales",
        path.stem,
        "en",
        tuple(events),
        tempo=60 / grid.period,
        has_melisma=False,
        has_lengths=False,
    )


def _pieces(word: list[str]) -> list[tuple[str, bool]]:
    """Each note's syllable and whether it ends the word. A piece with no vowel (`la`, `nd`) is a held note."""
    syllables: list[str] = []
    for piece in (re.sub(r"[^A-Za-z']", "", piece) for piece in word):
        last = max((index for index, text in enumerate(syllables) if text), default=None)
        if last is not None and not (_VOWEL.search(piece) and _VOWEL.search(syllables[last])):
            syllables[last] += piece
            piece = ""  # noqa: PLW2901
        syllables.append(piece)
    return [(text, not any(syllables[index + 1 :])) for index, text in enumerate(syllables)]
