"""What a line must fit between: the lines next to it, wherever in the song it is sung, and its chords."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tunesmith.composing.chord_fit import ChordFit
from tunesmith.composing.columns import PITCHES
from tunesmith.composing.frame import Frame
from tunesmith.composing.moment import NO_PITCH, Ints
from tunesmith.composing.phrase import Tune
from tunesmith.composing.plan import LinePlan
from tunesmith.composing.timing import EIGHTH, breath, easy_time, least_times
from tunesmith.twelfths import bar_steps

_RIVALS = 4


class Surroundings(NamedTuple):
    """Times count from the line's main downbeat.

    Attributes:
        earliest: When it may begin: a breath after the line before.
        deadline: When it must be over: a breath before the next line begins, or at the latest could.
        next_pitches: The first note of each line after it that is written.
        chords: None where the melody comes first.
        rivals: The last few tunes, if this line is meant to be new.
        last_entry: When the line before began, from its own downbeat.
        recent: The start and pitch of each note in the last four lines.
    """

    earliest: int = 0
    deadline: int = 0
    next_pitches: Sequence[int] = ()
    chords: ChordFit | None = None
    rivals: Sequence[Tune] = ()
    last_entry: int | None = None
    recent: Sequence[tuple[int, int]] = ()


def surroundings(plans: Sequence[LinePlan], tunes: Sequence[Tune], frame: Frame) -> Surroundings:
    """For the line that comes after `tunes`."""
    at, bar = len(tunes), bar_steps(frame.meter)
    plan = plans[at]

    def written(index: int) -> Tune:
        index = index if (original := plans[index].repeats) is None else original
        kept = plans[index].kept
        return tunes[index] if index < at else kept.tones if kept else ()

    def latest_entry(index: int) -> int:
        """A line that is not written yet can wait a little, if it has time to spare."""
        if tune := written(index):
            return tune[0].start
        line = plans[index]
        pickup = min([0, *(tune[0].start for after in line.leads_to if (tune := written(after)))])
        spare = line.bars * bar + pickup - easy_time(line.syllables, frame, closes=line.closes)
        latest = min(max(spare, 0), bar // 2 - EIGHTH) // EIGHTH * EIGHTH
        return latest if line.enters_by is None else min(latest, line.enters_by)

    ends = [t[-1].start + t[-1].length - plans[i].bars * bar for i in plan.comes_after if (t := written(i))]
    # A line that closes its section does so under its own chords.
    overhang = min([*map(latest_entry, plan.leads_to), *[0] * (plan.closes or not plan.leads_to)])
    earliest = max([-bar // 2, *(end + breath(frame) for end in ends)])
    if any(plans[index].repeats == at for index in plan.leads_to):
        # A line that is sung twice running must be over before its own pickup comes round again.
        overhang = min(overhang, -2 * EIGHTH if plan.pickup else 0)
        earliest = max(earliest, overhang)
    rests, lengths = least_times(plan.syllables, frame, closes=plan.closes)
    before = [(-bar, chord) for _, chord in plans[at - 1].chords[-1:] if at]
    after = [(plan.bars * bar, chord) for line in plans[at + 1 : at + 2] for _, chord in line.chords[:1]]
    return Surroundings(
        earliest,
        max(plan.bars * bar + overhang - breath(frame), sum(rests) + sum(lengths)),
        [tune[0].pitch for index in plan.leads_to if (tune := written(index))],
        ChordFit((*before, *plan.chords, *after), plan.bars, frame) if plan.chords else None,
        tunes[-_RIVALS:] if plan.answers is None and not plan.refits else (),
        tunes[-1][0].start if tunes else None,
        [
            (tone.start - since, tone.pitch)
            for index in range(max(at - 4, 0), at)
            for since in [bar * sum(line.bars for line in plans[index:at])]
            for tone in tunes[index]
        ],
    )


def last_note(plans: Sequence[LinePlan], tunes: Sequence[Tune], bar: int) -> Ints:
    """The fields of a `Past` for the note before the next line, timed from that line's downbeat."""
    if not tunes:
        return np.array([-bar, 0, 0, NO_PITCH, 0, 0])
    before, last = tunes[-1][max(len(tunes[-1]) - 2, 0)], tunes[-1][-1]
    end = last.start + last.length - plans[len(tunes) - 1].bars * bar
    # As in training, whole bars of a long rest are left out.
    end = max(end, -bar // 2 - (-bar // 2 - end) % bar)
    rest = max(last.start - before.start - before.length, 0)
    return np.array([end, rest, last.length, np.clip(last.pitch, 0, PITCHES - 1), last.pitch - before.pitch, 0])
