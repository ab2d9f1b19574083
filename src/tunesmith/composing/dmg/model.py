"""Whole songs from DMG. Each line is decoded as the second of a pair, with the first held to what it already sings."""

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from tunesmith.composing.arrange import SCALE, Phrase
from tunesmith.composing.barring import Token, fit_rhythm, sing
from tunesmith.composing.brief import NEW
from tunesmith.composing.critic import Critic
from tunesmith.composing.dmg.network import Network
from tunesmith.composing.dmg.tokens import DURATION_FOLDER, TAGS, Choices, Ints, forced_choices
from tunesmith.composing.frame import Frame
from tunesmith.composing.plan import LinePlan, plan_song
from tunesmith.composing.sampler import Candidate
from tunesmith.errors import TunesmithError
from tunesmith.wishes import Wishes
from tunesmith.words import LANGUAGE_NAMES, Lyrics, Syllable

_CANDIDATES = 8
_TEMPERATURE = 0.9
_SAME_TUNE = 4
_RESTING_DEGREES = {"major": (0, 2, 4, 7), "minor": (9, 11, 0, 4)}
_RESTLESS_ENDING, _LEAP_BETWEEN_LINES = 0.8, 0.8


class _Sung(NamedTuple):
    """A finished line: its words, each network's classes, and its notes."""

    syllables: Sequence[Syllable]
    lengths: Ints
    pitches: Ints
    phrase: Phrase


class Model:
    """A trained DMG, loaded from its folder."""

    def __init__(self, folder: Path) -> None:
        self._pitch, self._duration = Network(folder), Network(folder / DURATION_FOLDER)
        self.styles = self._pitch.spec.styles
        self._style: int | None = None

    def in_style(self, style: int) -> Self:
        styled = copy.copy(self)
        styled._style = style
        return styled

    def check(self, lyrics: Lyrics, wishes: Wishes) -> None:  # noqa: ARG002
        if lyrics.language != "zh":
            language = LANGUAGE_NAMES[lyrics.language]
            raise TunesmithError(f"a DMG model sings only Mandarin, and these lyrics are {language}: use the composer")

    def draft(self, lyrics: Lyrics, frame: Frame, rng: np.random.Generator) -> list[Phrase]:
        plans = plan_song(lyrics, frame, rng)
        singable = [all(_can_sing(pitch, frame) for pitch in token) for token in self._pitch.vocabulary.tokens]
        tonic = [(frame.low_do + token[-1]) % 12 == frame.key.tonic for token in self._pitch.vocabulary.tokens]
        allowed, closing = np.pad([singable, tonic], ((0, 0), (TAGS, 0)))
        lines: list[_Sung] = []
        for plan in plans:
            earlier = _same_tune(plan, plans)
            if earlier is not None:
                lines.append(lines[earlier]._replace(syllables=plan.syllables))
                continue
            choices = np.tile(allowed, (len(plan.syllables), 1))
            choices[-1] &= closing | (not plan.closes)
            lines.append(self._new_line(plan, lines[-1] if lines else None, choices, frame, rng))
        return [line.phrase for line in lines]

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
        critic = Critic(plan, NEW, frame.meter, "zh", frame.centre - frame.low_do + plan.lift)
        faults = [
            critic.faults(Candidate(tones, surprise))
            + _RESTLESS_ENDING * (tones[-1].pitch % 12 not in _RESTING_DEGREES[frame.key.mode])
            + _LEAP_BETWEEN_LINES * bool(before and abs(tones[0].pitch - before.phrase.tones[-1].pitch) > 7)
            for tones, surprise in zip(settings, surprises, strict=True)
        ]
        best = int(np.argmin(faults))
        return _Sung(plan.syllables, lengths, tunes[best], Phrase(settings[best], plan.bars))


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


def _same_tune(plan: LinePlan, plans: Sequence[LinePlan]) -> int | None:
    """The earlier line that this one repeats, or whose tune its new words fit exactly."""
    if plan.repeats is not None or plan.answers is None or plan.kinship[1] < _SAME_TUNE:
        return plan.repeats
    shapes = [
        (line.closes, [syllable.breath for syllable in line.syllables[:-1]]) for line in (plan, plans[plan.answers])
    ]
    return plan.answers if shapes[0] == shapes[1] else None
