from itertools import pairwise
from statistics import mean

import pytest
import torch
from lyric_samples import EXAMPLES
from records import made_up_record

import tunesmith
from tunesmith.runtime.folder import find_model, read_vocabulary
from tunesmith.training.composer import load_network
from tunesmith.training.examples import make_example
from tunesmith.training.loop import fit
from tunesmith.training.styles import StyleRecipe, _Task

SHIPPED = find_model("composer")


def test_the_information_term_parts_the_styles_and_leaves_the_network(tmp_path):
    network, songs = load_network(SHIPPED), [make_example(made_up_record(1), read_vocabulary(SHIPPED))]
    task = _Task(
        network.requires_grad_(False), songs, SHIPPED, StyleRecipe(count=2, balance=0.99, batch=8, steps=25, epochs=3)
    )
    history = fit(task, tmp_path, epochs=3, seed=0)
    assert history[-1]["style loss"] < 0.4 < history[0]["style loss"]
    assert all(map(torch.equal, network.parameters(), load_network(SHIPPED).parameters()))


def test_the_shipped_styles_differ_and_are_recorded():
    lyrics = tunesmith.read_lyrics((EXAMPLES / "harbour-lights.txt").read_text("utf-8"))
    by_style = [tunesmith.compose_takes(lyrics, 2, style=style, seed=0) for style in (1, 2, 3, 4)]
    repeats = [mean(a.pitch == b.pitch for song in songs for a, b in pairwise(song.notes())) for songs in by_style]
    assert max(repeats) > min(repeats) + 0.15
    assert tunesmith.revise(by_style[2][0], line=1).origin.style == 3
    assert tunesmith.compose(lyrics).origin.style is None
    with pytest.raises(tunesmith.TunesmithError, match="from 1 to 4, not 5"):
        tunesmith.compose(lyrics, style=5)
