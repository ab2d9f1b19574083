"""Choosing among the settings of a line."""

from collections.abc import Sequence
from itertools import pairwise

from tunesmith.composing.brief import Answer
from tunesmith.composing.phrase import Tone
from tunesmith.composing.plan import LinePlan
from tunesmith.composing.surroundings import Surroundings
from tunesmith.prosody import agreement, is_particle, metrical_weights, small_word_steps, stress_steps, tone_steps
from tunesmith.theory import Meter
from tunesmith.twelfths import bar_steps, beat_steps
from tunesmith.words import Language

_TONE_FAULT: dict[Language, float] = {"en": 0.0, "zh": 0.1, "yue": 1.5}
_SAME_TUNE = 4
_TOO_LIKE = 40


class Critic:
    """Counts a setting's faults. Likelihood has no say, because its favourite tune is one repeated note."""

    def __init__(
        self, plan: LinePlan, answer: Answer, meter: Meter, language: Language, register: float, around: Surroundings
    ) -> None:
        self._around, self._unlike = around, plan.unlike
        self._meter, self._register, self._tone_fault = meter, register, _TONE_FAULT[language]
        self._stresses, self._small_words = stress_steps(plan.syllables), small_word_steps(plan.syllables)
        self._tones = tone_steps(plan.syllables, language)
        self._particles = [at for at, syllable in enumerate(plan.syllables) if is_particle(syllable)]
        self._tune = {(tone.start, tone.pitch) for tone in answer.tones} if answer.tune == _SAME_TUNE else set()

    def faults(self, tones: Sequence[Tone]) -> float:
        firsts = [tones[0], *(tone for before, tone in pairwise(tones) if before.syllable != tone.syllable)]
        return self._word_faults(firsts, tones[-1]) + self._tune_faults(tones) + self._context_faults(tones)

    def _word_faults(self, firsts: Sequence[Tone], last: Tone) -> float:
        starts = [tone.start for tone in firsts]
        weights = metrical_weights(starts, self._meter)
        longest_gap = max((after - start for start, after in pairwise(starts)), default=0)
        return (
            3.0 * agreement(self._stresses, weights)[1]
            + 3.0 * agreement(self._small_words, weights)[1]
            + self._tone_fault * agreement(self._tones, [tone.pitch for tone in firsts])[1]
            + 0.8 * sum(starts[at] % bar_steps(self._meter) == 0 for at in self._particles)
            + 1.0 * (longest_gap > last.start + last.length - starts[-1])
        )

    def _context_faults(self, tones: Sequence[Tone]) -> float:
        around = self._around
        return (
            (0.8 * around.chords.of_line(tones) if around.chords else 0)
            + 0.5
            * (around.last_entry is not None and abs(tones[0].start - around.last_entry) > beat_steps(self._meter))
            + 0.8 * any(abs(pitch - tones[-1].pitch) > 7 for pitch in around.next_pitches)
            + sum(_TOO_LIKE * max(0, _resemblance(tones, other) - 0.4) ** 2 for other in self._unlike)
            + 4.0 * max([0, *(_resemblance(tones, other) - 0.5 for other in around.rivals)])
        )

    def _tune_faults(self, tones: Sequence[Tone]) -> float:
        pitches = [tone.pitch for tone in tones]
        moves = [abs(after - pitch) for pitch, after in pairwise(pitches)]
        lost = len(self._tune - {(tone.start, tone.pitch) for tone in tones}) / max(len(self._tune), 1)
        return (
            0.6 * max(0, moves.count(0) - 0.6 * len(moves))
            + 0.6 * max(0, sum(move > 7 for move in moves) - 1)
            + 0.5 * (len(tones) > 6) * max(0, 4 - len(set(pitches)))
            + 0.3 * max(0, abs(sum(pitches) / len(pitches) - self._register) - 4)
            + 4.0 * lost
        )


def _resemblance(tones: Sequence[Tone], other: Sequence[Tone]) -> float:
    """The share of notes that sing the same syllable on the same pitch."""
    return len({tone[2:] for tone in tones} & {tone[2:] for tone in other}) / len(tones)
