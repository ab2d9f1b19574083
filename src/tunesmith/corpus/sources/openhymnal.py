"""The Open Hymnal: each hymn's top voice and first verse, from the part of ABC that the collection uses."""

import re
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from tunesmith.corpus.notated import to_record
from tunesmith.corpus.record import Record, UnusableError
from tunesmith.errors import TunesmithError
from tunesmith.formats.play_out import play_out
from tunesmith.formats.score import Lyric, WrittenBar, WrittenNote
from tunesmith.theory import Key, Meter, parse_pitch

_NOTE = re.compile(r"(\^\^?|__?|=)?([A-Ga-gzx])([,']*)(\d*)(/*)(\d*)")
_TOKEN = re.compile(
    r"""\[(?P<field>[A-Z]:[^\]]*)\]
    | "[\^_]?(?P<remark>[^"]*)"
    | ![^!]*! | \{[^}]*\}
    | (?P<bar>\|)
    | \((?P<tuplet>\d(?::\d?){0,2})
    | (?P<tie>-)
    | (?P<notes>\[[\^_=]*[A-Ga-g][^\]]*\] | [\^_=]*[A-Ga-gzx][,']*\d*/*\d*)""",
    re.VERBOSE,
)
_SYLLABLE = re.compile(r"((?:\\-|[^\s*_|-])+)(-?)|[*_-]")
_ACCIDENTALS = {"^^": 2, "^": 1, "=": 0, "_": -1, "__": -2}


def files(folder: Path) -> list[Path]:
    return sorted(folder.glob("Complete/*/*.abc"))


def read(path: Path) -> Record:
    """Every key is written as major, so the mode is left open. Repeats serve later verses: none is taken."""
    tune = _Tune()
    try:
        for music, verses in _melody_lines(path.read_text(encoding="latin-1")):
            tune.add_line(music, verses)
    except (TunesmithError, ValueError, ZeroDivisionError) as error:
        raise UnusableError("not valid ABC") from error
    tune.end_bar()
    return to_record(play_out(tune.bars, tune.tempo), "openhymnal", path.stem)


def _melody_lines(text: str) -> list[tuple[str, list[str]]]:
    """Each line of the first voice with the verses under it. Header fields come as inline ones."""
    lines: list[tuple[str, list[str]]] = []
    melody = voice = None
    for written in text.splitlines():
        line = written.partition("%")[0].strip()
        if match := re.match(r"\[V:\s*(\w+)\]", line):
            voice = match[1]
            melody = melody or voice
            if voice == melody:
                lines.append((line, []))
        elif line.startswith("w:") and melody and voice == melody:
            lines[-1][1].append(line[2:])
        elif line.startswith(("M:", "L:", "K:", "Q:")):
            lines.append((f"[{line}]", []))
    return lines


def _syllables(verse: str) -> Iterator[Lyric | None]:
    """One for each note in turn, and None for a note that is skipped or held."""
    for match in _SYLLABLE.finditer(re.sub(r"^\s*\d+\.~?", "", verse)):
        text = (match[1] or "").replace("~", " ").replace("\\-", "-").strip()
        yield Lyric(text, not match[2]) if text else None


class _Tune:
    """Gathers bars from lines of ABC, which may break in mid-bar."""

    def __init__(self) -> None:
        self.bars: list[WrittenBar] = []
        self.tempo: float | None = None
        self.meter: Meter | None = None
        self.key = Key(0, "major")
        self.unit = Fraction(1, 2)
        self.notes: list[WrittenNote] = []
        self.now = Fraction(0)
        self.label = ""
        self.accidentals: dict[int, int] = {}
        self.tuplet: list[Fraction] = []
        self.last = (0, 0)
        self.tied = False

    def add_line(self, music: str, verses: list[str]) -> None:
        syllables = _syllables(verses[0] if verses else "")
        for token in _TOKEN.finditer(music):
            if token["field"]:
                self._set_field(token["field"][0], token["field"][2:].strip())
            elif token["bar"]:
                self.end_bar()
            elif token["tuplet"]:
                count, in_time_of, notes = [*token["tuplet"].split(":"), "", ""][:3]
                ratio = Fraction(int(in_time_of or (3 if count in "248" else 2)), int(count))
                self.tuplet = [ratio] * int(notes or count)
            elif token["tie"]:
                self.tied = True
            elif token["notes"]:
                self._add_note(token["notes"], syllables)
            elif token["remark"] in ("Verse", "Refrain"):
                self.label = token["remark"]

    def end_bar(self) -> None:
        if self.now:
            self.bars.append(WrittenBar(self.now, tuple(self.notes), self.meter, self.key, self.label))
            self.notes, self.now, self.label, self.accidentals = [], Fraction(0), "", {}

    def _set_field(self, name: str, value: str) -> None:
        if name == "M":
            self.meter = None if value == "none" else Meter.parse({"C": "4/4", "C|": "2/2"}.get(value, value))
        elif name == "L":
            self.unit = 4 * Fraction(value)
        elif name == "K":
            self.key = Key.parse(value)
        elif name == "Q" and self.tempo is None:
            beat, rate = value.split("=")
            self.tempo = float(4 * Fraction(beat) * int(rate))

    def _add_note(self, chord: str, syllables: Iterator[Lyric | None]) -> None:
        notes = _NOTE.findall(chord)
        *_, times, slashes, divisor = notes[0]
        length = self.unit * Fraction(int(times or 1), int(divisor or 2 ** len(slashes)))
        if self.tuplet:
            length *= self.tuplet.pop()
        if pitches := [self._pitch(*note[:3]) for note in notes if note[1] not in "zx"]:
            # A tie carries its accidental over the bar line.
            if not (self.tied and max(pitches)[0] == self.last[0]):
                self.last = max(pitches)
            lyric = next(syllables, None)
            self.notes.append(WrittenNote(self.now, length, sum(self.last), {1: lyric} if lyric else {}, self.tied))
        self.now += length
        self.tied = False

    def _pitch(self, accidental: str, letter: str, octaves: str) -> tuple[int, int]:
        """The white key and its alteration."""
        natural = parse_pitch(f"{letter}4") + 12 * (letter.islower() + octaves.count("'") - octaves.count(","))
        if accidental:
            self.accidentals[natural] = _ACCIDENTALS[accidental]
        in_signature = (self.key.fifths + 6 - "FCGDAEB".index(letter.upper())) // 7
        return natural, self.accidentals.get(natural, in_signature)
