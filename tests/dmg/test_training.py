import numpy as np
import pytest
import torch

from tunesmith.cli import main
from tunesmith.cli.research import train
from tunesmith.composing.dmg.network import Network
from tunesmith.composing.dmg.tokens import END, LINE
from tunesmith.errors import TunesmithError
from tunesmith.evaluation.dmg.reproduce import report, train_all
from tunesmith.training.dmg.data import Data
from tunesmith.training.dmg.objective import log_likelihood
from tunesmith.training.dmg.recipes import RECIPES
from tunesmith.training.dmg.trainer import Task, load_network, train_model


def test_the_graphs_match_pytorch(trained):
    source, target = torch.tensor([[3, 4, 0, LINE, 5, END]]), torch.tensor([[27, 51, 30, LINE, 29, END]])
    graphs = Network(trained)
    only_the_target = np.eye(graphs.vocabulary.classes, dtype=bool)[target]
    written, surprises = graphs.sample(source.numpy(), 2, only_the_target, np.random.default_rng(0))
    assert written.tolist() == target.tolist()
    expected = log_likelihood(load_network(trained), source, target, torch.tensor([[0.0, 1.0]]))
    assert -surprises.sum() == pytest.approx(expected.item(), abs=1e-4)


@pytest.mark.parametrize("name", RECIPES)
def test_every_recipe_learns_and_can_be_named_on_the_command_line(name, data, small, tmp_path):
    task = Task(data.mandarin, "pitch", tmp_path, small(name))
    before = task.review(0)["nats"]
    for epoch in range(8):
        for batch in task.batches(epoch, np.random.default_rng(epoch)):
            task.step(batch)
    assert task.review(0)["nats"] < 0.7 * before
    assert name in train.params[0].type.choices


def test_a_resumed_run_ends_as_an_unbroken_one(trained, data, small, tmp_path):
    for epochs in (1, 2):
        train_model(data, tmp_path, small("dmg"), epochs=epochs)
    assert (tmp_path / "weights.safetensors").read_bytes() == (trained / "weights.safetensors").read_bytes()


def test_a_model_trains_further_only_with_its_own_settings(trained, data, small, tmp_path):
    fresh = Task(data.mandarin, "pitch", tmp_path, small("dmg")).review(0)
    [further] = train_model(data, tmp_path / "a", small("dmg"), epochs=1, start=trained)
    assert further["nats"] < 0.95 * fresh["nats"]
    with pytest.raises(TunesmithError, match="other settings"):
        train_model(data, tmp_path / "b", small("dmg-k4"), epochs=1, start=trained)


def test_too_few_songs_are_refused(records, small, tmp_path):
    with pytest.raises(TunesmithError, match="too few Chinese songs"):
        train_model(Data(records[:1], tmp_path), tmp_path / "a", small("dmg"), epochs=1)


def test_reproducing_writes_the_tables_and_figures(data, small, tmp_path):
    train_all(data, tmp_path, {name: small(name) for name in ("dmg", "dmg-lp", "icomposer")}, 1)
    rows = [[cell.strip() for cell in row.split("|")[1:-1]] for row in report(data, tmp_path).splitlines()]
    assert rows[2][:2] == ["dmg", "100.0%"]
    assert (rows[4][0], rows[4][4:]) == ("icomposer", ["", ""])
    assert float(rows[4][1].rstrip("%")) < 50
    assert rows[8][:3] == ["human", "100.0%", "0.00%"]
    assert (tmp_path / "figure-2.png").read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / "figure-3-dmg-lp.svg").read_text("utf-8").count(">春<") == 2


@pytest.mark.parametrize(("model", "cause"), [("composer", "not a 'dmg'"), (None, "data prepare")])
def test_the_benchmark_refuses_another_family_and_a_missing_corpus(model, cause, trained, capsys):
    assert main(["evaluate", model or str(trained), "--benchmark", "icomposer"]) == 1
    assert cause in capsys.readouterr().err
