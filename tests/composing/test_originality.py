import shutil

import numpy as np
from lyric_samples import EXAMPLES

import tunesmith
from tunesmith.composing.originality import LENGTH, PassageIndex
from tunesmith.runtime.folder import find_model

TUNE = (60 + np.random.default_rng(0).choice([-4, -2, -1, 1, 2, 3], 40).cumsum()).tolist()


def test_a_passage_is_found_in_any_key_and_with_notes_repeated():
    index = PassageIndex()
    index.add([TUNE])
    assert index.find([0, *(pitch + 5 for pitch in TUNE[3 : 3 + LENGTH] for _ in range(2)), 1]) == [[1, 2 * LENGTH - 1]]
    assert not index.find(TUNE[3 : 2 + LENGTH])
    assert not index.find(TUNE[::-1])


def test_rocking_between_a_few_notes_belongs_to_nobody():
    index = PassageIndex()
    index.add([[60, 62, 64, 62] * 10])
    assert not index.find([60, 62, 64, 62] * 10)


def test_a_tune_in_the_index_does_not_come_back_for_its_own_words(tmp_path):
    lyrics = tunesmith.read_lyrics((EXAMPLES / "harbour-lights.txt").read_text("utf-8"))
    known = [note.pitch for note in tunesmith.compose(lyrics, seed=4).notes()]
    index = PassageIndex.load(shutil.copytree(find_model("composer"), tmp_path / "model"))
    index.add([known])
    index.save(tmp_path / "model")
    song = tunesmith.compose(lyrics, seed=4, model=tmp_path / "model")
    assert index.find(known)
    assert not index.find([note.pitch for note in song.notes()])
