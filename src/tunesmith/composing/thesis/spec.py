"""What the manifest of one of the thesis's models says about its network."""

from tunesmith.frozen import Frozen

LSTM_FAMILY, CONTINUOUS_FAMILY, TRANSFORMER_FAMILY = "lstm-gan", "c-lstm-gan", "window-transformer"
GRAPH = "generator.onnx"
CODEBOOKS = "codebooks.json"


class Sizes(Frozen, frozen=True):
    """A branch's columns in the thesis's Tables 4.1 and 4.2."""

    embedding: int
    projection: int
    width: int


class LstmSpec(Frozen, frozen=True):
    """A generator's branches, and the number of classes that each chooses among."""

    branches: tuple[Sizes, ...]
    classes: tuple[int, ...]


class ContinuousSpec(Frozen, frozen=True):
    """C-LSTM-GAN's sizes, the pitches that it may sing, and the mean and spread of each attribute."""

    width: int
    noise: int
    pitches: tuple[float, ...]
    means: tuple[float, ...]
    spreads: tuple[float, ...]
