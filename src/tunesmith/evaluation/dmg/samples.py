"""Drawing a model's melodies for pairs of lines, at temperature 1 and with nothing chosen or mended."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle, islice, takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tunesmith.composing.barring import Token
from tunesmith.composing.dmg.network import Network
from tunesmith.composing.dmg.tokens import END, LINE, START, TAGS, Ints, Word, forced_choices

Pair = Sequence[Sequence[Word]]
Melody = Sequence[Sequence[Token]]
"""A token for each syllable of each line."""

_PATIENCE = 3


class Samples(NamedTuple):
    """Melodies, cut or repeated to fit their words, and whether each line needed neither."""

    melodies: list[Melody]
    aligned: NDArray[np.bool_]


def draw_samples(
    network: Network, pairs: Sequence[Pair], style: int | None, rng: np.random.Generator, *, forced: bool
) -> Samples:
    size = network.spec.lines
    runs = [pair[at : at + size] for pair in pairs for at in range(0, len(pair), size)]
    written = _write(network, [network.read(run) for run in runs], style, rng, forced)
    lines, aligned = [], []
    for run, classes in zip(runs, written, strict=True):
        parts = split_lines(classes, len(run))
        for line, part in zip(run, parts, strict=True):
            aligned.append(len(part) == len(line) and LINE not in part)
            # An empty line has nothing to repeat, so it borrows its neighbour's notes.
            notes = [n for n in part if n >= TAGS] or [n for n in classes if n >= TAGS]
            lines.append([network.vocabulary.tokens[n - TAGS] for n in islice(cycle(notes), len(line))])
    remaining = iter(lines)
    return Samples([list(islice(remaining, len(pair))) for pair in pairs], np.array(aligned))


def split_lines(classes: Sequence[int], count: int) -> list[list[int]]:
    """Exactly `count` lines: a missing one is empty, and any extra stay in the last with their tags."""
    lines: list[list[int]] = [[]]
    for number in classes:
        if number == LINE and len(lines) < count:
            lines.append([])
        else:
            lines[-1].append(number)
    return lines + [[] for _ in range(count - len(lines))]


def _write(
    network: Network, sources: Sequence[Ints], style: int | None, rng: np.random.Generator, forced: bool
) -> list[list[int]]:
    """Each source's classes up to the end tag. Left to itself, a network is stopped at three times the length."""
    by_length = defaultdict(list)
    for at, source in enumerate(sources):
        by_length[len(source)].append(at)
    written: dict[int, list[int]] = {}
    classes = network.vocabulary.classes
    for length, indexes in by_length.items():
        batch = np.stack([sources[at] for at in indexes])
        free = np.tile(np.arange(classes) != START, (_PATIENCE * length, 1))
        rows, _ = network.sample(batch, style, forced_choices(batch, classes) if forced else free, rng)
        written |= {at: list(takewhile(END.__ne__, row)) for at, row in zip(indexes, rows.tolist(), strict=True)}
    return [written[at] for at in range(len(sources))]
