"""The composer's network on the thesis's terms: the columns that it reads, and sampling from it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tunesmith.composing.thesis.attributes import DURATIONS, RESTS, WINDOW, Melodies, Texts, Token
from tunesmith.composing.thesis.spec import TRANSFORMER_FAMILY
from tunesmith.frozen import Frozen
from tunesmith.runtime.decoder import Decoder, Graphs
from tunesmith.runtime.folder import read_network, read_vocabulary
from tunesmith.runtime.spec import BranchSpec, NetworkSpec

Ints = NDArray[np.int64]

TOKENS = 1024
PITCHES = 128
_SHAPES = 49
_LYRIC = {
    "syllable": TOKENS,
    "syllable_before": TOKENS,
    "syllable_1": TOKENS,
    **{f"shape_{ahead}": _SHAPES for ahead in range(5)},
    "sung_before": WINDOW,
    "place": WINDOW,
}
_PAST = {
    "last_rest": len(RESTS) + 1,
    "last_duration": len(DURATIONS) + 1,
    "last_pitch": PITCHES + 1,
    "last_class": 13,
    "last_move": 50,
    "over_lowest": 25,
    "under_highest": 25,
    "level_run": WINDOW,
}
_CHOICES = {"rest": len(RESTS), "duration": len(DURATIONS), "pitch": PITCHES}
_SHIFTS = {f"from_{name}": PITCHES for name in ("last", "second_last", "lowest", "highest")}
# `varied` marks a training window that is not one of the benchmark's: cut elsewhere (1), transposed (2) or both.
COLUMNS = {"varied": 4, **_LYRIC, **_PAST, **_CHOICES, **_SHIFTS, "pitches": PITCHES + 1}
INDEX = {name: index for index, name in enumerate(COLUMNS)}
CHOICES = [INDEX[name] for name in _CHOICES]
_BRANCHES = (
    BranchSpec("rest", ("shape_0",)),
    BranchSpec("duration", ("rest",)),
    BranchSpec("pitch", ("rest", "duration"), tuple(_SHIFTS), "pitches"),
)


class Temperatures(Frozen, frozen=True, omit_defaults=False):
    """For each branch. Each melody draws its own for pitch, with this `spread` in its logarithm.

    Some real melodies hardly move and others roam. One low temperature would get their repetitions by losing the leaps.
    """

    rest: float = 1.0
    duration: float = 1.0
    pitch: float = 1.0
    spread: float = 0.0


class TransformerSpec(Frozen, frozen=True):
    """The network, and how it is sampled."""

    network: NetworkSpec
    temperatures: Temperatures


def network_spec(width: int, layers: int, heads: int) -> NetworkSpec:
    return NetworkSpec(COLUMNS, ("varied", *_LYRIC, *_PAST), _BRANCHES, width, layers, heads, WINDOW)


def describe_tokens(tokens: Sequence[Token], vocabulary: Mapping[str, int]) -> Ints:
    """For each syllable: its number in the vocabulary, its shape, and a number that only its repeats share."""
    seen: dict[Token, int] = {}
    return np.array(
        [
            (
                vocabulary.get(text.lower(), 0),
                _shape(word, text),
                seen.setdefault((word.lower(), text.lower()), len(seen)),
            )
            for word, text in tokens
        ]
    )


def _shape(word: str, syllable: str) -> int:
    """From 1: its place in its word, its case, and its length."""
    place = word.startswith(syllable) + 2 * word.endswith(syllable)
    case = syllable[:1].isupper() + (word.isupper() and len(word) > 1)
    return 1 + place + 4 * case + 12 * min(max(len(syllable) - 1, 0), 3)


def lyric_rows(described: Ints) -> Ints:
    """Rows of (window, note, column) with the words filled in. Nothing outside a window shows in it."""
    rows = np.zeros((*described.shape[:2], len(COLUMNS)), np.int64)
    numbers, shapes, identities = np.moveaxis(described, -1, 0)
    rows[..., INDEX["syllable"]] = numbers
    rows[:, 1:, INDEX["syllable_before"]], rows[:, :-1, INDEX["syllable_1"]] = numbers[:, :-1], numbers[:, 1:]
    for ahead in range(5):
        rows[:, : WINDOW - ahead, INDEX[f"shape_{ahead}"]] = shapes[:, ahead:]
    places = np.arange(WINDOW)
    earlier = np.where(np.tril(identities[:, :, None] == identities[:, None], -1), places, -1).max(axis=-1)
    rows[..., INDEX["sung_before"]] = np.where(earlier < 0, 0, places - earlier)
    rows[..., INDEX["place"]], rows[..., INDEX["pitches"]] = places, PITCHES
    return rows


def fill_past(rows: Ints, choices: Ints) -> None:
    """Describe to each note the `choices` (rest class, duration class, pitch) of the notes before it."""
    rests, durations, pitches = np.moveaxis(choices[:, :-1], -1, 0)
    moves = np.diff(pitches, prepend=pitches[:, :1])
    lowest, highest = np.minimum.accumulate(pitches, axis=1), np.maximum.accumulate(pitches, axis=1)
    places = np.arange(pitches.shape[1])
    past = {
        "last_rest": rests + 1,
        "last_duration": durations + 1,
        "last_pitch": pitches + 1,
        "last_class": pitches % 12 + 1,
        "last_move": np.clip(moves, -24, 24) + 25,
        "over_lowest": np.minimum(pitches - lowest, 24),
        "under_highest": np.minimum(highest - pitches, 24),
        "level_run": places - np.maximum.accumulate(places * (moves != 0), axis=1),
        "from_last": -pitches % PITCHES,
        "from_second_last": (moves - pitches) % PITCHES,
        "from_lowest": -lowest % PITCHES,
        "from_highest": -highest % PITCHES,
    }
    for name, values in past.items():
        rows[:, 1:, INDEX[name]] = values


def as_melodies(choices: Ints) -> Melodies:
    return np.stack([choices[..., 2], DURATIONS[choices[..., 1]], RESTS[choices[..., 0]]], axis=-1)


class TransformerSampler:
    """Every window is a candidate of one decoder with no settled past."""

    def __init__(self, folder: Path, spec: TransformerSpec | None = None) -> None:
        spec = spec or read_network(folder, TRANSFORMER_FAMILY, TransformerSpec)
        self.temperatures = spec.temperatures
        self._graphs, self._vocabulary = Graphs(folder, spec.network), read_vocabulary(folder)

    def sample(self, texts: Texts, rng: np.random.Generator) -> Melodies:
        rows = lyric_rows(np.stack([describe_tokens(text, self._vocabulary) for text in texts]))
        return np.concatenate([self._run(part, rng) for part in np.array_split(rows, -(-len(rows) // 64))])

    def _run(self, rows: Ints, rng: np.random.Generator) -> Melodies:
        decoder = Decoder(self._graphs)
        decoder.begin(len(rows))
        chosen = self.temperatures
        temperatures: tuple[ArrayLike, ...] = (
            chosen.rest,
            chosen.duration,
            chosen.pitch * rng.lognormal(0, chosen.spread, (len(rows), 1)),
        )
        for at in range(WINDOW):
            if at:
                fill_past(rows[:, : at + 1], rows[:, : at + 1, CHOICES])
            decoder.advance(rows[:, at].copy())
            for branch, temperature in zip(_CHOICES, temperatures, strict=True):
                logits = decoder.logits(branch, rows[:, at].copy())
                rows[:, at, INDEX[branch]] = (np.divide(logits, temperature) + rng.gumbel(size=logits.shape)).argmax(
                    axis=1
                )
        return as_melodies(rows[..., CHOICES])
