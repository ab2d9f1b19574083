import json
import shutil

import numpy as np
import pytest
import torch
from msgspec.structs import replace
from records import made_up_record

import tunesmith
from tunesmith.cli import main
from tunesmith.composing.columns import INDEX
from tunesmith.corpus.record import Event
from tunesmith.corpus.slips import without_words
from tunesmith.corpus.store import Corpus, save_corpus
from tunesmith.evaluation.likelihood import report
from tunesmith.home import corpus_folder
from tunesmith.runtime.decoder import Decoder, Graphs
from tunesmith.runtime.folder import find_model, read_vocabulary
from tunesmith.training.composer import Recipe, load_network, measure, train_composer
from tunesmith.training.examples import make_example
from tunesmith.training.leanings import LeaningRecipe
from tunesmith.training.styles import StyleRecipe
from tunesmith.training.windows import cut, hide_plan

RECORDS = [made_up_record(seed, split=split) for seed, split in enumerate(["train"] * 10 + ["validation", "test"])]
TINY = Recipe(
    width=32,
    layers=1,
    heads=2,
    context=64,
    notes_a_batch=128,
    rate=0.02,
    styles=StyleRecipe(batch=8, steps=5, epochs=2),
    leanings=LeaningRecipe(rounds=1, songs=2, lines=2),
)
SHIPPED = find_model("composer")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    return folder, train_composer(lambda: RECORDS, folder, TINY, epochs=3)


def test_a_model_trained_from_scratch_improves_and_composes(trained):
    folder, history = trained
    assert history[-1]["validation"] < history[0]["validation"] - 1
    song = tunesmith.compose("The morning river runs to sea", model=folder)
    assert song.origin.model == folder.name


def test_training_resumes_to_the_same_weights(trained, tmp_path):
    train_composer(lambda: RECORDS, tmp_path, TINY, epochs=1)
    train_composer(lambda: RECORDS, tmp_path, TINY, epochs=3)
    assert (tmp_path / "weights.safetensors").read_bytes() == (trained[0] / "weights.safetensors").read_bytes()


def test_the_shipped_model_can_be_trained_further(tmp_path):
    corpus_folder().mkdir(parents=True)
    save_corpus(Corpus(tuple(RECORDS)), corpus_folder())
    assert main(["train", "composer", "--start", "composer", "--epochs", "3", "-o", str(tmp_path / "run")]) == 0
    unseen = [make_example(RECORDS[-1], read_vocabulary(SHIPPED))]
    assert measure(load_network(tmp_path / "run"), unseen).sum() < measure(load_network(SHIPPED), unseen).sum()


def test_the_shipped_graphs_match_pytorch_through_the_cache():
    network = load_network(SHIPPED)
    rows = make_example(RECORDS[0], read_vocabulary(SHIPPED)).rows[:60].astype(np.int64)
    with torch.no_grad():
        wanted = network(torch.from_numpy(rows)[None])
    decoder = Decoder(Graphs(SHIPPED, network.spec))
    for start in range(0, 60, 12):
        decoder.begin(3)
        for at in range(start, start + 12):
            candidates = np.stack([rows[0], rows[at], rows[5]])
            decoder.advance(candidates)
            for branch, logits in wanted.items():
                np.testing.assert_allclose(decoder.logits(branch, candidates)[1], logits[0, at], atol=2e-4)
        decoder.keep(1, 12)


def test_no_branch_sees_its_own_choice_or_a_later_one():
    network, vocabulary = load_network(SHIPPED), read_vocabulary(SHIPPED)
    song = made_up_record(1, lines=1)

    def logits(**change):
        events = (*song.events[:-1], replace(song.events[-1], **change))
        example = hide_plan(make_example(song.with_events(events), vocabulary))
        with torch.no_grad():
            return network(torch.from_numpy(example.rows).long()[None])

    def moved(**change):
        return [branch for branch, value in logits(**change).items() if not torch.equal(value, logits()[branch])]

    assert moved(start=song.events[-1].start + 6) == ["duration", "pitch", "hold"]
    assert moved(length=12) == ["pitch", "hold"]
    assert moved(pitch=song.events[-1].pitch + 2) == ["hold"]


def test_each_source_teaches_only_what_it_has():
    song = made_up_record(1, lines=2)
    untimed = replace(song.with_events(replace(event, start=0, length=0) for event in song.events), meter=None)
    wordless = replace(song.with_events(without_words(song.events)), has_melisma=False)
    assert make_example(song, {}).known.all()
    assert make_example(untimed, {}).known.any(axis=0).tolist() == [False, False, True, True]
    assert make_example(wordless, {}).known.any(axis=0).tolist() == [True, True, True, False]


def test_a_melisma_is_a_hold_and_a_long_rest_keeps_its_place_in_the_bar():
    events = (
        Event(60, 0, 6, "oh", reading="OW1"),
        Event(62, 6, 6, held=True),
        Event(64, 498, 12, "no", reading="N OW1"),
    )
    rows = make_example(replace(RECORDS[0], events=events), {}).rows
    assert rows[:, INDEX["hold"]].tolist() == [1, 0, 0]
    assert rows[:, INDEX["syllables_left"]].tolist() == [2, 2, 1]
    assert (rows[2, INDEX["rest"]], rows[2, INDEX["onset"]] - 1) == (54, 498 % 48)


def test_a_written_out_repeat_is_not_learnt_twice():
    song = made_up_record(1, lines=4)
    twice = song.with_events([*song.events, *(replace(event, start=event.start + 384) for event in song.events)])
    assert len(make_example(twice, {}).rows) == len(song.events)


@pytest.mark.parametrize("context", [16, 50, 64, 500])
def test_windows_cover_a_song_once_and_fit_the_context(context):
    example = make_example(RECORDS[0], {})
    for seed in range(20):
        windows = cut(example, context, np.random.default_rng(seed))
        assert np.array_equal(np.concatenate([window.rows for window in windows]), example.rows)
        assert max(len(window.rows) for window in windows) <= context


def test_the_report_shows_that_shuffled_words_cost_the_shipped_model():
    row = next(line for line in report(SHIPPED, RECORDS).splitlines() if "rhythm" in line)
    model, shuffled = map(float, row.split("|")[-3:-1])
    assert model < shuffled


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("trunk.onnx", b"junk", "trunk.onnx is missing or damaged"),
        ("vocabulary.json", b"{", "vocabulary.json is missing or damaged"),
        ("manifest.json", json.dumps({"version": 2, "novelty": 1}).encode(), "upgrade Tunesmith"),
    ],
)
def test_a_damaged_or_newer_model_is_refused(trained, tmp_path, name, content, cause):
    shutil.copytree(trained[0], tmp_path / "model")
    (tmp_path / "model" / name).write_bytes(content)
    with pytest.raises(tunesmith.TunesmithError, match=cause):
        tunesmith.compose("la la la", model=tmp_path / "model")
