"""Between a corpus record and the product's own values, so that human and composed songs are measured alike."""

from itertools import groupby, pairwise

from tunesmith.corpus.record import Event, Record
from tunesmith.lyrics.lines import singable_lines
from tunesmith.song import Line, Note, Section, Song, Sung, nearest_tempo
from tunesmith.theory import METERS, QUARTER, Key
from tunesmith.twelfths import TICKS_PER_STEP
from tunesmith.words import Language, Lyrics, LyricSection, SectionKind, Syllable


def syllable_of(event: Event, language: Language) -> Syllable | None:
    if not event.reading:
        return None
    return Syllable(event.text, event.reading, language, ends_word=event.ends_word, breath=event.breath)


def lyrics_of(record: Record) -> Lyrics:
    """The record's words in its own lines and sections. Where it marks none, they are one long verse."""
    numbered, number = [], 0
    for line in record.lines():
        number += any(event.starts_section for event in line)
        if syllables := [syllable for event in line if (syllable := syllable_of(event, record.language))]:
            numbered += [
                ((number, line[-1].section or "verse"), part) for part in singable_lines(syllables, (), alone=False)
            ]
    sections = (
        LyricSection(kind.title(), kind, tuple(line for _, line in lines))
        for (_, kind), lines in groupby(numbered, key=lambda pair: pair[0])
    )
    return Lyrics(record.language, tuple(sections))


def song_of(record: Record) -> Song:
    """A record that has words and bars, at a moderate tempo if it states none."""
    sections: list[tuple[SectionKind, list[Line]]] = []
    for events in record.lines():
        firsts = [at for at, event in enumerate(events) if not (event.held and at)]
        sung = (
            Sung(
                syllable_of(events[first], record.language) or Syllable(events[first].text, "", record.language),
                tuple(Note(e.start * TICKS_PER_STEP, e.length * TICKS_PER_STEP, e.pitch) for e in events[first:stop]),
            )
            for first, stop in pairwise([*firsts, len(events)])
        )
        if not sections or any(event.starts_section for event in events):
            sections.append((events[-1].section or "verse", []))
        sections[-1][1].append(Line(tuple(sung)))
    meter, mode = record.meter or METERS[0], record.mode or "major"
    key = Key.of((record.events[0].do or 0) + 9 * (mode == "minor"), mode)
    tempo = nearest_tempo((record.tempo or 100) * QUARTER / meter.beat)
    stanzas = tuple(Section(kind.title(), kind, tuple(lines)) for kind, lines in sections)
    return Song(record.name, record.language, key, meter, tempo, stanzas)


def record_of(song: Song, name: str = "") -> Record:
    """`name` is the song that the record counts as a version of."""
    events = []
    for section in song.sections:
        for line in section.lines:
            for sung in line.syllables:
                for at, note in enumerate(sung.notes):
                    opens = not at and sung is line.syllables[0]
                    events.append(
                        Event(
                            note.pitch,
                            note.start // TICKS_PER_STEP,
                            max(note.duration // TICKS_PER_STEP, 1),
                            "" if at else sung.syllable.text,
                            held=bool(at),
                            ends_word=sung.syllable.ends_word,
                            breath=sung.syllable.breath,
                            starts_line=opens,
                            starts_section=opens and line is section.lines[0],
                            section=section.kind,
                            do=song.key.do,
                            reading="" if at else sung.syllable.reading,
                        )
                    )
    chords = tuple((harmony.start // TICKS_PER_STEP, harmony.chord) for harmony in song.chords)
    return Record("composed", name, song.language, tuple(events), song.meter, song.key.mode, chords=chords, song=name)
