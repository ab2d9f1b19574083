"""Sampling from one of DMG's networks, through its ONNX graphs."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tunesmith.composing.dmg.tokens import END, FAMILY, START, Choices, Ints, Reader, Spec, Vocabulary
from tunesmith.runtime.folder import VOCABULARY, read_json, read_network
from tunesmith.runtime.graph import Graph

ENCODER, DECODER = "encoder.onnx", "decoder.onnx"


class Network:
    """The pitch or the duration network of a trained model."""

    def __init__(self, folder: Path) -> None:
        self.spec = read_network(folder, FAMILY, Spec)
        self.vocabulary = read_json(folder / VOCABULARY, Vocabulary)
        self.read = Reader(self.spec, self.vocabulary)
        self._encoder, self._decoder = Graph(folder / ENCODER), Graph(folder / DECODER)

    def sample(
        self, sources: Ints, style: int | None, choices: Choices, rng: np.random.Generator, temperature: float = 1.0
    ) -> tuple[Ints, NDArray[np.float64]]:
        """Write classes for each row of `sources` until every row has ended, with the surprise at each in nats.

        `choices` is (row, step, class), or (step, class) for all rows alike. Styles count from 1.
        """
        styles = np.tile(np.arange(1, self.spec.styles + 1) == style, (len(sources), 1)).astype(np.float32)
        # A network with no styles still takes one column, always zero.
        styles = np.pad(styles, ((0, 0), (0, not self.spec.styles)))
        memory, keys, *state = self._encoder(sources, styles)
        rows = np.arange(len(sources))
        written, ended = np.full(len(sources), START), np.zeros(len(sources), bool)
        steps = []
        for allowed in np.moveaxis(choices, -2, 0):
            scores, *state = self._decoder(written, styles, memory, keys, *state)
            written = np.where(allowed, scores / temperature + rng.gumbel(size=scores.shape), -np.inf).argmax(1)
            steps.append((written, -scores[rows, written]))
            ended |= written == END
            if ended.all():
                break
        classes, surprises = zip(*steps, strict=True)
        return np.stack(classes, 1), np.stack(surprises, 1)
