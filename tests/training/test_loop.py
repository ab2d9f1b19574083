import pytest
import torch

from tunesmith.errors import TunesmithError
from tunesmith.training.loop import CHECKPOINT, fit, prepare_folder


class Line:
    """Fits y = 3x with noise from both random generators."""

    def __init__(self, trouble=None, identity="line", scores=None):
        torch.manual_seed(0)
        self.network = torch.nn.Linear(1, 1)
        self.optimiser = torch.optim.Adam(self.network.parameters(), 0.1)
        self.parts = {"network": self.network, "optimiser": self.optimiser}
        self.identity, self.trouble, self.scores, self.kept = identity, trouble, scores, []

    def batches(self, epoch, rng):
        return [(epoch, rng.normal()) for _ in range(3)]

    def step(self, batch):
        epoch, x = batch
        if epoch == 2 and self.trouble == "killed":
            raise KeyboardInterrupt
        x = torch.tensor([float("nan") if epoch == 2 and self.trouble == "diverges" else x]) + torch.randn(1)
        loss = (self.network(x) - 3 * x).square().sum()
        self.optimiser.zero_grad()
        loss.backward()
        self.optimiser.step()
        return {"loss": loss.item()}

    def review(self, epoch):
        return {"validation": self.scores[epoch] if self.scores else abs(self.network.weight.item() - 3)}

    def keep(self, history):
        self.kept.append(len(history))


def test_a_killed_run_resumes_to_the_same_result(tmp_path):
    whole, resumed = Line(), Line()
    for name in ("whole", "broken"):
        prepare_folder(tmp_path / name)
    fit(whole, tmp_path / "whole", epochs=5, seed=1)
    with pytest.raises(KeyboardInterrupt):
        fit(Line("killed"), tmp_path / "broken", epochs=5, seed=1)
    prepare_folder(tmp_path / "broken")
    fit(resumed, tmp_path / "broken", epochs=5, seed=1)
    assert resumed.kept == [3, 4, 5]
    assert torch.equal(resumed.network.weight, whole.network.weight)


def test_a_diverged_run_stops_and_leaves_the_last_good_checkpoint(tmp_path):
    with pytest.raises(TunesmithError, match="diverged in epoch 3"):
        fit(Line("diverges"), tmp_path, epochs=5, seed=1)
    checkpoint = torch.load(tmp_path / CHECKPOINT, weights_only=True)
    assert len(checkpoint["history"]) == 2
    assert checkpoint["parts"]["network"]["weight"].isfinite().all()


def test_a_run_stops_when_it_no_longer_improves_and_keeps_only_its_best(tmp_path):
    task = Line(scores=[3, 2, 2.5, 1, 1.5, 1.2, 0])
    assert len(fit(task, tmp_path, epochs=7, seed=1, patience=2)) == 6
    assert task.kept == [1, 2, 4]


def test_another_run_or_other_files_are_never_written_over(tmp_path):
    (tmp_path / "manifest.json").write_text("mine")
    with pytest.raises(TunesmithError, match="not empty"):
        prepare_folder(tmp_path)
    fit(Line(), tmp_path, epochs=1, seed=1)
    with pytest.raises(TunesmithError, match="other settings"):
        fit(Line(identity="other"), tmp_path, epochs=2, seed=1)
    (tmp_path / CHECKPOINT).unlink()
    with pytest.raises(TunesmithError, match="no checkpoint"):
        prepare_folder(tmp_path)
