"""Whole songs from DMG. Each line is decoded as the second of a pair, with the first held to what it already sings."""

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from tunesmith.composing.barring import Token, fit_rhythm, sing
from tunesmith.composing.brief import NEW
from tunesmith.composing.critic import Critic
from tunesmith.composing.dmg.network import Network
from tunesmith.composing.dmg.tokens import DURATION_FOLDER, TAGS, Choices, Ints, forced_choices
from tunesmith.composing.frame import Frame
from tunesmith.composing.papers import check_wishes
from tunesmith.composing.phrase import Tune
from tunesmith.composing.plan import LinePlan, settled_tune
from tunesmith.composing.surroundings import Surroundings
from tunesmith.theory import SCALE
from tunesmith.wishes import Wishes
from tunesmith.words import Language, Lyrics, Syllable

_CANDIDATES = 8
_TEMPERATURE = 0.9
_SAME_TUNE = 4
_RESTING_DEGREES = {"major": (0, 2, 4, 7), "minor": (9, 11, 0, 4)}
_SURPRISE, _RESTLESS_ENDING, _LEAP_BETWEEN_LINES = 0.5, 0.8, 0.8


class _Sung(NamedTuple):
    """A finished line: its words, each network's classes, and its notes."""

    syllables: Sequence[Syllable]
    lengths: Ints
    pitches: Ints
    tune: Tune


class Model:
    """A trained DMG, loaded from its folder."""

    needs_style = True

    def __init__(self, folder: Path) -> None:
        self._pitch, self._duration = Network(folder), Network(folder / DURATION_FOLDER)
        self.styles = self._pitch.spec.styles
        self._style: int | None = None

    def in_style(self, style: int) -> Self:
        styled = copy.copy(self)
        styled._style = style
        return styled

    def check(self, lyrics: Lyrics, wishes: Wishes) -> None:
        check_wishes(lyrics, wishes, "zh")

    def draft(
        self, plans: Sequence[LinePlan], _language: Language, frame: Frame, rng: np.random.Generator
    ) -> list[Tune]:
        singable = [all(_can_sing(pitch, frame) for pitch in token) for token in self._pitch.vocabulary.tokens]
        tonic = [(frame.low_do + token[-1]) % 12 == frame.key.tonic for token in self._pitch.vocabulary.tokens]
        allowed, closing = np.pad([singable, tonic], ((0, 0), (TAGS, 0)))
        tunes: list[Tune] = []
        drawn: dict[Tune, _Sung] = {}
        for plan in plans:
            if not (tune := settled_tune(plan, tunes) or _reused_tune(plan, plans, tunes)):
                choices = np.tile(allowed, (len(plan.syllables), 1))
                choices[-1] &= closing | (not plan.closes)
                line = self._new_line(plan, drawn.get(tunes[-1]) if tunes else None, choices, frame, rng)
                drawn[tune := line.tune] = line
            tunes.append(tune)
        return tunes

    def _new_line(
        self, plan: LinePlan, before: _Sung | None, choices: Choices, frame: Frame, rng: np.random.Generator
    ) -> _Sung:
        words = [before.syllables, plan.syllables] if before else [plan.syllables]
        [lengths], _ = _continue(self._duration, words, before and before.lengths, None, None, 1, rng)
        drawn = _tokens(self._duration, lengths)
        times = fit_rhythm(drawn, plan, frame)
        tunes, surprises = _continue(
            self._pitch, words, before and before.pitches, choices, self._style, _CANDIDATES, rng
        )
        settings = [sing(times, drawn, _tokens(self._pitch, tune), frame) for tune in tunes]
        critic = Critic(plan, NEW, frame.meter, "zh", frame.centre - frame.low_do + plan.lift, Surroundings())
        faults = [
            critic.faults(tones)
            + _SURPRISE * surprise
            + _RESTLESS_ENDING * (tones[-1].pitch % 12 not in _RESTING_DEGREES[frame.key.mode])
            + _LEAP_BETWEEN_LINES * bool(before and abs(tones[0].pitch - before.tune[-1].pitch) > 7)
            for tones, surprise in zip(settings, surprises, strict=True)
        ]
        best = int(np.argmin(faults))
        return _Sung(plan.syllables, lengths, tunes[best], settings[best])


def _continue(
    network: Network,
    words: Sequence[Sequence[Syllable]],
    known: Ints | None,
    allowed: Choices | None,
    style: int | None,
    count: int,
    rng: np.random.Generator,
) -> tuple[Ints, list[float]]:
    """Candidates for the last line of `words`, with their mean surprise. `known` are the line before's classes."""
    source, classes = network.read(words[-network.spec.lines :]), network.vocabulary.classes
    choices, line = forced_choices(source, classes), slice(-len(words[-1]) - 1, -1)
    if known is not None and network.spec.lines == 2:
        choices[: len(known)] = np.arange(classes) == known[:, None]
    if allowed is not None:
        choices[line] = allowed
    written, surprises = network.sample(np.tile(source, (count, 1)), style, choices, rng, _TEMPERATURE)
    return written[:, line], surprises[:, line].mean(1).tolist()


def _tokens(network: Network, classes: Ints) -> list[Token]:
    return [network.vocabulary.tokens[number - TAGS] for number in classes]


def _can_sing(pitch: int, frame: Frame) -> bool:
    return frame.range.low <= frame.low_do + pitch <= frame.range.high and pitch % 12 in SCALE


def _reused_tune(plan: LinePlan, plans: Sequence[LinePlan], tunes: Sequence[Tune]) -> Tune | None:
    """The earlier tune that this line's new words fit exactly."""
    if plan.answers is None or plan.kinship[1] < _SAME_TUNE:
        return None
    shapes = [
        (line.closes, line.bars, [s.breath and s.ends_word for s in line.syllables[:-1]])
        for line in (plan, plans[plan.answers])
    ]
    return tunes[plan.answers] if shapes[0] == shapes[1] else None
