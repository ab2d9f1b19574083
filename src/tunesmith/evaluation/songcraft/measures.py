"""Measures of one song, taken on each syllable's first note. Each is None where the song gives it nothing to count.

A move joins two neighbouring syllables of a line, and a syllable's gap runs from its onset to the next one's.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from tunesmith.corpus.record import Event, Record
from tunesmith.prosody import (
    agreement,
    metrical_weights,
    share_agreeing,
    small_word_steps,
    stress_steps,
    tone_steps,
)
from tunesmith.theory import SCALE, Meter, best_do
from tunesmith.twelfths import bar_steps, beat_steps

Measures = dict[str, float | None]

_FIGURE, _ECHO_LINES = 4, 3
_WIDEST_SKIP = 7


class _Line(NamedTuple):
    syllables: Sequence[Event]
    gaps: Sequence[int]

    @property
    def words(self) -> tuple[object, ...]:
        """A wordless line counts as a repeat where its notes are."""
        return tuple(event.text.lower() or (event.pitch, gap) for event, gap in zip(*self, strict=True))

    @property
    def moves(self) -> list[int]:
        return [after.pitch - event.pitch for event, after in pairwise(self.syllables)]


def measure(record: Record, meter: Meter) -> Measures:
    """A line whose words repeat an earlier line's counts once, except in `on_grid`, `span` and `in_scale`."""
    every = _lines(record)
    lines = sorted({line.words: line for line in reversed(every)}.values(), key=lambda line: line.syllables[0].start)
    moves = [abs(move) for line in lines for move in line.moves]
    pitches = [event.pitch for line in every for event in line.syllables]
    do, bar, beat = best_do(pitches), bar_steps(meter), beat_steps(meter)
    entries = [line.syllables[0].start for line in every]

    def weighed(steps: Callable[[Sequence[Event]], list[int]]) -> float | None:
        weights = (metrical_weights([event.start for event in line.syllables], meter) for line in lines)
        return share_agreeing(agreement(steps(line.syllables), each) for line, each in zip(lines, weights, strict=True))

    tones = (
        agreement(tone_steps(line.syllables, record.language), [e.pitch for e in line.syllables]) for line in lines
    )
    particles = [e for line in lines for e in line.syllables if record.language == "zh" and e.reading.endswith("5")]
    return {
        "stress": weighed(stress_steps),
        "small_words": weighed(small_word_steps),
        "tone": share_agreeing(tones),
        "line_end": share(line.gaps[-1] > max(line.gaps[:-1], default=0) for line in lines),
        "on_grid": share((later - entry + beat) % bar <= 2 * beat for entry, later in pairwise(entries)),
        "repeats": share(move == 0 for move in moves),
        "steps": share(move in (1, 2) for move in moves),
        "leaps": share(move > _WIDEST_SKIP for move in moves),
        "span": max(pitches) - min(pitches),
        "rhythm_bits": _entropy(gap for line in lines for gap in line.gaps[:-1]),
        "echo": _echo(lines),
        "in_scale": share((pitch - do) % 12 in SCALE for pitch in pitches),
        "split_words": _split_words(record, beat),
        "particle_downbeats": share(event.start % bar == 0 for event in particles),
    }


def share(cases: Iterable[bool]) -> float | None:
    listed = list(cases)
    return sum(listed) / len(listed) if listed else None


def _lines(record: Record) -> list[_Line]:
    firsts = [[event for at, event in enumerate(line) if not (event.held and at)] for line in record.lines()]
    ends = [*(line[0].start for line in firsts[1:]), record.events[-1].start + record.events[-1].length]
    return [
        _Line(line, [later - start for start, later in pairwise([*(event.start for event in line), end])])
        for line, end in zip(firsts, ends, strict=True)
    ]


def _entropy(values: Iterable[int]) -> float | None:
    counts = Counter(values)
    return sum(n * math.log2(counts.total() / n) for n in counts.values()) / counts.total() if counts else None


def _echo(lines: Sequence[_Line]) -> float | None:
    """The share of four-syllable figures that were sung on other words in the three lines before."""
    sung: dict[object, list[tuple[int, object]]] = defaultdict(list)
    echoes = []
    for number, line in enumerate(lines):
        moves, words = line.moves, line.words
        figures = [
            ((*moves[at : at + _FIGURE - 1], *line.gaps[at : at + _FIGURE - 1]), words[at : at + _FIGURE])
            for at in range(len(words) - _FIGURE + 1)
        ]
        echoes += [
            any(
                number - before <= _ECHO_LINES and (other != text or not line.syllables[0].text)
                for before, other in sung[figure]
            )
            for figure, text in figures
        ]
        for figure, text in figures:
            sung[figure].append((number, text))
    return share(echoes)


def _split_words(record: Record, beat: int) -> float | None:
    """The share of joins inside words that have a rest of a beat or more."""
    joins, inside = [], False
    for event, after in pairwise(record.events):
        inside = inside if event.held else not event.ends_word
        if inside and not after.held:
            joins.append(after.start - event.start - event.length >= beat)
    return share(joins)
