import pickle

import numpy as np
import pytest
from msgspec.structs import replace
from records import made_up_record, write_karaoke

from tunesmith.composing.thesis.spec import Sizes
from tunesmith.corpus.thesis_split import ThesisSplit
from tunesmith.training.thesis import transformer
from tunesmith.training.thesis.lstm import train_lstm
from tunesmith.training.thesis.recipes import RECIPES

PARTS = {"train": range(24), "valid": range(24, 28), "test": range(28, 32)}


@pytest.fixture(scope="session")
def sources(tmp_path_factory):
    """The data sets' files for 32 songs. The last test file is another version of the first training song."""
    folder = tmp_path_factory.mktemp("sources")
    root = folder / "yu-canales-split/data/skipgram"
    for name in ("dataset_filenames", "dataset_matrices"):
        (root / name).mkdir(parents=True)
    for part, seeds in PARTS.items():
        songs = [replace(made_up_record(seed % 31, lines=8), name=str(seed)) for seed in seeds]
        names = [f"./data/{write_karaoke(folder, song).name}" for song in songs]
        (root / f"dataset_filenames/{part}_filename_list.pkl").write_bytes(pickle.dumps(names))
    for part, windows in ThesisSplit(folder).windows.items():
        np.save(root / f"dataset_matrices/{part}_data_matrix.npy", windows.melodies.reshape(-1, 60))
    return folder


@pytest.fixture(scope="session")
def split(sources):
    return ThesisSplit(sources)


@pytest.fixture(scope="session")
def small():
    def shrink(name):
        if name in transformer.RECIPES:
            sizes = {"width": 16, "layers": 1, "heads": 2, "windows": 64, "batch": 32, "tuning_seeds": 1}
            return replace(transformer.RECIPES[name], epochs=2, **sizes)
        recipe = RECIPES[name]
        branches = (Sizes(8, 8, 8),) * len(recipe.branches)
        stages = {"likelihood_epochs": 2, "adversarial_epochs": min(recipe.adversarial_epochs, 2)}
        return replace(recipe, branches=branches, judge=(8, 8), batch=24, **stages)

    return shrink


@pytest.fixture(scope="session")
def trained(split, small, tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    for name in ("tbc-mle", "sbc-mle", "c-lstm-gan"):
        train_lstm(split, folder / name, small(name))
    train_lstm(split, folder / "tbc-gan", replace(small("tbc-gan"), likelihood_epochs=0), folder / "tbc-mle")
    transformer.train_transformer(split, folder / "transformer", small("transformer"))
    return folder
