"""The song's form: rows gathered into stanzas, named, and with their repeats written out."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tunesmith.lyrics.labels import MARKS, Label
from tunesmith.lyrics.limits import check_syllables
from tunesmith.lyrics.notices import Notices
from tunesmith.lyrics.sheet import Row
from tunesmith.words import SectionKind

_Name = tuple[str, SectionKind]


class Part(NamedTuple):
    """A section before its words are read, and the line of the file that calls for it."""

    label: str
    kind: SectionKind
    rows: list[Row]
    number: int


@dataclass(eq=False)
class _Stanza:
    number: int
    label: Label | None = None
    rows: list[Row] = field(default_factory=list)
    times: int = 1
    played: bool = False
    """Whether it has chords with no words under them."""

    @cached_property
    def wording(self) -> tuple[str, ...]:
        """Its lines without case, spaces or punctuation. To be asked for once the stanza is whole."""
        return tuple("".join(filter(str.isalnum, row.words)).casefold() for row in self.rows)

    def resembles(self, other: "_Stanza") -> bool:
        mine, theirs = set(self.wording), set(other.wording)
        return 3 * len(mine & theirs) >= 2 * max(len(mine), len(theirs))


def song_form(rows: list[Row], notices: Notices) -> list[Part]:
    """The sections in the order in which they are sung."""
    stanzas = _join_detached_labels(_stanzas(rows))
    sources = _sources(stanzas, notices)
    names = _names(sources)
    parts: list[Part] = []
    for stanza, source in sources:
        check_syllables(len(parts) + stanza.times, stanza.number)
        parts += [Part(*names[source], source.rows, stanza.number)] * stanza.times
    return parts


def _stanzas(rows: list[Row]) -> list[_Stanza]:
    stanzas: list[_Stanza] = []
    closed = True
    for row in rows:
        if row.label:
            stanzas.append(_Stanza(row.number, row.label, times=row.label.times))
        elif row.words or row.chords:
            if closed or row.gap:
                stanzas.append(_Stanza(row.number))
            stanzas[-1].rows += [row] if row.words else []
            stanzas[-1].played |= not row.words
        elif stanzas:
            stanzas[-1].times *= row.times
            check_syllables(stanzas[-1].times, row.number)
            closed = bool(stanzas[-1].rows)
            continue
        closed = not stanzas or bool(row.label and (row.label.repeat or row.label.wordless))
    return [stanza for stanza in stanzas if stanza.label or stanza.rows]


class _Index:
    """Finds the stanza that a label with no lines stands for."""

    def __init__(self) -> None:
        self._latest: dict[tuple[str, int], _Stanza] = {}

    def add(self, label: Label, stanza: _Stanza) -> None:
        self._latest |= dict.fromkeys(self._keys(label, label.number, 0), stanza)

    def find(self, label: Label) -> _Stanza | None:
        # Verse 3 is never verse 2 again, but Chorus 3 is the chorus.
        numbers = (label.number,) if label.kind == "verse" else (label.number, 0)
        return next((self._latest[key] for key in self._keys(label, *numbers) if key in self._latest), None)

    @staticmethod
    def _keys(label: Label, *numbers: int) -> list[tuple[str, int]]:
        same_kind = label.kind and not label.instrumental and not label.name.startswith("Post")
        names = [label.name.casefold(), *[f"any {label.kind}"] * bool(same_kind)]
        return [(name, number) for name in names for number in numbers]


def _join_detached_labels(stanzas: list[_Stanza]) -> list[_Stanza]:
    """Give a label the stanza after the blank line below it, unless it is a repeat or has no words."""
    labels = [stanza for stanza in stanzas if stanza.label]
    # Some writers label every stanza, and leave a blank line under every label.
    habit = (
        bool(stanzas and stanzas[0].label)
        and not any(stanza.rows for stanza in labels)
        and any(stanza.label and stanza.label.kind == "verse" for stanza in labels)
    )
    index = _Index()
    joined: list[_Stanza] = []
    for stanza in stanzas:
        above = joined[-1] if joined else None
        if above and above.label and not above.rows and not stanza.label:
            label, earlier = above.label, index.find(above.label)
            if label.wordless:
                takes = False
            elif label.repeat or (above.played and (earlier or label.instrumental)):
                takes = stanza.number == above.number + 1 and (not earlier or stanza.resembles(earlier))
            elif label.instrumental:
                takes = habit
            else:
                takes = not earlier or habit or label.kind == "verse" or stanza.resembles(earlier)
            if takes:
                joined.pop()
                stanza.label, stanza.times = label, stanza.times * above.times
        joined.append(stanza)
        if stanza.label and stanza.rows:
            index.add(stanza.label, stanza)
    return joined


def _sources(stanzas: list[_Stanza], notices: Notices) -> list[tuple[_Stanza, _Stanza]]:
    """Each stanza that is sung, with the stanza that has its words: itself, unless it is a bare label."""
    earlier, anywhere = _Index(), _Index()
    counts = Counter(stanza.wording for stanza in stanzas)
    unlabelled = [stanza for stanza in stanzas if not stanza.label]
    verses = [stanza for stanza in unlabelled if counts[stanza.wording] == 1]
    for number, stanza in enumerate(verses, 1):
        anywhere.add(Label("Verse", "verse", number), stanza)
    for stanza in reversed(unlabelled):
        if counts[stanza.wording] > 1:
            anywhere.add(Label("Chorus", "chorus"), stanza)
    for stanza in reversed(stanzas):
        if stanza.label and stanza.rows and not stanza.label.instrumental:
            anywhere.add(stanza.label, stanza)
    sources = []
    for stanza in stanzas:
        if stanza.rows:
            sources.append((stanza, stanza))
            if stanza.label:
                earlier.add(stanza.label, stanza)
        elif label := stanza.label:
            if source := earlier.find(label) or anywhere.find(label):
                sources.append((stanza, source))
            else:
                notices.add("Left out, for want of words", stanza.number, label.printed)
    return sources


def _names(sources: list[tuple[_Stanza, _Stanza]]) -> dict[_Stanza, _Name]:
    """The label and kind of each stanza with words."""
    counts = Counter(
        source.wording for stanza, source in sources if not (stanza.label and stanza.label.kind == "verse")
    )
    stanzas = [stanza for stanza, _ in sources if stanza.rows]
    stated: dict[_Stanza, _Name] = {
        stanza: (label.printed, label.kind or ("chorus" if counts[stanza.wording] > 1 else "verse"))
        for stanza in stanzas
        if (label := stanza.label) and label.name not in MARKS
    }
    by_wording = {stanza.wording: stated[stanza] for stanza in reversed(stanzas) if stanza in stated}
    taken = {label for label, _ in stated.values()}
    names: dict[_Stanza, _Name] = {}
    verses: set[tuple[str, ...]] = set()
    chorus = None
    choruses = int("Chorus" in taken)
    for stanza in stanzas:
        if known := stated.get(stanza) or by_wording.get(stanza.wording):
            name = known
        elif chorus and stanza.resembles(chorus):
            name = names[chorus]
        elif counts[stanza.wording] > 1:
            choruses += 1
            name = (f"Chorus {choruses}" if choruses > 1 else "Chorus", "chorus")
        else:
            name = _verse_name(len(verses) + 1, taken)
        names[stanza] = name
        by_wording.setdefault(stanza.wording, name)
        if name[1] == "chorus":
            chorus = stanza
        elif name[1] == "verse" and name[0][-1] != "b":
            verses.add(stanza.wording)
    return names


def _verse_name(number: int, taken: set[str]) -> _Name:
    """A stanza between the writer's verses 1 and 2 is Verse 1b, and one before verse 1 an introduction."""
    if f"Verse {number}" not in taken:
        return f"Verse {number}", "verse"
    return (f"Verse {number - 1}b", "verse") if number > 1 else ("Intro", "intro")
