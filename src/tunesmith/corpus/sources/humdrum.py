"""Read a melody and its words from Humdrum files whose spines never split, as in CoCoPops and Cantopop."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from tunesmith.corpus.harte import read_harte
from tunesmith.corpus.record import UnusableError
from tunesmith.errors import TunesmithError
from tunesmith.formats.play_out import play_out
from tunesmith.formats.score import Lyric, Score, ScoreNote, WrittenBar, WrittenNote
from tunesmith.theory import Key, Meter, parse_pitch

_PITCH = re.compile(r"([a-gA-G])\1*")
_DURATION = re.compile(r"(\d+)(?:%(\d+))?")
_KEY = re.compile(r"\*([a-gA-G])([#-]?)(?::\w*)?")
_METER = re.compile(r"\*M(\d+/\d+)")
_TEMPO = re.compile(r"\*MM(\d+(?:\.\d+)?)")
_LABEL = re.compile(r"\*>(?:Label>+)?(?!Letter>)(.+)")
_SECONDS = re.compile(r"\d+(\.\d+)?")
_FARTHEST_STRAY = 1
"""Quarter notes between a misplaced syllable and the note that it was meant for."""


def read_humdrum(path: Path) -> Score:
    """The main voice. On a time grid, which has no note lengths, each note lasts one step."""
    try:
        lines = path.read_text(encoding="utf-8").splitlines()
        names, *rows = (line.split("\t") for line in lines if line and not line.startswith("!"))
        if any(len(row) != len(names) for row in rows):
            raise UnusableError("spines split or are ragged")
        reader = _Reader(names, rows)
        bars = [bar for bar in map(reader.bar, _split_at_bar_lines(rows)) if bar.length]
        score = play_out(bars, reader.tempo())
    except (TunesmithError, ValueError, ZeroDivisionError) as error:
        raise UnusableError("not valid Humdrum") from error
    return replace(score, notes=_with_words_joined(_with_strays(score.notes, reader.strays)))


def _split_at_bar_lines(rows: Sequence[list[str]]) -> Iterator[Sequence[list[str]]]:
    lines = [index for index, row in enumerate(rows) if row[0].startswith("=")]
    return (rows[line + 1 : end] for line, end in pairwise([-1, *lines, len(rows)]))


class _Reader:
    """Reads the main voice bar by bar, keeping what stays in force."""

    def __init__(self, names: list[str], rows: Sequence[list[str]]) -> None:
        self.kern = next((row.index("*Hstimme") for row in rows if "*Hstimme" in row), names.index("**kern"))
        self.text = self.kern + 1
        if names[self.text : self.text + 1] not in (["**silbe"], ["**text"]):
            raise UnusableError("no words")
        self.sounds = names.index("**IPA") if "**IPA" in names else None
        self.harmony = names.index("**harte") if "**harte" in names else None
        self.clock = names.index("**timestamp") if "**timestamp" in names else None
        self.meter: Meter | None = None
        self.key: Key | None = None
        self.label = ""
        self.grid: Fraction | None = None
        self.marked_tempo: float | None = None
        self.now = Fraction(0)
        self.timestamps: list[tuple[Fraction, float]] = []
        self.strays: list[tuple[Fraction, Lyric]] = []
        self.waiting: Lyric | None = None
        self.phrase_opened = False

    def bar(self, rows: Sequence[list[str]]) -> WrittenBar:
        notes: list[WrittenNote] = []
        chords = []
        start = self.now
        for row in rows:
            token = row[self.kern]
            if token.startswith("*"):
                # A metre or key is sometimes given in the first spine alone.
                self._set_signature(row[0])
                self._set_signature(token)
                self._interpret(token)
                continue
            if self.harmony is not None and row[self.harmony] != ".":
                chords.append((self.now - start, read_harte(row[self.harmony])))
            length = self.grid or _length(token)
            if note := self._note(row, self.now - start, length):
                notes.append(note)
            elif token == "." and (lyric := self._lyric(row)):
                self.strays.append((self.now, lyric))
            if length:
                if self.clock is not None and _SECONDS.fullmatch(row[self.clock]):
                    self.timestamps.append((self.now, float(row[self.clock])))
                self.now += length
        label = self.label
        if self.now > start:
            self.label = ""
        return WrittenBar(self.now - start, tuple(notes), self.meter, self.key, label, chords=tuple(chords))

    def tempo(self) -> float | None:
        tempos = [
            60 * float(later - earlier) / (end - start)
            for (earlier, start), (later, end) in pairwise(self.timestamps)
            if end > start
        ]
        return self.marked_tempo or (median(tempos) if tempos else None)

    def _set_signature(self, token: str) -> None:
        if match := _METER.fullmatch(token):
            self.meter = Meter.parse(match[1])
        elif match := _KEY.fullmatch(token):
            tonic = _pitch(match[1] + match[2]) % 12
            self.key = Key.of(tonic, "minor" if match[1].islower() else "major")

    def _interpret(self, token: str) -> None:
        if match := _TEMPO.fullmatch(token):
            self.marked_tempo = self.marked_tempo or float(match[1])
        elif match := _LABEL.fullmatch(token):
            # A section that fades out carries that as a second label.
            self.label = self.label or match[1]
        elif token.startswith("*tb"):
            self.grid = _length(token[3:])

    def _note(self, row: list[str], offset: Fraction, length: Fraction) -> WrittenNote | None:
        token = row[self.kern]
        self.phrase_opened |= "{" in token
        pitched = [each for each in token.split() if _PITCH.search(each) and "r" not in each]
        if not pitched:
            return None
        lyric = self._lyric(row) or self.waiting
        # A grace note passes its syllable on to the note that it adorns.
        self.waiting = None if length else lyric
        if not length:
            return None
        starts_phrase = self.phrase_opened and lyric is not None
        self.phrase_opened &= not starts_phrase
        top = max(pitched, key=_pitch)
        verses = {1: lyric} if lyric else {}
        return WrittenNote(offset, length, _pitch(top), verses, "]" in top or "_" in top, starts_phrase)

    def _lyric(self, row: list[str]) -> Lyric | None:
        text = row[self.text]
        if not any(map(str.isalnum, text)):
            return None
        reading = "" if self.sounds is None else row[self.sounds].strip(". ")
        return Lyric(text.rstrip("-"), not text.endswith("-"), reading)


def _with_strays(notes: Sequence[ScoreNote], strays: Sequence[tuple[Fraction, Lyric]]) -> list[ScoreNote]:
    """Give each syllable that stands beside no note to the nearer neighbour that has none, if it is close."""
    mended = list(notes)
    starts = [note.start for note in notes]
    for time, lyric in strays:
        after = bisect_left(starts, time)
        free = [(abs(starts[i] - time), i) for i in (after - 1, after) if 0 <= i < len(notes) and not mended[i].lyric]
        if free and min(free)[0] <= _FARTHEST_STRAY:
            index = min(free)[1]
            mended[index] = replace(mended[index], lyric=lyric)
    return mended


def _with_words_joined(notes: Sequence[ScoreNote]) -> tuple[ScoreNote, ...]:
    """Move the hyphen that opens a syllable onto the one before, which may lack its own."""
    joined = list(notes)
    continued = False
    for index, note in reversed(list(enumerate(notes))):
        if lyric := note.lyric:
            mended = Lyric(lyric.text.lstrip("-"), lyric.ends_word and not continued, lyric.reading)
            joined[index] = replace(note, lyric=mended)
            continued = lyric.text.startswith("-")
    return tuple(joined)


@cache
def _length(token: str) -> Fraction:
    """In quarter notes; zero for a grace note or a null token."""
    first = token.partition(" ")[0]
    match = _DURATION.search(first)
    if not match or "q" in first.lower():
        return Fraction(0)
    undotted = Fraction(4 * int(match[2] or 1), int(match[1])) if int(match[1]) else Fraction(8)
    return undotted * (2 - Fraction(1, 2 ** first.count(".")))


@cache
def _pitch(token: str) -> int:
    letter = _PITCH.findall(token)[0]
    repeats = token.count(letter) - 1
    octaves = repeats if letter.islower() else -1 - repeats
    return parse_pitch(f"{letter}4") + 12 * octaves + token.count("#") - token.count("-")
