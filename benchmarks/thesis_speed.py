"""Times TBC's training steps beside plain eager float32 ones, and its sampling. Needs the data sets."""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tunesmith.composing.thesis.samplers import LstmSampler
from tunesmith.corpus.thesis_split import ThesisSplit, load_split
from tunesmith.runtime.folder import find_model
from tunesmith.tables import markdown_table
from tunesmith.training.thesis.adversary import descend
from tunesmith.training.thesis.lstm import LstmTask
from tunesmith.training.thesis.recipes import RECIPES

CLASSES = (100, 12, 7)
RECIPE = RECIPES["tbc-gan"]


class PlainBranch(nn.Module):
    """Algorithm 1, line by line."""

    def __init__(self, classes: int, embedding: int, projection: int, width: int) -> None:
        super().__init__()
        self.embed, self.project = nn.Linear(classes, embedding), nn.Linear(embedding + 20, projection)
        self.lstm, self.output = nn.LSTM(projection, width, 2), nn.Linear(width, classes)

    def forward(self, before: Tensor, lyrics: Tensor, state: object = None) -> tuple[Tensor, object]:
        outputs, state = self.lstm(self.project(torch.cat([self.embed(before), lyrics], -1)).relu(), state)
        return self.output(outputs), state

    def relax(self, lyrics: Tensor, beta: float) -> Tensor:
        choices, state = [torch.rand(1, RECIPE.batch, self.output.out_features)], None
        for words in lyrics.split(1):
            logits, state = self(choices[-1], words, state)
            choices.append(functional.gumbel_softmax(logits, 1 / beta))
        return torch.cat(choices[1:])


class Plain:
    """TBC as one would first write it. Both sides learn from one set of fakes, as ours do."""

    def __init__(self) -> None:
        sizes = list(zip(CLASSES, RECIPE.branches, strict=True))
        self.branches = nn.ModuleList(PlainBranch(n, s.embedding, s.projection, s.width) for n, s in sizes)
        self.embeds = nn.ModuleList(nn.Linear(n, s.embedding) for n, s in sizes)
        self.project, self.lstm, self.output = nn.Linear(244, 32), nn.LSTM(32, 64, 2), nn.Linear(64, 1)
        judge = nn.ModuleList([self.embeds, self.project, self.lstm, self.output])
        self.sides = [list(judge.parameters()), list(self.branches.parameters())]
        self.optimisers = [torch.optim.Adam(side, 1e-4) for side in self.sides]
        self.lyrics = torch.randn(20, RECIPE.batch, 20)
        self.truth = [functional.one_hot(torch.randint(n, (20, RECIPE.batch)), n).float() for n in CLASSES]

    def judge(self, melody: list[Tensor]) -> Tensor:
        parts = [embed(choices) for embed, choices in zip(self.embeds, melody, strict=True)]
        return self.output(self.lstm(self.project(torch.cat([*parts, self.lyrics], -1)).relu())[0]).mean(0)

    def likelihood_step(self) -> None:
        for branch, truth in zip(self.branches, self.truth, strict=True):
            logits, _ = branch(truth.roll(1, 0), self.lyrics)
            functional.cross_entropy(logits.flatten(0, 1), truth.argmax(-1).flatten()).backward()
        descend(self.optimisers[1])

    def adversarial_step(self) -> None:
        margin = self.judge(self.truth) - self.judge([branch.relax(self.lyrics, 30) for branch in self.branches])
        functional.softplus(-margin).mean().backward(inputs=self.sides[0], retain_graph=True)
        functional.softplus(margin).mean().backward(inputs=self.sides[1])
        for optimiser in self.optimisers:
            descend(optimiser)


def medians(*jobs: Callable[[], object], rounds: int) -> list[float]:
    """Milliseconds for each job. They take turns, so that a noisy machine slows them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            started = time.perf_counter()
            job()
            taken.append(1000 * (time.perf_counter() - started))
    return [statistics.median(taken) for taken in times]


def time_training(split: ThesisSplit, rounds: int = 15) -> str:
    with tempfile.TemporaryDirectory() as folder:
        task, plain = LstmTask(split, Path(folder), RECIPE), Plain()
    first, later = (task.batches(epoch, np.random.default_rng(0))[0] for epoch in (0, 100))
    jobs = (lambda: task.step(first), plain.likelihood_step, lambda: task.step(later), plain.adversarial_step)
    ours_mle, plain_mle, ours_gan, plain_gan = medians(*jobs, rounds=rounds)
    steps = [("likelihood", ours_mle, plain_mle), ("adversarial", ours_gan, plain_gan)]
    rows = [[name, f"{ours:.0f}", f"{theirs:.0f}", f"{theirs / ours:.2f}"] for name, ours, theirs in steps]
    return markdown_table(["step at batch 512", "ours, ms", "plain float32, ms", "ratio"], rows)


def time_sampling(split: ThesisSplit) -> str:
    sampler, texts, rng = LstmSampler(find_model("tbc-gan")), split.windows["test"].texts, np.random.default_rng(0)
    times = {n: medians(lambda n=n: sampler.sample(texts[:n], rng), rounds=50)[0] for n in (1, 512)}
    return markdown_table(["melodies", "ms, from text to notes"], [[str(n), f"{ms:.1f}"] for n, ms in times.items()])


if __name__ == "__main__":
    print(time_sampling(load_split()), time_training(load_split()), sep="\n\n")
