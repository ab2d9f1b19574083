"""From the page to the performance: repeats taken, ties joined, and the right verse sung on each pass."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from tunesmith.chords import Chord
from tunesmith.errors import TunesmithError
from tunesmith.formats.score import Bar, Lyric, Score, ScoreNote, WrittenBar, WrittenNote

MAX_BARS = 20_000
MAX_NOTES = 100_000

_MOST_VERSES, _SHORTEST_VERSE = 30, 8
_LONGEST_GAP_IN_A_VERSE = 3
"""A verse may skip this many of another's syllables. Where it skips more, the verses share those words."""


class _Played(NamedTuple):
    start: Fraction
    note: WrittenNote
    verse: int


def play_out(written: Sequence[WrittenBar], tempo: float | None = None, *, every_verse: bool = False) -> Score:
    """Perform the bars as their signs direct.

    Verses that no sign returns for are left unsung or, with `every_verse`, sung by going through it all again.
    """
    bars: list[Bar] = []
    played: list[_Played] = []
    chords: list[tuple[Fraction, Chord | None]] = []
    visits: Counter[int] = Counter()
    returns: list[int] = []
    now, verse = Fraction(0), 1
    written = _renumbered(written) if every_verse else written
    for steps, (index, taken) in enumerate(_routes(written, visits) if every_verse else _route(written)):
        if steps >= MAX_BARS or len(played) + len(chords) > MAX_NOTES:
            raise TunesmithError(f"with its repeats the score is over {MAX_BARS} bars or {MAX_NOTES} notes")
        if not taken:
            continue
        bar = written[index]
        visits[index] += 1
        if not bar.signs.endings:
            verse = visits[index]
        if every_verse and not index and played:
            returns.append(len(played))
        bars.append(Bar(now, bar.length, bar.meter, bar.key, bar.label))
        played += (_Played(now + note.offset, note, verse) for note in bar.notes)
        chords += ((now + offset, chord) for offset, chord in bar.chords)
        now += bar.length
    lyrics = _lyrics(played)
    sung = set(map(id, lyrics))
    printed = (lyric for bar in written for note in bar.notes for lyric in note.verses.values())
    unsung = tuple(lyric.text for lyric in printed if id(lyric) not in sung)
    worded = [index for index, lyric in enumerate(lyrics) if lyric]
    for last in {worded[bisect_left(worded, index) - 1] for index in returns if worded}:
        lyrics[last] = replace(lyrics[last] or Lyric(""), ends_stanza=True)
    return Score(tuple(bars), _join_ties(played, lyrics), tempo, tuple(chords), unsung=unsung)


def _routes(bars: Sequence[WrittenBar], visits: Counter[int]) -> Iterator[tuple[int, bool]]:
    """The route, until each verse has had its visit. A few syllables in a second row are an aside and not a verse."""
    for _ in range(_MOST_VERSES):
        yield from _route(bars)
        waiting = Counter(
            verse
            for index, bar in enumerate(bars)
            for note in bar.notes
            for verse in note.verses
            if verse > visits[index] > 0 and verse > min(note.verses)
        )
        if max(waiting.values(), default=0) < _SHORTEST_VERSE:
            return


def _renumbered(bars: Sequence[WrittenBar]) -> list[WrittenBar]:
    """Some programs number their rows of words 1, 3, 5."""
    rows = sorted({verse for bar in bars for note in bar.notes for verse in note.verses})
    verses = {row: verse for verse, row in enumerate(rows, 1)}
    return [
        replace(bar, notes=tuple(replace(n, verses={verses[row]: w for row, w in n.verses.items()}) for n in bar.notes))
        for bar in bars
    ]


def _route(bars: Sequence[WrittenBar]) -> Iterator[tuple[int, bool]]:
    """Each bar that the eye meets, in order, and whether it is played or is another pass's ending."""
    passages = _passages(bars)
    segno = next((i for i, bar in enumerate(bars) if bar.signs.segno), 0)
    coda = max((i for i, bar in enumerate(bars) if bar.signs.coda), default=0)
    index, turn, returned = 0, 1, False
    while index < len(bars):
        signs = bars[index].signs
        passage = passages[index]
        # After a D.C. or D.S. no repeat is taken, so the last ending is the one played.
        taken = passage.plays(index, signs.endings, passage.times if returned else turn)
        yield index, taken
        if taken and returned and signs.fine:
            return
        if taken and returned and signs.to_coda and coda > index:
            index, turn, returned = coda, 1, False
        elif taken and signs.closes_repeat and not returned and turn < passage.times:
            index, turn = passage.first, turn + 1
        elif taken and (signs.da_capo or signs.dal_segno) and not returned:
            index, turn, returned = (segno if signs.dal_segno else 0), 1, True
        else:
            index += 1
            if index < len(bars) and passages[index] is not passage:
                turn = 1


class _Passage:
    """The bars of one repeat with its endings, whose numbers exporters often get wrong."""

    def __init__(self, bars: Sequence[WrittenBar], first: int) -> None:
        signs = [bar.signs for bar in bars]
        closings = [index for index, each in enumerate(signs) if each.closes_repeat]
        numbers = [number for each in signs for number in each.endings]
        verses = [verse for bar in bars for note in bar.notes for verse in note.verses]
        self.first = first
        self.times = 1
        if closings:
            self.times = max(2, *numbers) if numbers else signs[closings[0]].times or max([2, *verses])
            returning = signs[: closings[-1] + 1]
        else:
            returning = signs[: next(i for i, each in enumerate(signs) if each.endings == signs[-1].endings)]
        self._way_out = first + len(returning)
        self._has_last_ending = len(returning) < len(signs)
        self._claimed = {number for each in returning for number in each.endings}
        self._default = returning[-1].endings if returning else frozenset()

    def plays(self, index: int, endings: frozenset[int], turn: int) -> bool:
        """The last ending has the last pass, and the one before it any pass that no ending names."""
        if not endings or index >= self._way_out:
            return True
        if turn == self.times and self._has_last_ending:
            return False
        return turn in endings or (turn not in self._claimed and endings == self._default)


def _passages(bars: Sequence[WrittenBar]) -> list[_Passage]:
    """The passage that each bar belongs to."""
    starts = [0]
    for index in range(1, len(bars)):
        before, signs = bars[index - 1].signs, bars[index].signs
        if signs.opens_repeat or ((before.closes_repeat or before.endings) and not signs.endings):
            starts.append(index)
    passages = []
    for first, end in pairwise([*starts, len(bars)] if bars else []):
        passages += [_Passage(bars[first:end], first)] * (end - first)
    return passages


def _lyrics(played: Sequence[_Played]) -> list[Lyric | None]:
    """Each note's syllable: its own verse's, or else the words that are printed once for all verses."""
    lyrics = [note.verses.get(verse) for _, note, verse in played]
    worded = (index for index, each in enumerate(played) if each.note.verses)
    for _, one_pass in groupby(worded, key=lambda index: played[index].verse):
        runs = [list(run) for _, run in groupby(one_pass, key=lambda index: lyrics[index] is None)]
        for run in runs:
            at_an_edge = run is runs[0] or run is runs[-1]
            if lyrics[run[0]] is None and (at_an_edge or len(run) > _LONGEST_GAP_IN_A_VERSE):
                for index in run:
                    verses = played[index].note.verses
                    lyrics[index] = verses[min(verses)]
    return lyrics


def _join_ties(played: Sequence[_Played], lyrics: Sequence[Lyric | None]) -> tuple[ScoreNote, ...]:
    """A tie yields to a syllable: one verse may sing two syllables where another holds one."""
    notes: list[ScoreNote] = []
    for (start, note, _), lyric in zip(played, lyrics, strict=True):
        if note.tied and not lyric and notes and (notes[-1].pitch, notes[-1].end) == (note.pitch, start):
            notes[-1] = replace(notes[-1], length=notes[-1].length + note.length)
        else:
            notes.append(ScoreNote(start, note.length, note.pitch, lyric, note.starts_phrase))
    return tuple(notes)
