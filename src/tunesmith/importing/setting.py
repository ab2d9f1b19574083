"""From somebody else's score to a `Song`: one metre, one key, and the words in lines and sections."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from typing import NamedTuple

from tunesmith.errors import TunesmithError
from tunesmith.formats.score import Bar, Lyric, Score, ScoreNote
from tunesmith.importing.barring import Barring
from tunesmith.importing.lines import line_starts
from tunesmith.importing.sections import section_starts
from tunesmith.importing.spelling import read_syllables, song_languages
from tunesmith.lyrics.labels import take_label
from tunesmith.lyrics.limits import MAX_SYLLABLES
from tunesmith.lyrics.notices import Notices, quoted
from tunesmith.song import Harmony, Line, Note, Section, Song, Sung, nearest_tempo
from tunesmith.theory import METERS, QUARTER, SCALE, Key, best_do
from tunesmith.words import Language, SectionKind

LONGEST_REST_IN_A_MELISMA = Fraction(1, 2)
LONGEST_CLOSING_MELISMA = 12
"""More notes than this after a word's last syllable are an instrument's, or words that were left out."""

_USUAL_TEMPO = 100
_WORDLESS = Lyric("")


class _Onset(NamedTuple):
    """A syllable as `line_starts` reads it."""

    text: str
    start: int
    ends_word: bool
    breath: bool
    starts_section: bool


def song_of(score: Score, language: Language | None) -> tuple[Song, tuple[str, ...]]:
    """The song, and notices for its writer. A passage without words is kept, on syllables that have no text."""
    if not any(note.lyric for note in score.notes):
        raise TunesmithError("it has no words under its notes")
    groups = list(_syllables(score.notes))
    if len(groups) > MAX_SYLLABLES:
        raise TunesmithError(f"it passes the limit of {MAX_SYLLABLES:,} syllables, repeats included")
    notices, barring = Notices(), Barring(score.bars, [note.start for note in score.notes], as_written=True)
    if barring.is_irregular:
        notices.say(f"Its metre changes, and a song has one: it is barred in {barring.meter} throughout.")
    if score.unsung:
        notices.say(f"No repeat reaches these words, so they are left out: {quoted(' '.join(score.unsung))}.")
    lyrics = [group[0].lyric or _WORDLESS for group in groups]
    labels = _section_labels(score, groups)
    starts = sorted({0, *labels, *_line_starts(groups, lyrics, set(labels))})
    languages = song_languages(lyrics, language, notices)
    notes = _notes(score.notes, barring)
    sections: list[tuple[str, list[Line]]] = []
    for start, end in pairwise([*starts, len(groups)]):
        if start in labels or not sections:
            sections.append((labels.get(start, ""), []))
        syllables = zip(read_syllables(lyrics[start:end], languages), groups[start:end], strict=True)
        sections[-1][1].append(Line(tuple(Sung(each, tuple(next(notes) for _ in group)) for each, group in syllables)))
    meter = barring.meter or METERS[0]
    tempo = nearest_tempo((score.tempo or _USUAL_TEMPO) * QUARTER / meter.beat)
    chords = {max(_ticks(barring.time(start)), 0): chord for start, chord in score.chords if chord}
    song = Song(
        score.title,
        languages.song,
        _key(score),
        meter,
        tempo,
        tuple(_named(sections)),
        chords=tuple(Harmony(start, str(chord)) for start, chord in sorted(chords.items())),
    )
    return song, notices.messages()


def _syllables(notes: Sequence[ScoreNote]) -> Iterator[list[ScoreNote]]:
    """Each syllable's notes. A note that is in no melisma stands alone."""
    runs: list[list[ScoreNote]] = []
    for note in notes:
        lyric = runs[-1][0].lyric if runs else None
        in_a_word = lyric is not None and not lyric.ends_word
        if lyric and not note.lyric and (in_a_word or note.start - runs[-1][-1].end <= LONGEST_REST_IN_A_MELISMA):
            runs[-1].append(note)
        else:
            runs.append([note])
    for run in runs:
        instrumental = len(run) > LONGEST_CLOSING_MELISMA + 1 and (run[0].lyric or _WORDLESS).ends_word
        yield from ([note] for note in run) if instrumental else [run]


def _section_labels(score: Score, groups: Sequence[Sequence[ScoreNote]]) -> dict[int, str]:
    """By the index of each section's first syllable."""
    worded = [(at, group[0].lyric) for at, group in enumerate(groups) if group[0].lyric]
    if not any(bar.label for bar in score.bars):
        return {at: "" for (_, before), (at, _) in pairwise(worded) if before.ends_stanza}
    if marked := [at for (_, before), (at, _) in pairwise(worded) if before.ends_line]:
        lines = [worded[0][0], *marked]
        # A label goes to the line that starts nearest to it, unless that is one of the section before.
        halfway = [(groups[one][0].start + groups[other][0].start) / 2 for one, other in pairwise(lines)]
        found = ((lines[bisect_left(halfway, bar.start)], bar) for bar in score.bars if bar.label)
        return {at: bar.label for at, bar in found if groups[at][0].start >= bar.start - 2 * bar.length}
    syllable_at = {group[0].start: at for at, group in enumerate(groups)}
    labelled = section_starts(score.bars, score.notes)
    return {syllable_at[score.notes[index].start]: bar.label for index, bar in labelled.items()}


def _line_starts(groups: Sequence[Sequence[ScoreNote]], lyrics: Sequence[Lyric], sections: set[int]) -> Iterator[int]:
    """Where the file marks its lines, they are kept. Words and wordless passages never share a line."""
    marked, first = any(lyric.ends_line for lyric in lyrics[:-1]), 0
    for worded, run in groupby(lyrics, key=lambda lyric: bool(lyric.text)):
        places = range(first, first + len(list(run)))
        yield first
        if marked and worded:
            yield from (at + 1 for at in places[:-1] if lyrics[at].ends_line)
        else:
            onsets = [
                _Onset(
                    each.text, _ticks(groups[at][0].start), each.ends_word, not each.text[-1:].isalnum(), at in sections
                )
                for at in places
                for each in [lyrics[at]]
            ]
            yield from (first + at for at in line_starts(onsets))
        first = places.stop


def _ticks(quarters: Fraction) -> int:
    return round(quarters * QUARTER)


def _notes(notes: Sequence[ScoreNote], barring: Barring) -> Iterator[Note]:
    free_from = 0
    for note in notes:
        time = barring.time(note.start)
        start = max(_ticks(time), free_from)
        free_from = max(_ticks(time + note.length), start + 1)
        yield Note(start, free_from - start, note.pitch)


def _named(sections: Sequence[tuple[str, list[Line]]]) -> Iterator[Section]:
    for number, (text, lines) in enumerate(sections, 1):
        label, _ = take_label(f"[{text}]") if text else (None, "")
        kind: SectionKind = (label and label.kind) or "verse"
        yield Section(text or f"Verse {number}", kind, tuple(lines))


def _key(score: Score) -> Key:
    """The signature of most bars, unless the notes belie it. Files say major by default, so the last note has a say."""
    pitches = [note.pitch for note in score.notes]
    stated = _commonest_key(score.bars)

    def misfits(do: int) -> int:
        return sum((pitch - do) % 12 not in SCALE for pitch in pitches)

    found = Key.of(best_do(pitches), "major")
    # MIDI programs write C major where they were told no key.
    key = stated if stated and (stated.fifths or misfits(0) - misfits(found.do) <= len(pitches) / 20) else found
    return Key(key.fifths, "minor") if (pitches[-1] - key.do) % 12 == 9 else key


def _commonest_key(bars: Sequence[Bar]) -> Key | None:
    return next((key for key, _ in Counter(bar.key for bar in bars).most_common()), None)
