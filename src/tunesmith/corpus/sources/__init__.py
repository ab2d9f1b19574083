"""The public data sets: where each comes from, and one module that reads it."""

import importlib
from pathlib import Path
from typing import NamedTuple, Protocol, cast

from tunesmith.corpus.record import Record


class Reader(Protocol):
    """What a data set's module provides."""

    def files(self, folder: Path) -> list[Path]: ...

    def read(self, path: Path) -> Record: ...


class Source(NamedTuple):
    """A GitHub repository at one commit, and the paths in it that we use, as gitignore patterns."""

    name: str
    repository: str
    commit: str
    paths: tuple[str, ...]
    in_corpus: bool = True

    @property
    def reader(self) -> Reader:
        return cast(Reader, importlib.import_module(f"{__name__}.{self.name.replace('-', '_')}"))


SOURCES = (
    Source(
        "cocopops",
        "Computational-Cognitive-Musicology-Lab/CoCoPops",
        "6b04f4f99477dd97b6e98abd86a2448a481ddf7b",
        ("/Billboard/Data/", "/RollingStone/Data/"),
    ),
    Source(
        "cantopop",
        "jasonleeubc/Cantopop-corpus",
        "9e573f58cfd9e58ad127696dab84fb3568035658",
        ("/Humdrum-files/",),
    ),
    Source("openewld", "00sapo/OpenEWLD", "ec03cbd809ca5296ee708591b970d0423dcbe31c", ("/dataset/",)),
    Source(
        "openhymnal",
        "mzealey/openhymnal",
        "d35811b2d5c9b0bbc5887d60a2936454815416e8",
        ("/Complete/**/*.abc",),
    ),
    Source(
        "hsd",
        "hirabarahyt/HSD-Dataset",
        "55d2f1409bec5d1953fb34266ec0941b5779d552",
        ("/notation/", "/lrc/", "/enhanced_lrc/"),
    ),
    Source(
        "pop909",
        "Dsqvival/hierarchical-structure-analysis",
        "3a8d0d096e8dd2f62e38e48500bf0b230eeca585",
        ("/POP909/**/*.txt",),
    ),
    Source(
        "icomposer",
        "hhpslily/iComposer",
        "cfb5fba7ee5935e1976139041428a96fd1f5e9f6",
        ("/dataset/lyrics_note/", "/dataset/lyrics_duration/"),
    ),
    Source(
        "yu-canales",
        "yy1lab/Lyrics-Conditioned-Neural-Melody-Generation",
        "7971979181bb93c0da7d82cf5e9885a0982bf298",
        ("/lmd-full_and_reddit_MIDI_dataset/word_level_29/", "/lmd-full_MIDI_dataset/listSongID.txt"),
    ),
    Source(
        "yu-canales-split",
        "yy1lab/controllable-lyrics-to-melody-generation",
        "d335543d02d4daa2f0f626447f7a419fd2b91c2e",
        (
            "/data/skipgram/dataset_filenames/",
            "/data/skipgram/dataset_matrices/test_data_matrix.npy",
            "/data/skipgram/dataset_matrices/valid_data_matrix.npy",
        ),
        in_corpus=False,
    ),
    Source(
        "published-samples",
        "yy1lab/c-hybrid-gan",
        "bbd8b85fb609edd4d26aabc99ffa1ddb7895d1d3",
        ("/generated/c_hybrid_gan_test_gen_songs.npy", "/results/baseline/c_lstm_gan_test_gen_songs.npy"),
        in_corpus=False,
    ),
)
