"""Read the sung melody of a MusicXML file, plain or compressed."""

import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import IO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from tunesmith.errors import TunesmithError
from tunesmith.formats.musicxml_harmony import read_harmony
from tunesmith.formats.play_out import play_out
from tunesmith.formats.score import Lyric, Score, Signs, WrittenBar, WrittenNote, quarters
from tunesmith.theory import Key, Meter

MAX_MEGABYTES = 20
"""The limit on a score's size once unpacked."""

_SEMITONES = dict(zip("CDEFGAB", (0, 2, 4, 5, 7, 9, 11), strict=True))
_SECTION_WORDS = re.compile(
    r"\W*(?:\d\w\w )?(?:intro(?:duction)?|verses?|(?:pre-?)?chorus|refrain|bridge|interlude|outro)\b",
    re.IGNORECASE,
)
_BEAT_UNITS = {"half": Fraction(2), "eighth": Fraction(1, 2)}
_VERSE_NUMBER = re.compile(r"^\d+[.:)]\s*")


def read_musicxml(path: Path, *, every_verse: bool = False) -> Score:
    """The voice with the most words, or else the first, at written pitch. A chord gives its top note."""
    try:
        root = _document(path)
        return replace(play_out(_written_bars(root), _tempo(root), every_verse=every_verse), title=_title(root))
    except OSError as error:
        raise TunesmithError(f"cannot read {path.name}: {error.strerror or error}") from error
    except TunesmithError as error:
        raise TunesmithError(f"cannot read {path.name}: {error}") from error
    except (ElementTree.ParseError, ValueError, LookupError, ArithmeticError) as error:
        raise TunesmithError(f"cannot read {path.name}: it is not valid MusicXML ({error})") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise TunesmithError(f"cannot read {path.name}: the archive is damaged or locked") from error


def _document(path: Path) -> Element:
    if not zipfile.is_zipfile(path):
        with path.open("rb") as file:
            return _parse(file)
    with zipfile.ZipFile(path) as archive, archive.open(_score_name(archive)) as member:
        return _parse(member)


def _score_name(archive: zipfile.ZipFile) -> str:
    names = [name for name in archive.namelist() if re.fullmatch(r"(?!META-INF/).*\.(music)?xml", name)]
    # Only several scores need the table of contents, which some programs write unescaped.
    if len(names) == 1:
        return names[0]
    with archive.open("META-INF/container.xml") as container:
        return _parse(container).findall(".//{*}rootfile")[0].attrib["full-path"]


def _parse(file: IO[bytes]) -> Element:
    limit = MAX_MEGABYTES * 2**20
    data = file.read(limit + 1)
    if len(data) > limit:
        raise TunesmithError(f"it is over {MAX_MEGABYTES} MB unpacked")
    # The parser knows no Chinese encoding itself.
    declared = re.match(rb"<\?xml[^>]*encoding=[\"'](gb[\w-]+|big5[\w-]*)", data, re.IGNORECASE)
    return ElementTree.fromstring(data.decode(declared[1].decode()) if declared else data)


def _title(root: Element) -> str:
    places = ("work/work-title", "movement-title", "credit[credit-type='title']/credit-words")
    return next(filter(None, (" ".join(root.findtext(place, "").split()) for place in places)), "")


def _number(text: str) -> Fraction:
    """A plain decimal: `Fraction` alone would also work out `1e999999999`."""
    if not re.fullmatch(r"[-+]?(\d{1,9}(\.\d{0,20})?|\.\d{1,20})", text.strip()):
        raise ValueError(f"{text[:20]!r} is not a number")
    return Fraction(text)


def _tempo(root: Element) -> float | None:
    sound = root.find(".//sound[@tempo]")
    tempo = 0 if sound is None else _number(sound.attrib["tempo"])
    if not tempo and (mark := root.find(".//metronome[per-minute]")) is not None:
        beats = re.findall(r"\d{1,3}", mark.findtext("per-minute", ""))[:1] or ["0"]
        dot = Fraction(3, 2) if mark.find("beat-unit-dot") is not None else 1
        tempo = int(beats[0]) * dot * _BEAT_UNITS.get(mark.findtext("beat-unit", ""), 1)
    return float(tempo) if tempo > 0 else None


def _written_bars(root: Element) -> list[WrittenBar]:
    if root.tag != "score-partwise":
        raise TunesmithError("it is not a partwise MusicXML score")
    syllables: Counter[tuple[Element, str]] = Counter()
    for part in root.findall("part"):
        for note in part.iterfind("measure/note[pitch]"):
            if note.find("chord") is None:
                syllables[part, note.findtext("voice", "1")] += note.find("lyric") is not None
    if not syllables:
        raise TunesmithError("it has no notes")
    part, voice = syllables.most_common(1)[0][0]
    # Labels and jumps are printed once, over the top part.
    top = root.findall("part[1]/measure")
    reader = _VoiceReader(voice)
    return [reader.bar(measure, top[min(i, len(top) - 1)]) for i, measure in enumerate(part.findall("measure"))]


class _VoiceReader:
    """Reads one voice bar by bar, keeping what stays in force."""

    def __init__(self, voice: str) -> None:
        self.voice = voice
        self.divisions = Fraction(1)
        self.meter: Meter | None = None
        self.key: Key | None = None
        self.endings: frozenset[int] = frozenset()

    def bar(self, measure: Element, top: Element) -> WrittenBar:
        notes: list[WrittenNote] = []
        harmonies = []
        now = length = Fraction(0)
        for chord in _chords(measure):
            element = chord[0]
            if element.tag == "attributes":
                self._set_attributes(element)
            elif element.tag == "harmony":
                offset = _number(element.findtext("offset", "0")) / self.divisions
                harmonies.append((now + offset, read_harmony(element)))
            elif element.tag in ("note", "forward", "backup"):
                duration = abs(_number(element.findtext("duration", "0")) / self.divisions)
                if self._is_sung(element) and duration and (not notes or now >= _end(notes[-1])):
                    notes.append(_note(chord, now, duration))
                now = max(now - duration, Fraction(0)) if element.tag == "backup" else now + duration
                length = max(length, now)
        if not length and self.meter:
            length = quarters(self.meter)
        signs = self._signs(measure, top)
        return WrittenBar(length, tuple(notes), self.meter, self.key, _label(top), signs, tuple(harmonies))

    def _is_sung(self, note: Element) -> bool:
        pitched = note.find("pitch") is not None and note.find("cue") is None
        return pitched and note.findtext("voice", "1") == self.voice

    def _set_attributes(self, attributes: Element) -> None:
        if divisions := attributes.findtext("divisions"):
            self.divisions = _number(divisions)
        if fifths := attributes.findtext("key/fifths"):
            self.key = Key(int(fifths), "minor" if attributes.findtext("key/mode") == "minor" else "major")
        if (time := attributes.find("time")) is not None:
            beats, unit = time.findtext("beats"), time.findtext("beat-type")
            self.meter = Meter(sum(map(int, beats.split("+"))), int(unit)) if beats and unit else None

    def _signs(self, measure: Element, top: Element) -> Signs:
        opens = measure.find("barline/repeat[@direction='forward']") is not None
        closing = measure.find("barline/repeat[@direction='backward']")
        if opens:
            self.endings = frozenset()
        if (ending := measure.find("barline/ending[@type='start']")) is not None:
            self.endings = frozenset(map(int, re.findall(r"\d+", ending.get("number", ""))))
        endings = self.endings
        if closing is not None or any(e.get("type") != "start" for e in measure.iterfind("barline/ending")):
            self.endings = frozenset()
        jumps = {name for sound in top.iter("sound") for name, value in sound.items() if value != "no"}
        return Signs(
            opens_repeat=opens,
            closes_repeat=closing is not None,
            times=None if closing is None else int(closing.get("times", 0)) or None,
            endings=endings,
            segno="segno" in jumps,
            coda="coda" in jumps,
            da_capo="dacapo" in jumps,
            dal_segno="dalsegno" in jumps,
            to_coda="tocoda" in jumps,
            fine="fine" in jumps,
        )


def _end(note: WrittenNote) -> Fraction:
    return note.offset + note.length


def _chords(measure: Element) -> Iterator[list[Element]]:
    """The bar's elements, with the notes of a chord together and each grace note after its main note."""
    group: list[Element] = []
    graces: list[Element] = []
    for element in measure:
        if element.find("grace") is not None:
            graces.append(element)
        elif group and element.find("chord") is not None:
            group.append(element)
        else:
            if group:
                yield group
            group = [element]
            if element.tag == "note":
                group, graces = group + graces, []
    if group:
        yield group


def _note(chord: list[Element], offset: Fraction, length: Fraction) -> WrittenNote:
    top = max((n for n in chord if n.find("pitch") is not None and n.find("grace") is None), key=_pitch)
    verses: dict[int, Lyric] = {}
    for note in reversed(chord):
        verses |= _verses(note)
    tied = any(top.find(f"{tag}[@type='stop']") is not None for tag in ("tie", "notations/tied"))
    return WrittenNote(offset, length, _pitch(top), verses, tied)


def _pitch(note: Element) -> int:
    semitone = _SEMITONES[note.findtext("pitch/step", "").strip()]
    alteration = round(_number(note.findtext("pitch/alter", "0")))
    pitch = 12 * (int(note.findtext("pitch/octave", "")) + 1) + semitone + alteration
    if not 0 <= pitch <= 127:
        raise TunesmithError("a note lies outside the range of MIDI")
    return pitch


def _verses(note: Element) -> Iterator[tuple[int, Lyric]]:
    for position, lyric in enumerate(note.iterfind("lyric"), 1):
        printed = " ".join(word for text in lyric.iterfind("text") for word in (text.text or "").split())
        text = _VERSE_NUMBER.sub("", printed).strip("-_ ")
        if any(map(str.isalnum, text)):
            # Sibelius numbers its verses `part1verse2`.
            number = re.search(r"\d+$", lyric.get("number", ""))
            joins = [syllabic.text for syllabic in lyric.iterfind("syllabic")][-1:] in (["begin"], ["middle"])
            stanza = lyric.find("end-paragraph") is not None
            line = stanza or lyric.find("end-line") is not None
            ends_word = not (joins or printed.endswith("-"))
            yield int(number[0]) if number else position, Lyric(text, ends_word, "", line, stanza)


def _label(measure: Element) -> str:
    """A direction that names a section, or else a rehearsal mark."""
    words = ((each.text or "").strip() for each in measure.iterfind("direction/direction-type/words"))
    rehearsal = measure.findtext("direction/direction-type/rehearsal", "").strip()
    return next(filter(_SECTION_WORDS.match, words), rehearsal)
