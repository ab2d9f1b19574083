"""Self-BLEU (Zhu et al. 2018): how much a set of melodies repeats itself. Lower is more varied."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

_NO_MATCH = 0.1  # smoothing method 1 of Chen and Cherry (2014)


def self_bleu(sequences: Sequence[Sequence[Hashable]], order: int, hypotheses: int = 200) -> float:
    """Corpus BLEU up to `order`-grams of the first `hypotheses` sequences, each with all the others as references.

    0 where there are fewer than two sequences, or no token is shared.
    """
    return self_bleus(sequences, order, hypotheses)[-1]


def self_bleus(sequences: Sequence[Sequence[Hashable]], order: int, hypotheses: int = 200) -> list[float]:
    """`self_bleu` for every order from 1 up, for the price of the last."""
    counts = [_matches(sequences, size, hypotheses) for size in range(1, order + 1)]
    if not counts[0][0]:
        return [0.0] * order
    lengths = Counter(map(len, sequences))
    own = [len(sequence) for sequence in sequences[:hypotheses]]
    closest = sum(min(lengths - Counter([length]), key=lambda other: (abs(other - length), other)) for length in own)
    brevity = min(1.0, math.exp(1 - closest / sum(own)))
    logs = [math.log((matched or _NO_MATCH) / total) for matched, total in counts]
    return [brevity * math.exp(sum(logs[:size]) / size) for size in range(1, order + 1)]


def _matches(sequences: Sequence[Sequence[Hashable]], size: int, hypotheses: int) -> tuple[int, int]:
    """The hypotheses' n-grams, each counted at most as often as one other sequence has it, and all their n-grams."""
    grams = [Counter(zip(*(sequence[offset:] for offset in range(size)), strict=False)) for sequence in sequences]
    everywhere = defaultdict(list)
    for counter in grams:
        for gram, count in counter.items():
            everywhere[gram].append(count)
    # Clipping by the best of the others is clipping by the second best of all.
    wanted = {gram for counter in grams[:hypotheses] for gram in counter}
    second = {gram: sorted([0, *everywhere[gram]])[-2] for gram in wanted}
    matched = sum(min(count, second[gram]) for counter in grams[:hypotheses] for gram, count in counter.items())
    return matched, sum(max(1, counter.total()) for counter in grams[:hypotheses])


def melody_self_bleus(melodies: NDArray[np.float64]) -> dict[int, float]:
    """Self-BLEU-2 to 5 of (melody, note, attribute), with each note's attributes as one token."""
    _, tokens = np.unique(melodies @ 1024.0 ** np.arange(melodies.shape[-1]), return_inverse=True)
    return dict(enumerate(self_bleus([row.tolist() for row in tokens.reshape(melodies.shape[:2])], 5)[1:], 2))
