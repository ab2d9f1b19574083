"""What the listeners said: means with confidence intervals, as a table, a chart and CSV files."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from statistics import mean, stdev
from typing import NamedTuple

from matplotlib.figure import Figure
from scipy import stats

from tunesmith.charts import save_chart
from tunesmith.errors import TunesmithError
from tunesmith.files import shown, write_atomically
from tunesmith.listening.folder import all_ratings, read_test
from tunesmith.listening.protocols import Protocol
from tunesmith.tables import markdown_table


class Estimate(NamedTuple):
    """`margin` is half the width of the 95% interval, and None with one listener."""

    mean: float
    margin: float | None
    listeners: int

    def __str__(self) -> str:
        return f"{self.mean:.2f}" + ("" if self.margin is None else f" ± {self.margin:.2f}")


def estimate(by_listener: Iterable[Sequence[int]]) -> Estimate:
    """Student's interval over the listeners' own means, since one listener's scores are not independent."""
    means = [mean(scores) for scores in by_listener]
    count = len(means)
    return Estimate(
        mean(means), stats.t.ppf(0.975, count - 1) * stdev(means) / count**0.5 if count > 1 else None, count
    )


def report(folder: Path) -> str:
    test = read_test(folder)
    if not (ratings := all_ratings(folder)):
        raise TunesmithError(f"nobody has rated a clip yet: run `tunesmith listen serve {shown(folder)}`")
    clips, scores = {clip.name: clip for clip in test.clips}, defaultdict(lambda: defaultdict(list))  # type: ignore[var-annotated]
    rows = []
    for listener, name, question, score, made in ratings:
        clip, when = clips[name], datetime.fromtimestamp(made, UTC).isoformat(timespec="seconds")
        scores[clip.system, question][listener].append(score)
        rows.append([listener, clip.system, clip.passage, " / ".join(clip.words), question, score, when])
    questions = [question.name for question in test.protocol.questions]
    systems = [each for each in dict.fromkeys(clip.system for clip in test.clips) if (each, questions[0]) in scores]
    found = {(system, q): estimate(scores[system, q].values()) for system in systems for q in questions}
    _write_csv(folder / "ratings.csv", "listener system passage lyrics question score time", rows)
    _write_csv(folder / "means.csv", "system question mean margin listeners", ([*k, *v] for k, v in found.items()))
    save_chart(_chart(test.protocol, systems, found), folder / "means.png")
    table = markdown_table(
        ["", *questions, "listeners"],
        [[s, *(str(found[s, q]) for q in questions), str(found[s, questions[0]].listeners)] for s in systems],
    )
    return f"{table}\n\nMeans with 95% intervals. ratings.csv, means.csv and means.png are in {shown(folder)}"


def _write_csv(path: Path, header: str, rows: Iterable[Sequence[object]]) -> None:
    """For spreadsheets, which need the byte-order mark and would run text that starts like a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header.split())
    writer.writerows(
        [f"'{c}" if isinstance(c, str) and c.startswith(tuple("=+-@\t\r")) else c for c in row] for row in rows
    )
    write_atomically(path, text.getvalue().encode("utf-8-sig"))


def _chart(protocol: Protocol, systems: Sequence[str], found: Mapping[tuple[str, str], Estimate]) -> Figure:
    figure = Figure(figsize=(8, 4), layout="constrained")
    axes, names = figure.subplots(), [question.name for question in protocol.questions]
    for at, system in enumerate(systems):
        places = [place + 0.6 * ((at + 0.5) / len(systems) - 0.5) for place in range(len(names))]
        label = " " + system.replace("$", r"\$")  # Matplotlib hides a label that starts with _, and sets $…$ as maths
        own = [found[system, name] for name in names]
        axes.errorbar(places, [e.mean for e in own], [e.margin or 0 for e in own], fmt="o", capsize=4, label=label)
    axes.set_xticks(range(len(names)), names)
    axes.set(ylim=(protocol.scores[0] - 0.2, protocol.scores[-1] + 0.2), ylabel="mean score, with its 95% interval")
    figure.legend(loc="outside right upper")
    return figure
