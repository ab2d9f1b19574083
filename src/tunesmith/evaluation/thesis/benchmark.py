"""One model's figures on the thesis's test windows."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from tunesmith.composing.thesis.attributes import WINDOW, Melodies
from tunesmith.composing.thesis.encoder import LyricEncoder
from tunesmith.composing.thesis.samplers import load_sampler, read_codebooks
from tunesmith.composing.thesis.spec import LSTM_FAMILY, TRANSFORMER_FAMILY, LstmSpec
from tunesmith.corpus.thesis_split import ThesisSplit, Windows, load_split, windows_of
from tunesmith.evaluation.thesis.tables import TRUTH, Scores, tables
from tunesmith.files import write_atomically
from tunesmith.metrics.copying import Passages
from tunesmith.metrics.distances import summed_mmd, transition_kl
from tunesmith.metrics.self_bleu import melody_self_bleus
from tunesmith.metrics.statistics import STATISTICS, statistics, table_error, without_drones
from tunesmith.models.lstm_gan import Generator
from tunesmith.runtime.folder import read_manifest, read_network, read_vocabulary
from tunesmith.training.export import load_weights
from tunesmith.training.thesis import transformer
from tunesmith.training.thesis.designs import encode
from tunesmith.training.thesis.transformer_data import benchmark_rows

SEEDS = 5
WHOLE, UNSEEN = "The whole test set", "Test songs with no version in training"


class _Part(NamedTuple):
    windows: Windows
    truth: Melodies
    places: Sequence[int]


class Benchmark:
    """The test windows, whole and without the songs that training saw. That part's truth is its rebuilt windows."""

    def __init__(self, split: ThesisSplit) -> None:
        whole, unseen = split.windows["test"], windows_of(split.without_versions_in("test", "train"))
        names = set(unseen.names)
        self._texts, self.truth = whole.texts, split.official("test")
        self._parts = {
            WHOLE: _Part(whole, self.truth, range(len(whole.names))),
            UNSEEN: _Part(unseen, unseen.melodies, [at for at, name in enumerate(whole.names) if name in names]),
        }
        self._training = Passages((song.notes for song in split.songs["train"]), WINDOW)

    def sample(self, folder: Path) -> list[Melodies]:
        sampler = load_sampler(folder)
        return [sampler.sample(self._texts, np.random.default_rng(seed)) for seed in range(SEEDS)]

    def human(self) -> Scores:
        return {title: [self._describe(part.truth)] for title, part in self._parts.items()}

    def score(self, folder: Path, samples: Sequence[Melodies]) -> Scores:
        scores = {}
        for title, part in self._parts.items():
            likelihood = _likelihood(folder, part.windows)
            draws = [each[part.places] for each in samples]
            scores[title] = [self._describe(draw) | _compare(draw, part.truth) | likelihood for draw in draws]
        return scores

    def _describe(self, melodies: Melodies) -> dict[str, float]:
        bleus = {f"Self-BLEU-{order}": value for order, value in melody_self_bleus(melodies).items()}
        rows = dict(zip(STATISTICS, statistics(melodies).tolist(), strict=True))
        return rows | bleus | {"copy rate": self._training.copy_rate(melodies)}


def evaluate(folder: Path, samples: Path | None = None) -> str:
    load_sampler(folder)  # another kind of model is refused before the songs are read
    benchmark = Benchmark(load_split())
    drawn = benchmark.sample(folder)
    if samples:
        buffer = io.BytesIO()
        np.save(buffer, drawn[0])
        write_atomically(samples, buffer.getvalue())
    return tables({TRUTH: benchmark.human(), folder.resolve().name: benchmark.score(folder, drawn)})


def _compare(melodies: Melodies, truth: Melodies) -> dict[str, float]:
    figures = {
        "table error": table_error(statistics(melodies), statistics(truth)),
        "MMD": summed_mmd(melodies, truth),
        "KL": transition_kl(melodies, truth),
    }
    if len(tunes := without_drones(melodies)):
        figures["table error, no drones"] = table_error(statistics(tunes), statistics(without_drones(truth)))
    return figures


@torch.no_grad()
def _likelihood(folder: Path, windows: Windows) -> dict[str, float]:
    """C-LSTM-GAN has none."""
    family = read_manifest(folder).family
    if family == TRANSFORMER_FAMILY:
        rows = benchmark_rows(windows, read_vocabulary(folder))
        return {"NLL": transformer.nats_a_note(transformer.load_network(folder), rows)}
    if family != LSTM_FAMILY:
        return {}
    load_weights(generator := Generator(read_network(folder, family, LstmSpec)), folder)
    torch.manual_seed(0)  # the first input is noise
    lyrics = torch.from_numpy(LyricEncoder.load(folder)(windows.texts))
    return {"NLL": generator.loss(lyrics, encode(windows.melodies, read_codebooks(folder))).item()}
