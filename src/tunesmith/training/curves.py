"""A picture of how a run is going."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from tunesmith.charts import save_chart
from tunesmith.training.loop import Figures, kept_epoch

FILE = "curves.png"


def draw_curves(history: Sequence[Figures], folder: Path, before: float | None) -> None:
    """`before` is the validation loss of the model that the run started from."""
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes, epochs = figure.subplots(), range(1, len(history) + 1)
    axes.plot(epochs, [figures["loss"] for figures in history], ".-", label="training songs")
    axes.plot(epochs, [figures["validation"] for figures in history], ".-", label="held-out songs")
    if before is not None:
        axes.axhline(before, color="C1", linestyle=":", label="held-out songs, before training")
    axes.axvline(kept_epoch(history), color="grey", linestyle="--", label="the epoch that is kept")
    axes.set(xlabel="epoch", ylabel="nats a note")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend()
    save_chart(figure, folder / FILE)
