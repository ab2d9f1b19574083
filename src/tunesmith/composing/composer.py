"""The default model: each line of the plan drawn from the network several times, and the best kept."""

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np

from tunesmith.composing import moment
from tunesmith.composing.brief import NEW, Answer, Brief, Setting, syllable_rows
from tunesmith.composing.columns import BRANCHES, COLUMNS
from tunesmith.composing.critic import Critic
from tunesmith.composing.frame import Frame
from tunesmith.composing.harmoniser import Harmoniser
from tunesmith.composing.leanings import Leanings
from tunesmith.composing.limits import Limits
from tunesmith.composing.originality import PassageIndex
from tunesmith.composing.phrase import Tune
from tunesmith.composing.plan import LinePlan, settled_tune
from tunesmith.composing.pull import Pull
from tunesmith.composing.sampler import sample_line
from tunesmith.composing.surroundings import last_note, surroundings
from tunesmith.errors import TunesmithError
from tunesmith.runtime.decoder import Decoder, Floats, Graphs
from tunesmith.runtime.folder import read_arrays, read_network, read_vocabulary
from tunesmith.runtime.spec import NetworkSpec
from tunesmith.wishes import Wishes
from tunesmith.words import Language, Lyrics

FAMILY = "composer"
STYLES = "styles.npz"
"""For each branch, a vector for each style that is added to the trunk's state."""

# One pass of the matrix kernel on x86 takes six rows, so a seventh costs nearly as much as six more.
_CANDIDATES = 6
_LINES_IN_MIND, _LINES_IN_MIND_REVISING = 8, 5
# How much of the learnt vectors a song gets, with no style asked for and with one.
_DASH, _MARKED = 0.15, 1.25


class Model:
    """A trained composer, loaded from its folder."""

    needs_style = False

    def __init__(self, folder: Path) -> None:
        spec = read_network(folder, FAMILY, NetworkSpec)
        if list(spec.columns.items()) != list(COLUMNS.items()):
            raise TunesmithError(f"the model in {folder} reads notes in a way that this Tunesmith does not know")
        self._graphs = Graphs(folder, spec)
        self._vocabulary = read_vocabulary(folder)
        self.harmoniser, self.passages = Harmoniser(folder), PassageIndex.load(folder)
        self.leanings = Leanings.load(folder)
        names = [branch.name for branch in BRANCHES]
        # A run that is still going has no styles yet.
        vectors = read_arrays(folder / STYLES, names) if (folder / STYLES).exists() else []
        self._styles = [dict(zip(names, style, strict=True)) for style in zip(*vectors, strict=True)]
        self.styles = len(self._styles)
        self._style: dict[str, Floats] = {}

    def in_style(self, style: int) -> Self:
        styled = copy.copy(self)
        styled._style = {name: _MARKED * vector for name, vector in self._styles[style - 1].items()}
        return styled

    def check(self, lyrics: Lyrics, wishes: Wishes) -> None:
        """It sings every language, and honours every wish."""

    def draft(
        self, plans: Sequence[LinePlan], language: Language, frame: Frame, rng: np.random.Generator
    ) -> list[Tune]:
        setting = Setting(language, frame.key.mode, frame.meter, frame.quarters_a_minute, frame.median)
        decoder = Decoder(self._graphs, self._style or self._temperament(rng))
        tunes: list[Tune] = []
        heard: set[Tune] = set()
        for at, plan in enumerate(plans):
            before = last_note(plans, tunes, setting.bar)
            ahead = plans[at : at + (_LINES_IN_MIND_REVISING if plan.kept and plan.kept.written else _LINES_IN_MIND)]
            if (tune := settled_tune(plan, tunes)) is None:
                tune = self._write(decoder, setting, plans, tunes, before, frame, rng)
            elif tune not in heard and any(later.is_open for later in ahead):
                self._hear(decoder, setting, plan, tune, before)
            else:
                tunes.append(tune)
                continue
            tunes.append(tune)
            heard.add(tune)
        return tunes

    def _temperament(self, rng: np.random.Generator) -> dict[str, Floats]:
        """A song in no style gets a dash of each, since human songs differ from one another more than draws do."""
        dashes = _DASH * rng.standard_normal(self.styles, np.float32)
        return {
            name: dashes @ np.stack([style[name] for style in self._styles]) for name in next(iter(self._styles), ())
        }

    def _write(
        self,
        decoder: Decoder,
        setting: Setting,
        plans: Sequence[LinePlan],
        tunes: Sequence[Tune],
        before: moment.Ints,
        frame: Frame,
        rng: np.random.Generator,
    ) -> Tune:
        plan, around = plans[len(tunes)], surroundings(plans, tunes, frame)
        model = plan.refits or (None if plan.answers is None else tunes[plan.answers])
        answer = Answer(model, *plan.kinship) if model else NEW
        goal = (frame.key.tonic - frame.key.do) % 12 if plan.closes else None
        brief = Brief(plan.syllables, plan.bars, plan.kind, plan.place, plan.lift, goal, answer)
        rows, limits = syllable_rows(setting, brief, self._vocabulary), Limits(plan, frame, setting.language, around)
        before[0] = limits.in_time(before[0])
        register = setting.centre + plan.lift
        pull = Pull(self.leanings[setting.language], register, setting.bar, around, _CANDIDATES)
        candidates = sample_line(decoder, rows, limits, pull, moment.Past(*np.tile(before[:, None], _CANDIDATES)), rng)
        critic = Critic(plan, answer, frame.meter, setting.language, register, around)
        best = min(range(len(candidates)), key=lambda index: critic.faults(candidates[index]))
        decoder.keep(best, len(candidates[best]))
        return candidates[best]

    def _hear(self, decoder: Decoder, setting: Setting, plan: LinePlan, tune: Tune, before: moment.Ints) -> None:
        """Put a line that is kept into the network's memory."""
        brief = Brief(plan.syllables, plan.bars, plan.kind, plan.place)
        rows, _ = moment.note_rows(syllable_rows(setting, brief, self._vocabulary), tune, before)
        decoder.begin(1)
        for row in rows.clipped():
            decoder.advance(row[None])
        decoder.keep(0, len(tune))
