"""Fitting the two skip-gram encoders."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from gensim.models import Word2Vec

from tunesmith.composing.thesis.encoder import DIMENSIONS, LyricEncoder, SkipGram
from tunesmith.corpus.thesis_split import ThesisSplit
from tunesmith.progress import say


@cache
def fit_encoder(split: ThesisSplit) -> LyricEncoder:
    """On the training songs that have no version among the validation or test songs."""
    say("fitting the skip-gram encoders")
    songs = split.without_versions_in("train", "valid", "test")
    return LyricEncoder(
        _fit([song.words for song in songs]), _fit([[text for _, text in song.tokens] for song in songs])
    )


def _fit(sentences: Sequence[Sequence[str]]) -> SkipGram:
    # One worker, because more make the result depend on their timing.
    model = Word2Vec(sentences, vector_size=DIMENSIONS, sg=1, window=7, min_count=3, epochs=3, workers=1, seed=0)
    return SkipGram(model.wv.index_to_key, model.wv.vectors.astype(np.float16))
