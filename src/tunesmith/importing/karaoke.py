"""The ways in which MIDI files spell out words, and putting those words on their notes."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from tunesmith.formats.score import Lyric, ScoreNote
from tunesmith.lyrics import english
from tunesmith.lyrics.characters import HAN_RUN, LATIN
from tunesmith.lyrics.chinese import HAN
from tunesmith.lyrics.limits import MAX_WORD_LETTERS

# Karaoke headers, chords, and the setting that names an encoding.
_NOT_SUNG = re.compile(r"\s*(@|%[A-G]|\{[@#])")
_EVENT = re.compile(r"([\s/\\]*)(.*?)([\s/\\]*)\Z", re.DOTALL)
_UNITS = re.compile(rf"[^\w\s]*(?:[{HAN}]|[^\s{HAN}]+)[^\w\s]*")
_WORD = re.compile(f"[{LATIN}][{LATIN}']{{0,{MAX_WORD_LETTERS}}}")


class Cue(NamedTuple):
    """An event's text, or a syllable's, at a time in quarter notes."""

    time: Fraction
    text: str
    ends_word: bool = True
    ends_line: bool = False
    ends_stanza: bool = False


def title_of(texts: Iterable[str]) -> str:
    return next((text[2:].strip() for text in texts if text.startswith("@T")), "")


def words_of(events: Sequence[Cue]) -> list[Cue]:
    """Spaces part the words, or in a file that has none, hyphens join them."""
    events = [event for event in events if not _NOT_SUNG.match(event.text)]
    spaced = sum(event.text != event.text.strip(" ") for event in events) > len(events) / 10
    spaced |= any(event.text[-1:] == "\r" for event in events) and not any(e.text[-1:] == "-" for e in events)
    cues: list[Cue] = []
    for event in events:
        before, text, after = _EVENT.findall(event.text)[0]
        sung = text == "+" or any(map(str.isalnum, text)) or text == "&"
        if cues and not sung:
            cues[-1] = cues[-1]._replace(text=cues[-1].text + text.strip("-_~+"))
        if cues:
            cues[-1] = _ended(cues[-1], before + after * (not sung))
            if sung and text.startswith("-"):
                cues[-1] = cues[-1]._replace(ends_word=False)
        if sung:
            cue = _ended(Cue(event.time, text.strip("-_"), ends_word=not spaced), after)
            cues.append(cue._replace(ends_word=False) if text.endswith("-") and not cue.ends_line else cue)
    return list(_whole_words_divided([*cues[:-1], *(_ended(cue, " ") for cue in cues[-1:])]))


def _ended(cue: Cue, gap: str) -> Cue:
    stanza = "\\" in gap or ("\n" in gap and cue.ends_line) or max(gap.count("\r"), gap.count("\n")) > 1
    line = stanza or any(mark in gap for mark in "/\r\n")
    return Cue(cue.time, cue.text, cue.ends_word or bool(gap), cue.ends_line or line, cue.ends_stanza or stanza)


def _whole_words_divided(cues: Sequence[Cue]) -> Iterator[Cue]:
    """Singing synthesizers have a whole word on its first note, and a plus on each further syllable's."""
    runs: list[list[Cue]] = []
    for cue in cues:
        if cue.text != "+":
            runs.append([cue])
        elif runs:
            runs[-1].append(cue)
    for run in runs:
        pieces = _pieces(run[0].text)[: len(run)] if len(run) > 1 else [run[0].text]
        if len(run) > 1:
            pieces[-1] = run[0].text[len("".join(pieces[:-1])) :]
        for at, (cue, piece) in enumerate(zip(run, pieces, strict=False), 1):
            yield cue._replace(text=piece, ends_word=cue.ends_word and at == len(pieces))


def _pieces(word: str) -> list[str]:
    pieces = [syllable.text for syllable in english.read_word(word)] if _WORD.fullmatch(word) else []
    return pieces if "".join(pieces) == word else [word]


def attach_words(cues: Sequence[Cue], notes: Sequence[ScoreNote], near: Fraction) -> list[ScoreNote]:
    """Each cue goes on the nearest free note. One that finds none shares the note before, so that no word is lost."""
    onsets, lyrics, free = [note.start for note in notes], dict[int, Lyric](), 0
    for cue, following in zip(cues, [*(cue.time for cue in cues[1:]), notes[-1].end + near], strict=True):
        after = bisect_left(onsets, cue.time)
        at = min(range(max(after - 1, 0), min(after + 1, len(onsets))), key=lambda at: abs(onsets[at] - cue.time))
        room = bisect_left(onsets, following - near) - max(at, free)
        at = free if at < free and room > 0 else at
        # Some files give several words, or a whole line, at once.
        units = _UNITS.findall(cue.text)
        units = units if 1 < len(units) <= room else [cue.text]
        for number, unit in enumerate(units, 1):
            last = number == len(units)
            lyric = Lyric(unit, cue.ends_word or not last, "", cue.ends_line and last, cue.ends_stanza and last)
            if at < free:
                shared = lyrics[free - 1]
                space = " " * (shared.ends_word and not HAN_RUN.match(unit))
                lyrics[free - 1] = replace(lyric, text=shared.text + space + unit)
            else:
                lyrics[at], at, free = lyric, at + 1, at + 1
    return [replace(note, lyric=lyrics.get(at)) for at, note in enumerate(notes)]
