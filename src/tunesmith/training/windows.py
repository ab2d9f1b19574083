"""Cutting songs into windows and packing windows of like length into batches."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad
from torch.nn.utils.rnn import pad_sequence

from tunesmith.composing.columns import INDEX, PLAN
from tunesmith.training.examples import Example

_PLAN_COLUMNS = [[INDEX[name] for name in group] for group in PLAN]
_LENGTH_STEP = 16


def cut(example: Example, context: int, rng: np.random.Generator | None = None) -> list[Example]:
    """Windows of about equal length. With `rng` the cuts move from one epoch to the next."""
    count = len(example.rows)
    pieces = -(-count // context)
    slack = (context - -(-count // pieces)) // 2
    edges = np.linspace(0, count, pieces + 1).astype(int)
    if rng:
        edges[1:-1] += rng.integers(-slack, slack + 1, pieces - 1) // 2
    return [Example(example.record, example.rows[a:b], example.known[a:b]) for a, b in pairwise(edges)]


def hide_plan(example: Example, hidden: Iterable[bool] = (True,) * len(PLAN)) -> Example:
    """The example with some groups of the plan, by default all, made unknown."""
    rows = example.rows.copy()
    rows[:, [column for columns, hide in zip(_PLAN_COLUMNS, hidden, strict=True) if hide for column in columns]] = 0
    return example._replace(rows=rows)


def pack(windows: Sequence[Example], notes: int) -> list[list[Example]]:
    batches: list[list[Example]] = []
    for window in sorted(windows, key=lambda window: -len(window.rows) // _LENGTH_STEP):
        if not batches or (len(batches[-1]) + 1) * len(batches[-1][0].rows) > notes:
            batches.append([])
        batches[-1].append(window)
    return batches


def as_tensors(batch: Sequence[Example], device: torch.device) -> tuple[Tensor, Tensor]:
    """Rows and known choices, padded at the end with notes whose choices are unknown."""
    rows = pad_sequence([torch.from_numpy(window.rows) for window in batch], batch_first=True, padding_value=1)
    known = pad_sequence([torch.from_numpy(window.known) for window in batch], batch_first=True)
    # A few fixed lengths let the matrix library reuse its kernels.
    padding = (0, 0, 0, -rows.shape[1] % _LENGTH_STEP)
    rows, known = pad(rows, padding, value=1), pad(known, padding)
    return rows.to(device, torch.long), known.to(device)
