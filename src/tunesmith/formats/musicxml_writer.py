"""MusicXML 4.0: one voice with its words and chord symbols."""

from collections import defaultdict, deque
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from tunesmith.formats.common import plain_text, section_bars
from tunesmith.formats.musicxml_harmony import harmony_element
from tunesmith.formats.notation import Head, Lyric, Symbol, notate
from tunesmith.formats.rhythm import SHORTEST, Value
from tunesmith.song import Harmony, Song
from tunesmith.theory import QUARTER

_PROLOGUE = (
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<!DOCTYPE score-partwise PUBLIC "-//Recordare//DTD MusicXML 4.0 Partwise//EN"'
    ' "http://www.musicxml.org/dtds/partwise.dtd">\n'
)
_NOTE_TYPES = {
    SHORTEST << doublings: name
    for doublings, name in enumerate(
        ("128th", "64th", "32nd", "16th", "eighth", "quarter", "half", "whole", "breve", "long")
    )
}
_ACCIDENTALS = {-2: "flat-flat", -1: "flat", 0: "natural", 1: "sharp", 2: "double-sharp"}
# The middle of the melody's range picks the clef: treble from D4 up, a tenor's from G3 up, then bass.
_TREBLE_FROM, _TENOR_FROM = 62, 55
_PART = "P1"


def render(song: Song) -> bytes:
    indent(score := score_element(song))
    return f"{_PROLOGUE}{tostring(score, encoding='unicode')}\n".encode()


def score_element(song: Song, whole: Song | None = None) -> Element:
    """An excerpt takes the clef of the `whole` song."""
    score = Element("score-partwise", version="4.0")
    _header(score, song)
    part = SubElement(score, "part", id=_PART)
    labels = defaultdict(list)
    for index, section in section_bars(song):
        if label := plain_text(section.label):
            labels[index].append(label)
    bars, chords = notate(song), deque(song.chords)
    has_pickup = bool(bars[0]) and bars[0][0].value.start > 0
    for index, symbols in enumerate(bars):
        measure = SubElement(part, "measure", number=str(index + 1 - has_pickup))
        if index == 0:
            if has_pickup:
                measure.set("implicit", "yes")
            _attributes(measure, whole or song)
            _tempo(measure, song)
        if index in labels:
            _add(_direction(measure)[0], "rehearsal", " / ".join(labels[index]))
        bar_line = index * song.meter.bar
        for symbol in symbols:
            _harmonies(measure, chords, bar_line + symbol.value.start, bar_line + symbol.value.end)
            _note(measure, symbol)
        if not symbols:
            _harmonies(measure, chords, bar_line, bar_line + song.meter.bar)
            _bar_rest(measure, song.meter.bar)
        if index == len(bars) - 1:
            _bar_line(measure, "light-heavy")
        elif index + 1 in labels and index >= has_pickup:
            _bar_line(measure, "light-light")
    return score


def _add(parent: Element, tag: str, text: str | int, **attributes: str) -> None:
    SubElement(parent, tag, attributes).text = str(text)


def _header(score: Element, song: Song) -> None:
    if title := plain_text(song.title):
        _add(SubElement(score, "work"), "work-title", title)
    encoding = SubElement(SubElement(score, "identification"), "encoding")
    _add(encoding, "software", "Tunesmith")
    for element, supported in ("accidental", "yes"), ("beam", "yes"), ("stem", "no"):
        SubElement(encoding, "supports", element=element, type=supported)
    part = SubElement(SubElement(score, "part-list"), "score-part", id=_PART)
    _add(part, "part-name", "Melody", **{"print-object": "no"})
    instrument = SubElement(part, "score-instrument", id=f"{_PART}-I1")
    _add(instrument, "instrument-name", "Voice")
    _add(instrument, "instrument-sound", "voice.vocals")


def _attributes(measure: Element, song: Song) -> None:
    attributes = SubElement(measure, "attributes")
    _add(attributes, "divisions", QUARTER)
    key = SubElement(attributes, "key")
    _add(key, "fifths", song.key.fifths)
    _add(key, "mode", song.key.mode)
    time = SubElement(attributes, "time")
    _add(time, "beats", song.meter.count)
    _add(time, "beat-type", song.meter.unit)
    pitches = [note.pitch for note in song.notes()]
    middle = (min(pitches) + max(pitches)) / 2
    sign, line = ("G", 2) if middle >= _TENOR_FROM else ("F", 4)
    clef = SubElement(attributes, "clef")
    _add(clef, "sign", sign)
    _add(clef, "line", line)
    if _TENOR_FROM <= middle < _TREBLE_FROM:
        _add(clef, "clef-octave-change", -1)


def _direction(measure: Element) -> Element:
    direction = SubElement(measure, "direction", placement="above")
    SubElement(direction, "direction-type")
    return direction


def _tempo(measure: Element, song: Song) -> None:
    meter, direction = song.meter, _direction(measure)
    metronome = SubElement(direction[0], "metronome")
    _add(metronome, "beat-unit", _NOTE_TYPES[2 * meter.beat // 3 if meter.compound else meter.beat])
    if meter.compound:
        SubElement(metronome, "beat-unit-dot")
    _add(metronome, "per-minute", song.tempo)
    SubElement(direction, "sound", tempo=f"{song.tempo * meter.beat / QUARTER:g}")


def _harmonies(measure: Element, waiting: deque[Harmony], start: int, end: int) -> None:
    """The chords that begin during the next note or rest."""
    while waiting and waiting[0].start < end:
        harmony = waiting.popleft()
        measure.append(harmony_element(harmony.chord, max(harmony.start - start, 0)))


def _bar_line(measure: Element, style: str) -> None:
    _add(SubElement(measure, "barline", location="right"), "bar-style", style)


def _bar_rest(measure: Element, length: int) -> None:
    note = SubElement(measure, "note")
    SubElement(note, "rest", measure="yes")
    _add(note, "duration", length)
    _add(note, "voice", 1)


def _note(measure: Element, symbol: Symbol) -> None:
    value, beams, head = symbol
    note = SubElement(measure, "note")
    if head:
        _pitch(note, head)
    else:
        SubElement(note, "rest")
    _add(note, "duration", value.end - value.start)
    for end in head.tied if head else ():
        SubElement(note, "tie", type=end)
    _add(note, "voice", 1)
    _add(note, "type", _NOTE_TYPES[value.shape])
    if value.dotted:
        SubElement(note, "dot")
    if head and head.shows_accidental:
        _add(note, "accidental", _ACCIDENTALS[head.alteration])
    if value.triplet:
        ratio = SubElement(note, "time-modification")
        _add(ratio, "actual-notes", 3)
        _add(ratio, "normal-notes", 2)
        _add(ratio, "normal-type", _NOTE_TYPES[value.triplet.length // 2])
    for number, role in enumerate(beams, 1):
        _add(note, "beam", role, number=str(number))
    if marks := _notations(value, head):
        SubElement(note, "notations").extend(marks)
    if head and head.lyric:
        _lyric(note, head.lyric)


def _pitch(note: Element, head: Head) -> None:
    pitch = SubElement(note, "pitch")
    _add(pitch, "step", head.letter)
    if head.alteration:
        _add(pitch, "alter", head.alteration)
    _add(pitch, "octave", head.octave)


def _notations(value: Value, head: Head | None) -> list[Element]:
    marks = []
    if head:
        marks += [Element("tied", type=end) for end in head.tied]
        marks += [Element("slur", type=end, number="1") for end in head.slurred]
    if value.triplet and value.start == value.triplet.start:
        # Above the staff, clear of the words.
        marks.append(Element("tuplet", type="start", bracket="yes", placement="above"))
    if value.triplet and value.end == value.triplet.end:
        marks.append(Element("tuplet", type="stop"))
    return marks


def _lyric(note: Element, lyric: Lyric) -> None:
    element = SubElement(note, "lyric", number="1")
    _add(element, "syllabic", lyric.syllabic)
    _add(element, "text", lyric.text)
    if lyric.extended:
        SubElement(element, "extend")
    if lyric.ends_line:
        SubElement(element, "end-line")
