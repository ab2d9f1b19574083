"""The default model: a plan for the song, then each line drawn from the network several times and the best kept."""

from pathlib import Path

import numpy as np

from tunesmith.composing.arrange import Phrase
from tunesmith.composing.brief import NEW, Answer, Brief, Setting, syllable_rows
from tunesmith.composing.columns import COLUMNS
from tunesmith.composing.critic import Critic
from tunesmith.composing.frame import Frame
from tunesmith.composing.limits import Limits
from tunesmith.composing.moment import NO_PITCH, Past
from tunesmith.composing.plan import LinePlan, plan_song
from tunesmith.composing.sampler import sample_line
from tunesmith.composing.timing import breath, least_times
from tunesmith.errors import TunesmithError
from tunesmith.runtime.decoder import Decoder, Graphs
from tunesmith.runtime.folder import read_network, read_vocabulary
from tunesmith.runtime.spec import NetworkSpec
from tunesmith.twelfths import bar_steps
from tunesmith.wishes import Wishes
from tunesmith.words import Lyrics

FAMILY = "composer"
_CANDIDATES = 8


class Model:
    """A trained composer, loaded from its folder."""

    def __init__(self, folder: Path) -> None:
        spec = read_network(folder, FAMILY, NetworkSpec)
        if list(spec.columns.items()) != list(COLUMNS.items()):
            raise TunesmithError(f"the model in {folder} reads notes in a way that this Tunesmith does not know")
        self._graphs = Graphs(folder, spec)
        self._vocabulary = read_vocabulary(folder)

    def check(self, lyrics: Lyrics, wishes: Wishes) -> None:
        """It sings every language, and honours every wish."""

    def draft(self, lyrics: Lyrics, frame: Frame, rng: np.random.Generator) -> list[Phrase]:
        setting = Setting(
            lyrics.language, frame.key.mode, frame.meter, frame.quarters_a_minute, frame.centre - frame.low_do
        )
        decoder = Decoder(self._graphs)
        phrases: list[Phrase] = []
        for plan in plan_song(lyrics, frame, rng):
            if plan.repeats is not None:
                phrases.append(phrases[plan.repeats])
                continue
            answer = NEW if plan.answers is None else Answer(phrases[plan.answers].tones, *plan.kinship)
            goal = (frame.key.tonic - frame.key.do) % 12 if plan.closes else None
            brief = Brief(plan.syllables, plan.bars, plan.kind, plan.place, plan.lift, goal, answer)
            limits = Limits(plan, frame, lyrics.language, _deadline(plan, phrases, frame))
            rows = syllable_rows(setting, brief, self._vocabulary)
            candidates = sample_line(decoder, rows, limits, _last_note(phrases, setting.bar), rng)
            critic = Critic(plan, answer, frame.meter, lyrics.language, setting.centre + plan.lift)
            best = min(range(len(candidates)), key=lambda index: critic.faults(candidates[index]))
            decoder.keep(best, len(candidates[best].tones))
            phrases.append(Phrase(candidates[best].tones, plan.bars))
        return phrases


def _deadline(plan: LinePlan, phrases: list[Phrase], frame: Frame) -> int:
    """When the line must be over: a breath before the next downbeat, or before a pickup that is already written."""
    pickup = min([0, *(phrases[index].tones[0].start for index in plan.leads_to if index < len(phrases))])
    rests, lengths = least_times(plan.syllables, frame, closes=plan.closes)
    return max(plan.bars * bar_steps(frame.meter) + pickup - breath(frame), sum(rests) + sum(lengths))


def _last_note(phrases: list[Phrase], bar: int) -> Past:
    """The note before the next line, timed from that line's downbeat, for each candidate."""
    note = [-bar, 0, 0, NO_PITCH, 0, 0]
    if phrases:
        tones, bars = phrases[-1]
        before, last = tones[max(len(tones) - 2, 0)], tones[-1]
        end = last.start + last.length - bars * bar
        # As in training, whole bars of a long rest are left out.
        end = max(end, -bar // 2 - (-bar // 2 - end) % bar)
        note = [
            end,
            max(last.start - before.start - before.length, 0),
            last.length,
            last.pitch,
            last.pitch - before.pitch,
            0,
        ]
    return Past(*np.tile(np.array(note)[:, None], _CANDIDATES))
