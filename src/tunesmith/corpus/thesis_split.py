"""The Yu–Canales songs as the thesis used them: its split, its windows, and nothing filtered or mended."""

from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tunesmith.composing.thesis.attributes import DURATIONS, RESTS, WINDOW, Melodies, Token, class_below
from tunesmith.corpus import numpy_pickle
from tunesmith.corpus.duplicates import SHARED_WORDS, WORDS_A_PASSAGE, group, overlapping, passages
from tunesmith.corpus.sources import yu_canales
from tunesmith.corpus.store import find_sources
from tunesmith.errors import TunesmithError
from tunesmith.progress import track

Part = Literal["train", "valid", "test"]
PARTS: tuple[Part, ...] = ("train", "valid", "test")

_SPLIT = "yu-canales-split/data/skipgram"


class SongFile(NamedTuple):
    """One file: a token and a row of attributes for each syllable, and the syllable that opens each word."""

    name: str
    tokens: list[Token]
    notes: NDArray[np.float64]
    word_starts: list[int]

    @property
    def words(self) -> list[str]:
        return [self.tokens[start][0] for start in self.word_starts]

    @property
    def window_starts(self) -> list[int]:
        """From the first word if there are 20 words, and from the 21st if there are 40."""
        return [self.word_starts[word] for word in (0, WINDOW) if len(self.word_starts) >= word + WINDOW]


class Windows(NamedTuple):
    """Each window's syllables, true melody and file."""

    texts: list[list[Token]]
    melodies: Melodies
    names: list[str]


def windows_of(songs: Iterable[SongFile]) -> Windows:
    spans = [(song, slice(start, start + WINDOW)) for song in songs for start in song.window_starts]
    melodies = np.array([song.notes[span] for song, span in spans])
    return Windows([song.tokens[span] for song, span in spans], melodies, [song.name for song, _ in spans])


class ThesisSplit:
    """The three parts, read from the folder of data sets."""

    def __init__(self, sources: Path) -> None:
        self._sources = sources
        self.songs = {part: self._read(part) for part in PARTS}
        self.windows = {part: windows_of(songs) for part, songs in self.songs.items()}

    def official(self, part: Literal["valid", "test"]) -> Melodies:
        """The authors' own matrix: the ground truth for every score."""
        matrix = np.load(self._sources / _SPLIT / "dataset_matrices" / f"{part}_data_matrix.npy")
        return matrix[:, : 3 * WINDOW].reshape(-1, WINDOW, 3).astype(np.float64)

    @cached_property
    def song_of(self) -> dict[str, int]:
        """For each file, a number that it shares with the other versions of its song."""
        songs = [song for part in PARTS for song in self.songs[part]]
        contents = [passages([word.lower() for word in song.words], WORDS_A_PASSAGE) for song in songs]
        numbers = group(len(songs), list(overlapping(contents, SHARED_WORDS)))
        return {song.name: number for song, number in zip(songs, numbers, strict=True)}

    def without_versions_in(self, part: Part, *others: Part) -> list[SongFile]:
        """The files of one part whose songs are in none of the others."""
        taken = {self.song_of[song.name] for other in others for song in self.songs[other]}
        return [song for song in self.songs[part] if self.song_of[song.name] not in taken]

    def _read(self, part: Part) -> list[SongFile]:
        path = self._sources / _SPLIT / "dataset_filenames" / f"{part}_filename_list.pkl"
        songs = []
        try:
            # The lists name a file once for each of its windows.
            for name in track(dict.fromkeys(numpy_pickle.load(path)), f"Reading the {part} songs", transient=True):
                path = self._sources / "yu-canales" / yu_canales.FOLDER / Path(name).name
                songs.append(_song_file(path))
        except Exception as error:  # the benchmark is these very files, so none can be skipped
            raise TunesmithError(f"{path} is missing or damaged: fetch its data set again") from error
        return songs


def load_split() -> ThesisSplit:
    return _load(find_sources("yu-canales", "yu-canales-split"))


_load = cache(ThesisSplit)


def _song_file(path: Path) -> SongFile:
    _, attributes, words, syllables = yu_canales.load(path)
    tokens = [token for pair in zip(words, syllables, strict=True) for token in zip(*pair, strict=True)]
    notes = np.array([note for word in attributes for note in word], dtype=np.float64).reshape(-1, 3)
    for column, allowed in ((1, DURATIONS), (2, RESTS)):
        notes[:, column] = allowed[class_below(notes[:, column], allowed)]
    return SongFile(path.stem, tokens, notes, np.cumsum([0, *map(len, syllables)])[:-1].tolist())
