"""The coarse clock of the corpus and the composer: twelve steps to a quarter note, so that triplets fit."""

from tunesmith.theory import QUARTER, Meter

STEPS = 12
TICKS_PER_STEP = QUARTER // STEPS


def bar_steps(meter: Meter) -> int:
    return meter.bar // TICKS_PER_STEP


def beat_steps(meter: Meter) -> int:
    return meter.beat // TICKS_PER_STEP
