"""Make a corpus record of a notated melody, whatever format it was read from."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tunesmith.corpus.record import Event, Record, UnusableError
from tunesmith.formats.score import Score, ScoreNote
from tunesmith.importing.barring import Barring
from tunesmith.importing.sections import section_kind, section_starts
from tunesmith.importing.setting import LONGEST_CLOSING_MELISMA, LONGEST_REST_IN_A_MELISMA
from tunesmith.words import Language

_SYLLABLE = re.compile(r"'?[^\W_]+(?:'[^\W_]+)*'?")
_APOSTROPHES = str.maketrans("’‘`´", "''''")
_PAUSE = re.compile(r"[.,;:!?…—–，。；：！？、]")


def to_record(score: Score, source: str, name: str, language: Language = "en", *, trust_mode: bool = False) -> Record:
    """The sung notes of `score`. Set `trust_mode` where its keys name true tonics, not just signatures."""
    notes = _sung_notes(score.notes)
    if not notes:
        raise UnusableError("no words")
    barring = Barring(score.bars, [note.start for note in notes])
    sections = section_starts(score.bars, notes)
    bar_starts = [bar.start for bar in score.bars]
    events: list[Event] = []
    modes = Counter[str]()
    section = None
    free_from = 0
    for index, note in enumerate(notes):
        section = sections.get(index, section)
        # A pickup is in the key of the section that it leads into.
        time = max(note.start, section.start) if section else note.start
        key = score.bars[bisect_right(bar_starts, time) - 1].key
        if key and trust_mode:
            modes[key.mode] += 1
        start = max(barring.step(note.start), free_from)
        free_from = max(barring.step(note.end), start + 1)
        event = Event(
            note.pitch,
            start,
            free_from - start,
            held=True,
            starts_section=index in sections,
            section=section_kind(section.label) if section else None,
            do=key.do if key else None,
        )
        events.append(_with_words(event, note))
    return Record(
        source,
        name,
        language,
        tuple(events),
        barring.meter,
        mode=("minor" if modes["minor"] > modes["major"] else "major") if modes else None,
        tempo=round(float(score.tempo * barring.scale), 1) if score.tempo else None,
        chords=tuple((barring.step(start), chord) for start, chord in score.chords),
    )


def _with_words(event: Event, note: ScoreNote) -> Event:
    if not note.lyric:
        return event
    printed = unicodedata.normalize("NFC", note.lyric.text).translate(_APOSTROPHES)
    # Of two words elided on one note the first is kept, so that every event is one syllable.
    syllable = _SYLLABLE.findall(printed)[0]
    return replace(
        event,
        text=syllable,
        held=False,
        ends_word=note.lyric.ends_word,
        breath=note.lyric.ends_word and bool(_PAUSE.search(printed.partition(syllable)[2])),
        starts_line=note.starts_phrase,
        reading=note.lyric.reading,
    )


def _sung_notes(notes: Sequence[ScoreNote]) -> list[ScoreNote]:
    """Each syllable's note and its melisma. A pitch repeated with no new syllable is a tie left unwritten."""
    sung: list[ScoreNote] = []
    for first, *melisma in _syllables(notes):
        sung.append(first)
        if first.lyric and first.lyric.ends_word and len(melisma) > LONGEST_CLOSING_MELISMA:
            continue
        for note in melisma:
            if note.pitch == sung[-1].pitch and note.start == sung[-1].end:
                sung[-1] = replace(sung[-1], length=note.end - sung[-1].start)
            else:
                sung.append(note)
    return sung


def _syllables(notes: Sequence[ScoreNote]) -> Iterator[list[ScoreNote]]:
    """A note with a syllable and the wordless notes that follow on from it."""
    group: list[ScoreNote] = []
    for note in notes:
        if note.lyric and _SYLLABLE.search(note.lyric.text):
            if group:
                yield group
            group = [note]
        elif group and note.start - group[-1].end <= LONGEST_REST_IN_A_MELISMA:
            group.append(replace(note, lyric=None))
        elif group:
            yield group
            group = []
    if group:
        yield group
