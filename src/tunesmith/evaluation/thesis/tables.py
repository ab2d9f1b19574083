"""The thesis's Table 4.3, and the measures that go with it."""

from collections.abc import Mapping, Sequence
from statistics import mean, stdev

import numpy as np

from tunesmith.metrics.statistics import STATISTICS, table_error
from tunesmith.tables import markdown_table

Scores = Mapping[str, Sequence[Mapping[str, float]]]
"""For each part of the test set and each sampling seed, the figures by name."""

TRUTH = "truth"
_FORMS = {
    **dict.fromkeys(STATISTICS, ".2f"),
    **dict.fromkeys(("table error", "table error, no drones"), ".1%"),
    **dict.fromkeys(("MMD", "KL"), ".4f"),
    "NLL": ".3f",
    **{f"Self-BLEU-{order}": ".3f" for order in range(2, 6)},
    "copy rate": ".1%",
}
_PRINTED = {
    TRUTH: (13.54, 5.81, 10.77, 5.88, 0.77, 15.58, 43.25),
    "tbc-gan": (11.72, 3.76, 11.59, 5.89, 0.75, 15.95, 42.93),
    "tbc-mle": (11.09, 3.17, 13.86, 6.00, 1.17, 12.72, 54.81),
    "sbc-gan": (6.52, 1.33, 13.82, 6.86, 0.76, 15.68, 39.62),
    "sbc-mle": (6.33, 1.25, 14.40, 6.87, 0.79, 15.49, 43.10),
    "c-lstm-gan": (9.58, 2.28, 7.65, 5.08, 0.63, 16.70, 39.16),
}


def tables(results: Mapping[str, Scores]) -> str:
    """For each part of the test set, each model's mean and standard deviation over the seeds."""
    parts = []
    for title in results[TRUTH]:
        rows = [[name, *(_cell(scores[title], name) for scores in results.values())] for name in _FORMS]
        parts.append(f"{title}:\n\n{markdown_table(['', *results], rows)}")
    return "\n\n".join(parts)


def printed_table() -> str:
    columns = np.array(list(_PRINTED.values()))
    rows = [[name, *(f"{value:.2f}" for value in values)] for name, values in zip(STATISTICS, columns.T, strict=True)]
    errors = ["table error", "", *(f"{table_error(column, columns[0]):.1%}" for column in columns[1:])]
    return f"As the thesis prints it:\n\n{markdown_table(['', *_PRINTED], [*rows, errors])}"


def _cell(seeds: Sequence[Mapping[str, float]], name: str) -> str:
    values, form = [figures[name] for figures in seeds if name in figures], _FORMS[name]
    if not values:
        return ""
    return f"{mean(values):{form}}" + (f" ± {stdev(values):{form}}".rstrip("%") if len(set(values)) > 1 else "")
