"""Drawing several settings of one line at once. Every syllable gets its notes by construction."""

import numpy as np

from tunesmith.composing import moment
from tunesmith.composing.columns import Rows
from tunesmith.composing.limits import Bias, Limits
from tunesmith.composing.moment import Ints, Past
from tunesmith.composing.phrase import Tone, Tune
from tunesmith.composing.pull import Pull
from tunesmith.runtime.decoder import Decoder


def sample_line(
    decoder: Decoder, line: Rows, limits: Limits, pull: Pull, before: Past, rng: np.random.Generator
) -> list[Tune]:
    """One candidate for each row of `before`. `line` has a row for each syllable."""
    count, syllables = len(before.end), len(line.matrix)
    decoder.begin(count)
    past, opening_pitch, reached = before, before.pitch, np.zeros(count, np.int64)
    steps: list[tuple[Ints, ...]] = []

    def choose(branch: str, bias: Bias) -> Ints:
        logits = decoder.logits(branch, rows.clipped())
        # Gumbel-max, with the noise made in float32: several times as fast as `rng.gumbel`.
        return (logits - np.log(rng.standard_exponential(logits.shape, np.float32) + 1e-30) + bias).argmax(axis=1)

    # Candidates that have finished go on singing their last syllable, unheard, until the others have too.
    while reached.min() < syllables:
        at = np.minimum(reached, syllables - 1)
        rows = Rows(line.matrix[at])
        moment.before_note(rows, past)
        decoder.advance(rows.clipped())
        rest = choose("rest", (limits.rest(past, at) if steps else limits.entry(past)) + pull.rest(past))
        moment.after_rest(rows, past, rest)
        onset = past.end + rest
        length = choose("duration", limits.duration(onset, at) + pull.duration(past, onset))
        moment.after_duration(rows, past, length)
        pitch = choose("pitch", limits.pitch(past, at, opening_pitch, onset, length) + pull.pitch(past, onset))
        moment.after_pitch(rows, past, pitch)
        hold = choose("hold", limits.hold(past, at, onset + length))

        steps.append((onset, length, pitch, reached))
        move = moment.move_between(past.pitch, pitch)
        pull.note(onset, move)
        opening_pitch = np.where(past.held, opening_pitch, pitch)
        past = Past(onset + length, rest, length, pitch, move, (past.held + 1) * hold)
        reached = reached + 1 - hold

    candidates = []
    for notes in np.transpose(steps, (2, 0, 1)).tolist():
        tones = [Tone(*note) for note in notes if note[-1] < syllables]
        tones[-1] = tones[-1]._replace(length=limits.last_length(tones[-1]))
        candidates.append(tuple(tones))
    return candidates
