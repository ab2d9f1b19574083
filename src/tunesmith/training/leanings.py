"""Fitting the composer's leanings: compose on training lyrics, count habits, and lean towards the human counts."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from tunesmith.composing import leanings
from tunesmith.composing.composer import Model
from tunesmith.composing.leanings import HABITS, LAGS, SILENT, Floats, Leanings
from tunesmith.composing.songwriter import Songwriter
from tunesmith.corpus.record import Record
from tunesmith.corpus.songs import lyrics_of, record_of
from tunesmith.frozen import Frozen
from tunesmith.progress import say
from tunesmith.runtime.folder import write_arrays
from tunesmith.theory import METERS
from tunesmith.training.examples import IDIOMS, pitches_above_do
from tunesmith.wishes import Wishes
from tunesmith.words import LANGUAGE_NAMES, Language

_PASSAGE = 33
# No leaning may overrule the network, and a class that hardly occurs gives little reason to lean.
_STRONGEST, _RARE = 1.5, 0.003


class LeaningRecipe(Frozen, frozen=True, omit_defaults=False):
    """Each round composes on the first `lines` lines of `songs` lyrics.

    `decay` keeps a leaning from growing without end against a habit that the form rules out.
    """

    rounds: int = 10
    songs: int = 60
    lines: int = 24
    rate: float = 0.5
    decay: float = 0.15
    seed: int = 0


def learn_leanings(records: Sequence[Record], folder: Path, recipe: LeaningRecipe) -> None:
    songs = [record for record in records if record.split == "train" and record.source not in IDIOMS]
    model = Model(folder)
    for language in LANGUAGE_NAMES:
        model.leanings[language] = Leanings()
        _fit(model, language, [song for song in songs if song.language == language], recipe)
    write_arrays(folder / leanings.FILE, {str(language): each.weights for language, each in model.leanings.items()})


def _fit(model: Model, language: Language, songs: Sequence[Record], recipe: LeaningRecipe) -> None:
    tunes, lyrics = [song for song in songs if song.meter == METERS[0]], [song for song in songs if song.has_words]
    if not tunes or not lyrics:
        return
    human, rng, writer = habits(tunes), np.random.default_rng(recipe.seed), Songwriter(model, "composer")

    def compose(song: Record) -> Record:
        words = lyrics_of(song.with_events([event for line in song.lines()[: recipe.lines] for event in line]))
        return record_of(writer.compose(words, "", Wishes.parse(*[None] * 7), int(rng.integers(2**32))))

    for done in range(recipe.rounds):
        ours = habits(compose(lyrics[at]) for at in rng.permutation(len(lyrics))[: recipe.songs])
        weights = model.leanings[language].weights
        step = np.log((human + _RARE) / (ours + _RARE)) - recipe.decay * weights
        weights = np.clip(weights + recipe.rate * (1 - done / recipe.rounds) * step, -_STRONGEST, _STRONGEST)
        # A class that the masks rule out here may be open in another mode, and must not be leant on there.
        model.leanings[language] = Leanings(weights * (ours > 0))
        distance = np.abs(human - ours).sum() / 2 / len(HABITS)
        say(f"{LANGUAGE_NAMES[language]} leanings, round {done + 1}: {distance:.1%} from human habits")


def habits(songs: Iterable[Record]) -> Floats:
    """The share of notes in each class of each habit, as a mean over the songs."""
    return np.mean([_habits(song) for song in songs if len(song.events) > 2], axis=0)


def _habits(song: Record) -> Floats:
    pitches = pitches_above_do(song)
    starts, lengths = np.array([(event.start + LAGS[-1], event.length) for event in song.events]).T
    moves = np.diff(pitches, prepend=pitches[0])
    register = np.convolve(np.pad(pitches, _PASSAGE // 2, "reflect"), np.full(_PASSAGE, 1 / _PASSAGE), "valid")
    trail = np.full(starts.max() + 1, SILENT)
    trail[starts] = moves
    classes = {
        **leanings.pitch_classes(pitches, moves, np.roll(moves, 1)),
        **leanings.height_classes(pitches, register),
        **leanings.length_classes(lengths, np.roll(lengths, 1)),
        **leanings.onset_classes(starts, trail),
        **leanings.motif_classes(moves, trail[starts[:, None] - LAGS]),
    }
    return np.concatenate([np.bincount(classes[habit], minlength=size) for habit, size in HABITS.items()]) / len(starts)
