"""One model's figures on the Mandarin test songs, and the tables that hold them."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tunesmith.composing.dmg.network import Network
from tunesmith.composing.dmg.tokens import DURATION_FOLDER
from tunesmith.errors import TunesmithError
from tunesmith.evaluation.dmg import measures
from tunesmith.evaluation.dmg.samples import Melody, Pair, Samples, draw_samples
from tunesmith.metrics.self_bleu import self_bleu
from tunesmith.tables import markdown_table
from tunesmith.training.dmg.data import Data, distinct_runs

HUMAN = "human"
_LESSONS = 2000
_MELODY_COLUMNS: dict[str, tuple[Callable[[Sequence[Melody]], float], str]] = {
    "In key": (measures.in_key, ".1%"),
    "Leaps over an octave": (measures.octave_leaps, ".2%"),
    "Step between lines": (measures.step_between_lines, ".2f"),
    "Self-BLEU-4": (lambda melodies: self_bleu([measures.pitches(melody) for melody in melodies], 4), ".3f"),
}
_STYLE_COLUMNS: dict[str, tuple[Callable[[Sequence[Melody]], float], str]] = {
    "In key": (measures.in_key, ".1%"),
    "Mean step": (measures.mean_step, ".2f"),
    "Repeated notes": (measures.repeated_notes, ".1%"),
    "Pitches a pair": (measures.distinct_pitches, ".1f"),
    "Commonest figure": (measures.commonest_figure, ".1%"),
}
_SHARES = ("Aligned", "Pitch unaided", "Duration unaided", "Style by steps", "Style by degrees")


class Result(NamedTuple):
    """Each style's melodies for the test pairs, and whichever of the alignment and style shares apply."""

    by_style: Sequence[Sequence[Melody]]
    shares: Mapping[str, float]

    def mixed(self) -> list[Melody]:
        """One melody a pair, the styles taking turns."""
        return [melodies[at % len(melodies)] for at, melodies in enumerate(zip(*self.by_style, strict=True))]


class Benchmark:
    """Every distinct pair of neighbouring lines in the test songs."""

    def __init__(self, data: Data) -> None:
        rng = np.random.default_rng(0)
        tests, lessons = (distinct_runs(data.mandarin, split, 2) for split in ("test", "train"))
        if not tests or not lessons:
            raise TunesmithError("the corpus has too few of iComposer's Mandarin songs for this benchmark")
        # Shuffled, because Self-BLEU scores only the first melodies.
        tests = [tests[at] for at in rng.permutation(len(tests))]
        self.human = Result([[[line.tokens for line in pair] for pair in tests]], {})
        self._tests = [[line.words for line in pair] for pair in tests]
        self._lessons = [[line.words for line in lessons[at]] for at in rng.permutation(len(lessons))[:_LESSONS]]

    def measure(self, folder: Path) -> Result:
        pitch, duration = Network(folder), Network(folder / DURATION_FOLDER)
        rng = np.random.default_rng(0)

        def draw(network: Network, pairs: Sequence[Pair], *, aided: bool = True) -> list[Samples]:
            styles = range(1, network.spec.styles + 1) or [None]
            return [draw_samples(network, pairs, style, rng, forced=aided and network.spec.forced) for style in styles]

        tunes, [rhythms] = draw(pitch, self._tests), draw(duration, self._tests)
        shares = {"Aligned": float(np.mean([samples.aligned & rhythms.aligned for samples in tunes]))}
        for name, network in (("Pitch unaided", pitch), ("Duration unaided", duration)):
            shares[name] = float(np.mean([samples.aligned for samples in draw(network, self._tests, aided=False)]))
        exam = [samples.melodies for samples in tunes]
        if len(exam) > 1:
            lessons = [samples.melodies for samples in draw(pitch, self._lessons)]
            shares["Style by steps"] = measures.style_recovery(lessons, exam, measures.step_features)
            shares["Style by degrees"] = measures.style_recovery(lessons, exam, measures.degree_features)
        return Result(exam, shares)


def evaluate(folder: Path) -> str:
    Network(folder)  # another kind of model is refused before the corpus is read
    benchmark = Benchmark(Data.load())
    return tables({HUMAN: benchmark.human, folder.resolve().name: benchmark.measure(folder)})


def tables(results: Mapping[str, Result]) -> str:
    """Alignment and style recovery, the melodies, and each style by itself."""
    shares = [
        [name, *(format(result.shares[share], ".1%") if share in result.shares else "" for share in _SHARES)]
        for name, result in results.items()
        if result.shares
    ]
    melodies = [
        [name, *(format(measure(result.mixed()), form) for measure, form in _MELODY_COLUMNS.values())]
        for name, result in results.items()
    ]
    styles = [
        [name, str(style) * (len(result.by_style) > 1), *(format(f(own), form) for f, form in _STYLE_COLUMNS.values())]
        for name, result in results.items()
        for style, own in enumerate(result.by_style, 1)
    ]
    return "\n\n".join(
        [
            markdown_table(["Model", *_SHARES], shares),
            markdown_table(["Model", *_MELODY_COLUMNS], melodies),
            markdown_table(["Model", "Style", *_STYLE_COLUMNS], styles),
        ]
    )
