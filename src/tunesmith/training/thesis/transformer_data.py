"""Windows of the thesis's songs, as the transformer's rows."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from tunesmith.composing.thesis.attributes import DURATIONS, RESTS, WINDOW, Melodies, class_below
from tunesmith.composing.thesis.window_transformer import (
    CHOICES,
    INDEX,
    PITCHES,
    TOKENS,
    Ints,
    describe_tokens,
    fill_past,
    lyric_rows,
)
from tunesmith.corpus.thesis_split import SongFile, Windows

_ELSEWHERE, _TRANSPOSED = 1, 2
_WIDEST_SHIFT = 6
# Songs are soon learnt by heart if they keep their key and every syllable is named.
_TRANSPOSED_SHARE, _HIDDEN_SYLLABLES = 0.8, 0.25


def build_vocabulary(songs: Iterable[SongFile]) -> dict[str, int]:
    counts = Counter(text for song in songs for text in sorted({text.lower() for _, text in song.tokens}))
    return {text: number for number, (text, _) in enumerate(counts.most_common(TOKENS - 1), 1)}


def as_choices(melodies: Melodies) -> Ints:
    """The inverse of `as_melodies`."""
    pitches, durations, rests = np.moveaxis(melodies, -1, 0)
    return np.stack([class_below(rests, RESTS), class_below(durations, DURATIONS), pitches.astype(np.int64)], -1)


def benchmark_rows(windows: Windows, vocabulary: Mapping[str, int]) -> Ints:
    described = np.stack([describe_tokens(text, vocabulary) for text in windows.texts])
    return with_choices(lyric_rows(described), as_choices(windows.melodies))


def with_choices(rows: Ints, choices: Ints) -> Ints:
    rows[..., CHOICES] = choices
    fill_past(rows, choices)
    return rows


class WindowStock:
    """Every window that opens on a word. A song with many versions is drawn more often, but not in proportion."""

    def __init__(self, songs: Sequence[SongFile], song_of: Mapping[str, int], vocabulary: Mapping[str, int]) -> None:
        songs = [song for song in songs if song.window_starts]
        self._words = np.concatenate([describe_tokens(song.tokens, vocabulary) for song in songs])
        self._choices = as_choices(np.concatenate([song.notes for song in songs]))
        versions = Counter(song_of[song.name] for song in songs)
        benchmark, anywhere, weights, offset = [], [], [], 0
        for song in songs:
            starts = [offset + start for start in song.word_starts if start + WINDOW <= len(song.tokens)]
            benchmark += [offset + start for start in song.window_starts]
            anywhere += starts
            weights += [(versions[song_of[song.name]] * len(starts)) ** -0.5] * len(starts)
            offset += len(song.tokens)
        self._benchmark, self._anywhere = np.array(benchmark), np.array(anywhere)
        self._odds = np.array(weights) / sum(weights)

    def draw(self, count: int, own_share: float, rng: np.random.Generator) -> Ints:
        """For each window: its start, its kind, its transposition, and whether each syllable is hidden."""
        own = rng.random(count) < own_share
        starts = np.where(own, rng.choice(self._benchmark, count), rng.choice(self._anywhere, count, p=self._odds))
        shifts = rng.integers(-_WIDEST_SHIFT, _WIDEST_SHIFT + 1, count) * (rng.random(count) < _TRANSPOSED_SHARE * ~own)
        hidden = rng.random((count, WINDOW)) < _HIDDEN_SYLLABLES
        return np.column_stack([starts, _ELSEWHERE * ~own + _TRANSPOSED * (shifts != 0), shifts, hidden])

    def rows(self, drawn: Ints) -> Ints:
        places = drawn[:, :1] + np.arange(WINDOW)
        words, choices = self._words[places], self._choices[places]
        words[..., 0] *= 1 - drawn[:, 3:]
        rows = lyric_rows(words)
        rows[..., INDEX["varied"]] = drawn[:, 1:2]
        choices[..., 2] = np.clip(choices[..., 2] + drawn[:, 2:3], 0, PITCHES - 1)
        return with_choices(rows, choices)
