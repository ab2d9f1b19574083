"""Fit the letter-to-sound model on the CMU Pronouncing Dictionary.

Run `python -m tunesmith.training.letter_to_sound OUTPUT.npz`.
"""

import zlib
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import pairwise
from pathlib import Path

import click
import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from tunesmith.lyrics.english.dictionary import entries
from tunesmith.lyrics.english.letter_to_sound import ALPHABET, LAYERS, REACH, LetterToSound, windows
from tunesmith.lyrics.english.letters import align, is_spelt_out
from tunesmith.lyrics.english.phones import Phones, count, nuclei

_EMBEDDING = 16
_HIDDEN = 320
_BATCH = 512
_RAREST_LABEL = 20
_FAMILY_LETTERS = 5

Lexicon = Mapping[str, list[Phones]]


def split_dictionary() -> tuple[Lexicon, Lexicon]:
    """Words to fit and the twentieth held out. Words that begin alike, as inflections do, stay together."""
    fitted: dict[str, list[Phones]] = {}
    held_out: dict[str, list[Phones]] = {}
    for word, phones in entries():
        if word.isascii() and word.isalpha() and count(phones) and not is_spelt_out(word, phones):
            side = fitted if zlib.crc32(word[:_FAMILY_LETTERS].encode()) % 20 else held_out
            side.setdefault(word, []).append(phones)
    return fitted, held_out


def letter_labels(word: str, phones: Phones) -> list[str]:
    """The sounds of each letter. A group of letters gives its sound to the first."""
    sounds: list[list[str]] = [[] for _ in word]
    for phone, (start, _) in zip(phones, align(word, phones), strict=True):
        sounds[min(start, len(word) - 1)].append(phone)
    return [" ".join(each) for each in sounds]


def _examples(lexicon: Lexicon) -> tuple[torch.Tensor, torch.Tensor, list[str]]:
    labelled = {word: letter_labels(word, readings[0]) for word, readings in lexicon.items()}
    uses = Counter(label for labels in labelled.values() for label in labels)
    names = sorted(label for label in uses if uses[label] >= _RAREST_LABEL and label.count("1") < 2)
    codes = {label: code for code, label in enumerate(names)}
    usable = [word for word, labels in labelled.items() if all(label in codes for label in labels)]
    inputs = torch.from_numpy(np.concatenate([windows(word) for word in usable]))
    return inputs, torch.tensor([codes[label] for word in usable for label in labelled[word]]), names


def fit(lexicon: Lexicon, epochs: int, seed: int = 0) -> dict[str, NDArray[np.generic]]:
    """The arrays that `LetterToSound` takes."""
    torch.manual_seed(seed)
    inputs, targets, labels = _examples(lexicon)
    embedding = nn.Embedding(len(ALPHABET), _EMBEDDING)
    sizes = [(2 * REACH + 1) * _EMBEDDING, *[_HIDDEN] * (LAYERS - 1), len(labels)]
    layers = [nn.Linear(inward, outward) for inward, outward in pairwise(sizes)]
    hidden = [module for layer in layers[:-1] for module in (layer, nn.ReLU())]
    network = nn.Sequential(embedding, nn.Flatten(), *hidden, layers[-1])
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    steps = epochs * -(-len(inputs) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, total_steps=steps, pct_start=0.1)
    for _ in range(epochs):
        for batch in torch.split(torch.randperm(len(inputs)), _BATCH):
            optimizer.zero_grad()
            torch.autograd.backward(nn.functional.cross_entropy(network(inputs[batch]), targets[batch]))
            optimizer.step()
            schedule.step()
    weights = {"embedding": embedding.weight}
    for number, layer in enumerate(layers):
        weights |= {f"weight{number}": layer.weight, f"bias{number}": layer.bias}
    return {"labels": np.array(labels)} | {name: each.detach().half().numpy() for name, each in weights.items()}


def _main_stress(phones: Phones) -> tuple[int, list[bool]]:
    return count(phones), [phones[at].endswith("1") for at in nuclei(phones)]


def accuracy(model: LetterToSound, lexicon: Lexicon) -> dict[str, float]:
    """The shares of words whose guess agrees with one of their readings, in three ever stricter ways."""
    guesses = {word: model.read(word) for word in lexicon}
    views: dict[str, Callable[[Phones], object]] = {
        "syllable count": count,
        "count and main stress": _main_stress,
        "every sound": tuple,
    }
    return {
        name: sum(view(guesses[word]) in map(view, lexicon[word]) for word in lexicon) / len(lexicon)
        for name, view in views.items()
    }


@click.command()
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--epochs", type=click.IntRange(min=1), default=5, show_default=True)
def main(output: Path, epochs: int) -> None:
    """Fit the model, save it as OUTPUT and print its accuracy on held-out words."""
    fitted, held_out = split_dictionary()
    arrays = fit(fitted, epochs)
    np.savez_compressed(output, allow_pickle=False, **arrays)
    click.echo(f"{len(fitted)} words fitted, {len(held_out)} held out")
    for name, share in accuracy(LetterToSound(arrays), held_out).items():
        click.echo(f"{name}: {share:.1%}")


if __name__ == "__main__":
    main()
