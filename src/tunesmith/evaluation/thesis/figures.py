"""The thesis's Figures 3.1 and 4.1 to 4.3."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from tunesmith.charts import save_chart
from tunesmith.composing.thesis.attributes import DURATIONS, RESTS, Melodies
from tunesmith.metrics.distances import WIDEST_STEP, transition_kl, transitions
from tunesmith.training.loop import Figures


def draw_attributes(melodies: Melodies, path: Path) -> None:
    """Figure 3.1."""
    figure = Figure(figsize=(11, 2.8), layout="constrained")
    pitch, *others = figure.subplots(1, 3)
    pitches, counts = np.unique(melodies[..., 0], return_counts=True)
    pitch.bar(pitches, 100 * counts / counts.sum())
    pitch.set(xlabel="MIDI pitch", ylabel="% of notes")
    for attribute, (panel, values, name) in enumerate(
        zip(others, (DURATIONS, RESTS), ("duration", "rest"), strict=True), 1
    ):
        panel.bar([f"{value:g}" for value in values], [100 * np.mean(melodies[..., attribute] == v) for v in values])
        panel.set_xlabel(f"{name} in beats")
        panel.tick_params(labelsize=8)
    save_chart(figure, path)


def draw_transitions(samples: Mapping[str, Melodies], truth: Melodies, path: Path) -> None:
    """Figure 4.1: each model's pitch steps as bars, under the truth's outline."""
    rows = -(-len(samples) // 3)
    figure = Figure(figsize=(11, 2.3 * rows), layout="constrained")
    steps = np.arange(-WIDEST_STEP, WIDEST_STEP + 1)
    panels = figure.subplots(rows, 3, sharex=True, sharey=True, squeeze=False).flat
    for (name, melodies), panel in zip(samples.items(), panels, strict=False):
        panel.bar(steps, 100 * transitions(melodies))
        panel.step(steps, 100 * transitions(truth), "k", where="mid", linewidth=0.8, label="truth")
        panel.set_title(f"{name}, KL {transition_kl(melodies, truth):.3f}", fontsize=10)
        panel.set_xlim(-13, 13)
    figure.axes[0].legend(frameon=False)
    figure.supxlabel("step in semitones", fontsize=10)
    figure.supylabel("% of steps", fontsize=10)
    save_chart(figure, path)


def draw_curves(histories: Mapping[str, Sequence[Figures]], titles: Mapping[str, str], path: Path) -> None:
    """Figures 4.2 and 4.3: a panel for each figure in `titles`, with a dotted line where pre-training ends."""
    figure = Figure(figsize=(max(6, 2.8 * len(titles)), 3), layout="constrained")
    for panel, (figure_name, title) in zip(
        figure.subplots(1, len(titles), squeeze=False).flat, titles.items(), strict=True
    ):
        for name, history in histories.items():
            reviewed = {
                epoch: figures[figure_name] for epoch, figures in enumerate(history, 1) if figure_name in figures
            }
            panel.plot(list(reviewed), list(reviewed.values()), label=name)
            panel.axvline(sum("generator" not in figures for figures in history), color="grey", linestyle=":")
        panel.set(xlabel="epoch", title=title)
        if figure_name == "mmd":
            panel.set_yscale("log")
    figure.axes[0].legend(frameon=False, fontsize=8)
    save_chart(figure, path)
