"""The step that every model shares: laying its lines out in bars, in the key and the range."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, islice
from typing import NamedTuple

from tunesmith.composing.brief import Tone
from tunesmith.composing.frame import Frame
from tunesmith.composing.timing import breath
from tunesmith.song import Line, Note, Section, Sung
from tunesmith.twelfths import TICKS_PER_STEP, bar_steps
from tunesmith.words import Lyrics

SCALE = (0, 2, 4, 5, 7, 9, 11)
"""The key signature's notes, as semitones above do."""


class Phrase(NamedTuple):
    """A model's notes for one line, and the bars from its main downbeat to the next line's."""

    tones: Sequence[Tone]
    bars: int


def arrange(lyrics: Lyrics, phrases: Sequence[Phrase], frame: Frame) -> tuple[Section, ...]:
    """Set each line of the lyrics to its phrase."""
    words = [line.syllables for section in lyrics.sections for line in section.lines]
    tones = _on_one_clock(phrases, frame)
    flat = [(tone, syllables[tone.syllable]) for line, syllables in zip(tones, words, strict=True) for tone in line]
    following = [tone.start for tone, _ in flat[1:]]
    notes = iter(
        Note(
            tone.start * TICKS_PER_STEP,
            # No rest splits a word, even one so long that it runs over two lines.
            (tone.length if syllable.ends_word or at == len(following) else following[at] - tone.start)
            * TICKS_PER_STEP,
            _singable(frame.low_do + tone.pitch, frame),
        )
        for at, (tone, syllable) in enumerate(flat)
    )
    lines = (
        Line(
            tuple(Sung(syllables[at], tuple(next(notes) for _ in run)) for at, run in groupby(t.syllable for t in line))
        )
        for line, syllables in zip(tones, words, strict=True)
    )
    return tuple(Section(s.label, s.kind, tuple(islice(lines, len(s.lines)))) for s in lyrics.sections)


def best_do(pitches: Sequence[int]) -> int:
    """The pitch class of the major scale that holds most of the pitches; of equals, whose triad holds most."""
    counts = Counter(pitch % 12 for pitch in pitches)
    return max(range(12), key=lambda do: [sum(counts[(do + step) % 12] for step in s) for s in (SCALE, (0, 4, 7))])


def _on_one_clock(phrases: Sequence[Phrase], frame: Frame) -> list[list[Tone]]:
    """The lines timed from the first bar line. One that would leave no breath before it waits for another bar."""
    bar = bar_steps(frame.meter)
    lines = []
    downbeat = free = 0
    for phrase in phrases:
        while downbeat + phrase.tones[0].start < free:
            downbeat += bar
        lines.append([tone._replace(start=downbeat + tone.start) for tone in phrase.tones])
        free = lines[-1][-1].start + lines[-1][-1].length + breath(frame)
        downbeat += phrase.bars * bar
    return lines


def _singable(pitch: int, frame: Frame) -> int:
    """The nearest note of the key within the range, by octaves where the range allows."""
    if frame.range.low <= pitch <= frame.range.high and (pitch - frame.key.do) % 12 in SCALE:
        return pitch
    notes = [note for note in range(frame.range.low, frame.range.high + 1) if (note - frame.key.do) % 12 in SCALE]
    return min(notes, key=lambda note: (min((note - pitch) % 12, (pitch - note) % 12), abs(note - pitch)))
