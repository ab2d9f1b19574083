"""The step that every model shares: laying its lines out in bars, with their words and chords."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from tunesmith.composing.frame import Frame
from tunesmith.composing.phrase import Phrase
from tunesmith.composing.timing import breath
from tunesmith.song import Harmony, Line, Note, Section, Sung
from tunesmith.twelfths import TICKS_PER_STEP, bar_steps
from tunesmith.words import Lyrics


def find_downbeats(phrases: Sequence[Phrase], frame: Frame, first: int = 0) -> list[int]:
    """Each line's main downbeat. One that would leave no breath before it waits for another bar."""
    bar = bar_steps(frame.meter)
    downbeats, downbeat, free = [], first, 0
    for phrase, following in zip(phrases, [*phrases[1:], phrases[-1]], strict=True):
        while downbeat + phrase.tones[0].start < free:
            downbeat += bar
        downbeats.append(downbeat)
        # Lines that a writer already had stay as close as they were.
        free = downbeat + phrase.end + breath(frame) * (phrase.written is None or following.written is None)
        downbeat += phrase.bars * bar
    return downbeats


def arrange(lyrics: Lyrics, phrases: Sequence[Phrase], downbeats: Sequence[int], frame: Frame) -> tuple[Section, ...]:
    """Set each line of the lyrics to its phrase."""
    lines = _lines(lyrics, phrases, downbeats, frame)
    return tuple(Section(s.label, s.kind, tuple(islice(lines, len(s.lines)))) for s in lyrics.sections)


def chart(lyrics: Lyrics, phrases: Sequence[Phrase], downbeats: Sequence[int]) -> tuple[Harmony, ...]:
    """The changes of chord. Each section names its first chord, changed or not."""
    opens = (not at for section in lyrics.sections for at in range(len(section.lines)))
    changes: list[Harmony] = []
    for phrase, downbeat, opens_section in zip(phrases, downbeats, opens, strict=True):
        for start, chord in phrase.chords:
            new = not changes or changes[-1].symbol != str(chord) or (opens_section and not start)
            time = (downbeat + start) * TICKS_PER_STEP
            if new and (not changes or time > changes[-1].start):
                changes.append(Harmony(time, str(chord)))
    return tuple(changes)


def _lines(lyrics: Lyrics, phrases: Sequence[Phrase], downbeats: Sequence[int], frame: Frame) -> Iterator[Line]:
    words = [line.syllables for section in lyrics.sections for line in section.lines]
    entries = [downbeat + phrase.tones[0].start for phrase, downbeat in zip(phrases, downbeats, strict=True)]
    for syllables, phrase, downbeat, next_entry in zip(words, phrases, downbeats, [*entries[1:], None], strict=True):
        if phrase.written:
            notes = [Note(downbeat * TICKS_PER_STEP + start, length, pitch) for start, length, pitch in phrase.written]
        else:
            following = [*(downbeat + tone.start for tone in phrase.tones[1:]), next_entry]
            notes = []
            for tone, then in zip(phrase.tones, following, strict=True):
                start = downbeat + tone.start
                # No rest splits a word, even one so long that it runs over two lines.
                length = tone.length if then is None or syllables[tone.syllable].ends_word else then - start
                notes.append(Note(start * TICKS_PER_STEP, length * TICKS_PER_STEP, frame.low_do + tone.pitch))
        remaining = iter(notes)
        runs = groupby(tone.syllable for tone in phrase.tones)
        yield Line(tuple(Sung(syllables[at], tuple(next(remaining) for _ in run)) for at, run in runs))
