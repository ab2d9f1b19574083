import numpy as np
import pytest
import torch
from msgspec.structs import replace

from tunesmith.cli import main
from tunesmith.composing.thesis.attributes import DURATIONS, RESTS, class_below
from tunesmith.composing.thesis.samplers import load_sampler
from tunesmith.composing.thesis.window_transformer import CHOICES
from tunesmith.corpus.store import remember_sources
from tunesmith.errors import TunesmithError
from tunesmith.evaluation.thesis.reproduce import report
from tunesmith.home import corpus_folder
from tunesmith.runtime.decoder import Decoder, Graphs
from tunesmith.runtime.folder import SHIPPED, read_vocabulary
from tunesmith.training.thesis import lstm, transformer
from tunesmith.training.thesis.transformer_data import benchmark_rows
from tunesmith.training.thesis.transformer_stages import with_own_past


def test_windows_open_on_the_first_and_the_twenty_first_word(split):
    song = split.songs["train"][0]
    assert split.windows["train"].texts[:2] == [song.tokens[start : start + 20] for start in (0, song.word_starts[20])]
    assert song._replace(word_starts=song.word_starts[:39]).window_starts == [0]
    assert DURATIONS[class_below(np.array([0.1, 0.99, 5, 99]), DURATIONS)].tolist() == [0.25, 0.75, 4, 32]


def test_a_version_of_a_test_song_is_kept_out_of_training(split):
    assert [song.name for song in split.without_versions_in("train", "test")] == list(map(str, range(1, 24)))
    assert [song.name for song in split.without_versions_in("test", "train")] == ["28", "29", "30"]


@pytest.mark.parametrize("name", ["tbc-gan", "sbc-mle", "c-lstm-gan", "transformer"])
def test_every_model_samples_allowed_values_by_seed(trained, split, name):
    sampler, texts = load_sampler(trained / name), split.windows["test"].texts * 20
    one, again, other = (sampler.sample(texts, np.random.default_rng(seed)) for seed in (1, 1, 2))
    assert one.shape == (len(texts), 20, 3)
    assert np.isin(one[..., 1], DURATIONS).all()
    assert np.isin(one[..., 2], RESTS).all()
    assert np.array_equal(one, again)
    # Barely trained, C-LSTM-GAN gives the mean note whatever its noise.
    assert name == "c-lstm-gan" or not np.array_equal(one, other)


def test_a_run_killed_in_the_adversarial_stage_resumes_to_the_same_weights(split, small, tmp_path, monkeypatch):
    recipe, step = small("sbc-gan"), lstm.LstmTask.step
    history = lstm.train_lstm(split, tmp_path / "whole", recipe)

    def dying(task, batch):
        if (batch[1] or 0) > 100:
            raise KeyboardInterrupt
        return step(task, batch)

    with monkeypatch.context() as patch:
        patch.setattr(lstm.LstmTask, "step", dying)
        with pytest.raises(KeyboardInterrupt):
            lstm.train_lstm(split, tmp_path / "broken", recipe)
    resumed = lstm.train_lstm(split, tmp_path / "broken", recipe)
    assert history[1]["loss"] < history[0]["loss"]
    assert resumed[-1] | {"seconds": 0} == history[-1] | {"seconds": 0}
    assert len({(tmp_path / name / "weights.safetensors").read_bytes() for name in ("whole", "broken")}) == 1


def test_a_model_of_another_shape_is_no_start(trained, split, small, tmp_path):
    with pytest.raises(TunesmithError, match="another shape"):
        lstm.train_lstm(split, tmp_path, small("sbc-gan"), trained / "tbc-mle")


@pytest.mark.parametrize("name", ["transformer-sampling", "transformer-adversarial"])
def test_a_further_stage_differs_from_more_likelihood(trained, split, small, tmp_path, name):
    recipes = {"stage": small(name), "plain": replace(small(name), stage="likelihood")}
    for folder, recipe in recipes.items():
        transformer.train_transformer(split, tmp_path / folder, recipe, trained / "transformer")
    assert len({(tmp_path / folder / "weights.safetensors").read_bytes() for folder in recipes}) == 2


def test_scheduled_sampling_changes_the_past_and_not_the_targets(trained, split):
    network = transformer.load_network(trained / "transformer")
    rows = benchmark_rows(split.windows["test"], read_vocabulary(trained / "transformer"))
    assert np.array_equal(with_own_past(network, rows, 1), rows)
    assert not np.array_equal(mixed := with_own_past(network, rows, 0), rows)
    assert np.array_equal(mixed[..., CHOICES], rows[..., CHOICES])


def test_the_shipped_transformer_sees_no_later_note_and_matches_its_graphs(split):
    folder, windows = SHIPPED / "transformer", split.windows["test"]
    network, changed = transformer.load_network(folder), windows.melodies.copy()
    changed[:, 10:, 0] += 3
    rows, later = (benchmark_rows(w, read_vocabulary(folder)) for w in (windows, windows._replace(melodies=changed)))
    with torch.no_grad():
        wanted, other = (network(torch.from_numpy(each))["pitch"] for each in (rows, later))
    assert torch.equal(wanted[:, :11], other[:, :11])
    assert not torch.equal(wanted[:, 11], other[:, 11])
    decoder = Decoder(Graphs(folder, network.spec))
    decoder.begin(len(rows))
    for at in range(20):
        decoder.advance(rows[:, at].copy())
        np.testing.assert_allclose(decoder.logits("pitch", rows[:, at].copy()), wanted[:, at], atol=1e-3)


def test_evaluate_prints_the_table_and_saves_the_samples(sources, split, trained, tmp_path, capsys):
    corpus_folder().mkdir(parents=True)
    remember_sources(sources, corpus_folder())
    command = ["evaluate", str(trained / "tbc-gan"), "--benchmark", "yu-canales", "--samples", str(tmp_path / "a.npy")]
    assert main(command) == 0
    assert "| NLL " in capsys.readouterr().out
    assert np.load(tmp_path / "a.npy").shape == split.windows["test"].melodies.shape
    assert main(["evaluate", "composer", "--benchmark", "yu-canales"]) == 1
    assert "not one of the thesis's" in capsys.readouterr().err


def test_the_report_draws_every_figure(split, trained):
    text = report(split, trained)
    assert "| table error |       | 8.9%" in text
    assert (trained / "tables.md").read_text("utf-8").strip() == text
    assert {path.name for path in trained.glob("*.png")} == {f"figure-{n}.png" for n in ("3.1", "4.1", "4.2", "4.3")}
