"""Planning a revision: which lines of a song stay as they are, and what the others must fit."""

from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from itertools import groupby, pairwise

from msgspec.structs import replace

from tunesmith.chords import Changes
from tunesmith.composing.brief import kinship
from tunesmith.composing.frame import Frame
from tunesmith.composing.phrase import Phrase, Tone, main_downbeat
from tunesmith.composing.plan import LinePlan, link_neighbours, words_key
from tunesmith.composing.timing import bars_needed
from tunesmith.errors import TunesmithError
from tunesmith.metres import REWRITTEN
from tunesmith.progression import parse_progression
from tunesmith.song import Line, Song, nearest_tempo
from tunesmith.theory import Range
from tunesmith.twelfths import TICKS_PER_STEP, bar_steps


def rebarred(song: Song) -> Song:
    """In a metre that the composer knows, with the same notes: 2/2 as 4/4, and two bars of 2/4 as one."""
    meter, _ = REWRITTEN.get(song.meter, (None, 0))
    if meter is None or (meter.bar % song.meter.bar and song.meter.bar % meter.bar):
        raise TunesmithError(f"a song in {song.meter} cannot be revised: the composer knows 4/4, 3/4 and 6/8")
    tempo = song.tempo * song.meter.beat / meter.beat
    return replace(song, meter=meter, tempo=nearest_tempo(tempo))


def frame_of(song: Song) -> Frame:
    """The range is the one that the song was written for, and takes in any notes that were moved since."""
    origin, pitches = song.origin, [note.pitch for note in song.notes()]
    low, high = min(pitches), max(pitches)
    if origin and origin.range.low <= low and high <= origin.range.high:
        compass = origin.range
    else:
        spare = max(0, 13 - high + low) // 2
        compass = Range(max(low - spare, 0), min(high + spare, 127))
    loop = parse_progression(origin.chords) if origin and origin.chords else ()
    return Frame(song.key, song.meter, song.tempo, compass, origin.mood if origin else "bright", loop)


def downbeats_of(song: Song) -> list[int]:
    return [main_downbeat(line.notes[0].start // TICKS_PER_STEP, bar_steps(song.meter)) for line in song.lines()]


def phrases_of(song: Song, frame: Frame) -> list[Phrase]:
    bar, lines = bar_steps(song.meter), list(song.lines())
    downbeats = downbeats_of(song)
    last_bars = max(bars_needed(lines[-1].words, frame, closes=True), song.bars - downbeats[-1] // bar)
    spans = pairwise([*downbeats, downbeats[-1] + last_bars * bar])
    changes = [(harmony.start // TICKS_PER_STEP, harmony.chord) for harmony in song.chords]
    phrases: list[Phrase] = []
    at = 0
    for line, (start, end) in zip(lines, spans, strict=True):
        while at + 1 < len(changes) and changes[at + 1][0] <= start:
            at += 1
        until = at
        while until < len(changes) and changes[until][0] < end:
            until += 1
        # Only the first line has chords before its downbeat, under a pickup.
        own = changes[at if phrases else 0 : until]
        chords = tuple((max(time - start, 0) if phrases else time - start, chord) for time, chord in own)
        phrases.append(_phrase(line, start, (end - start) // bar, chords, frame))
    return phrases


def plan_revision(song: Song, plans: list[LinePlan], again: Collection[int], frame: Frame) -> None:
    """Tie the plans for the new words to the song. The lines in `again`, and their repeats, are written afresh."""
    old = phrases_of(song, frame)
    old_words = [words_key(line.words) for line in song.lines()]
    new_words = [words_key(plan.syllables) for plan in plans]
    counterparts = _counterparts(old_words, new_words)
    identities = {at: (new_words[at], old_words[was], old[was].tones) for at, was in counterparts.items()}
    asked = {identities[at] for at in again if at in identities}
    first_of: dict[object, int] = {}
    for at, was in counterparts.items():
        plan, phrase, unchanged = plans[at], old[was], new_words[at] == old_words[was]
        rechorded = plan.has_chord_line and _names(plan.chords) != _names(phrase.chords)
        first = first_of.setdefault(identities[at], at)
        if unchanged and not rechorded and identities[at] not in asked:
            plan.kept, plan.repeats, plan.bars, plan.chords = phrase, None, phrase.bars, phrase.chords
            continue
        plan.repeats = None if first == at else first
        if not rechorded:
            plan.bars = (
                phrase.bars if unchanged else max(phrase.bars, bars_needed(plan.syllables, frame, closes=plan.closes))
            )
            plan.chords = phrase.chords
        plan.closes &= (frame.low_do + phrase.tones[-1].pitch) % 12 == frame.key.tonic or not unchanged
        if identities[at] in asked:
            plans[at] = plan.afresh(phrase.tones)
        else:
            counts = sorted((len(plan.syllables), phrase.tones[-1].syllable + 1))
            plan.refits, plan.kinship = phrase.tones, kinship(counts[0] / counts[1], counts[0] / counts[1])
    for at, plan in enumerate(plans):
        # The lines that stay have already settled where their neighbours can come in.
        plan.enters_by = None
        if at not in counterparts and plan.repeats is not None:
            original = plans[plan.repeats]
            plan.bars, plan.chords = original.bars, original.chords
            plan.repeats = plan.repeats if original.repeats is None else original.repeats
    # Gaining or losing a pickup bar would move every other line.
    plans[0].pickup = old[0].tones[0].start < 0
    link_neighbours(plans)


def _counterparts(old: Sequence[object], new: Sequence[object]) -> dict[int, int]:
    """For each new line that has one, the old line with the same words or else in the same place."""
    pairs: dict[int, int] = {}
    for _, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        pairs.update(zip(range(new_start, new_end), range(old_start, old_end), strict=False))
    if len(old) == len(new) and sum(a == b for a, b in zip(old, new, strict=True)) >= sum(
        old[b] == new[a] for a, b in pairs.items()
    ):
        return {at: at for at in range(len(new))}
    # A line that was moved takes its notes with it.
    places = {words: at for at, words in reversed(list(enumerate(old)))}
    moved = {
        at: places[words]
        for at, words in enumerate(new)
        if words in places and (at not in pairs or old[pairs[at]] != words)
    }
    return dict(sorted((pairs | moved).items()))


def _names(changes: Changes) -> list[str]:
    return [name for name, _ in groupby(str(chord) for _, chord in changes)]


def _phrase(line: Line, downbeat: int, bars: int, chords: Changes, frame: Frame) -> Phrase:
    zero = downbeat * TICKS_PER_STEP
    tones = [
        Tone(
            (note.start - zero) // TICKS_PER_STEP,
            max(note.duration // TICKS_PER_STEP, 1),
            note.pitch - frame.low_do,
            at,
        )
        for at, sung in enumerate(line.syllables)
        for note in sung.notes
    ]
    return Phrase(tuple(tones), bars, chords, [(note.start - zero, note.duration, note.pitch) for note in line.notes])
