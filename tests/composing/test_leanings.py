import shutil
from itertools import pairwise

import numpy as np
import pytest
from lyric_samples import EXAMPLES
from msgspec.structs import replace
from records import made_up_record

import tunesmith
from tunesmith.composing.leanings import FILE, HABITS, Leanings
from tunesmith.corpus.record import Event
from tunesmith.corpus.songs import record_of
from tunesmith.runtime.folder import find_model
from tunesmith.theory import SCALE
from tunesmith.training.leanings import LeaningRecipe, habits, learn_leanings

LYRICS = tunesmith.read_lyrics((EXAMPLES / "harbour-lights.txt").read_text("utf-8"))


def shares(songs, habit):
    return Leanings(habits(songs)).towards({habit: np.arange(HABITS[habit])})


def test_habits_count_what_recurs_a_bar_later():
    bar = [(0, 60), (12, 62), (36, 60)]
    song = made_up_record(0).with_events(Event(p, 48 * n + start, 12, do=0) for n in range(2) for start, p in bar)
    assert shares([song], "place")[[0, 12, 24, 36]] == pytest.approx([1 / 3, 1 / 3, 0, 1 / 3])
    assert shares([song], "groove")[:2] == pytest.approx([0.5, 0.5])
    assert shares([song], "motif")[:3] == pytest.approx([0.5, 0, 0.5])


def test_fitting_draws_the_composer_towards_the_songs_that_it_is_shown(tmp_path):
    folder = shutil.copytree(find_model("composer"), tmp_path / "model", ignore=shutil.ignore_patterns(FILE))
    tunes = [made_up_record(seed) for seed in range(3)]
    on_two_notes = [
        r.with_events(replace(e, pitch=(62, 69)[at % 2], do=0) for at, e in enumerate(r.events)) for r in tunes
    ]

    def share_of_re_and_la():
        (folder / "manifest.json").touch()
        return shares([record_of(tunesmith.compose(LYRICS, seed=1, model=folder))], "degree")[[2, 9]].sum()

    before = share_of_re_and_la()
    learn_leanings(on_two_notes, folder, LeaningRecipe(rounds=4, songs=2, lines=4))
    assert share_of_re_and_la() > before + 0.15


def test_blue_notes_are_few_and_short_and_resolve_by_step():
    songs = [tunesmith.compose(LYRICS, seed=seed) for seed in range(8)]
    pairs = [(song.key, *pair) for song in songs for line in song.lines() for pair in pairwise(line.notes)]
    blue = [(note, after) for key, note, after in pairs if (note.pitch - key.do) % 12 not in SCALE]
    assert 0 < len(blue) < 0.05 * len(pairs)
    assert all(note.duration <= 480 and 0 < abs(after.pitch - note.pitch) <= 2 for note, after in blue)
