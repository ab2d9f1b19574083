"""Somebody else's melody, as it is written and as it is sung. Times are exact, in quarter notes."""

from fractions import Fraction

from tunesmith.chords import Chord
from tunesmith.frozen import Frozen
from tunesmith.theory import Key, Meter

Changes = tuple[tuple[Fraction, Chord | None], ...]
"""When each chord begins. None silences the one before it."""


class Lyric(Frozen, frozen=True):
    """What is printed under one note in one verse, with its punctuation but without its hyphens."""

    text: str
    ends_word: bool = True
    reading: str = ""
    ends_line: bool = False
    ends_stanza: bool = False


class WrittenNote(Frozen, frozen=True):
    """A note on the page.

    Attributes:
        offset: From the start of its bar.
        length: More than zero: grace notes are left out.
        pitch: MIDI pitch.
        verses: Its syllable in each verse that has one, by the verse's number from 1.
        tied: Whether a tie leads into it.
        starts_phrase: Whether a phrase mark opens on it.
    """

    offset: Fraction
    length: Fraction
    pitch: int
    verses: dict[int, Lyric] = {}  # noqa: RUF012 (msgspec copies an empty default)
    tied: bool = False
    starts_phrase: bool = False


class Signs(Frozen, frozen=True):
    """The repeat signs and jumps on one bar.

    Attributes:
        opens_repeat: A repeat starts with this bar.
        closes_repeat: A repeat ends with this bar.
        times: How often that repeat is played in all, where stated.
        endings: The passes on which this bar is played; empty outside a numbered ending.
        segno: A dal segno returns to this bar.
        coda: The coda starts with this bar.
        da_capo: Return to the first bar after this one.
        dal_segno: Return to the segno after this bar.
        to_coda: Having returned, leave for the coda after this bar.
        fine: Having returned, stop after this bar.
    """

    opens_repeat: bool = False
    closes_repeat: bool = False
    times: int | None = None
    endings: frozenset[int] = frozenset()
    segno: bool = False
    coda: bool = False
    da_capo: bool = False
    dal_segno: bool = False
    to_coda: bool = False
    fine: bool = False


class WrittenBar(Frozen, frozen=True):
    """A bar on the page, with the metre and key in force and the label, such as `Chorus`, over it.

    Its `length` is what it really holds, so a pickup is shorter than its metre.
    """

    length: Fraction
    notes: tuple[WrittenNote, ...] = ()
    meter: Meter | None = None
    key: Key | None = None
    label: str = ""
    signs: Signs = Signs()
    chords: Changes = ()


class Bar(Frozen, frozen=True):
    """A bar as it is played, timed from the start of the music."""

    start: Fraction
    length: Fraction
    meter: Meter | None = None
    key: Key | None = None
    label: str = ""

    @property
    def end(self) -> Fraction:
        return self.start + self.length


class ScoreNote(Frozen, frozen=True):
    """A note as it is sung, ties joined. One with no `lyric` is part of a melisma or has no words."""

    start: Fraction
    length: Fraction
    pitch: int
    lyric: Lyric | None = None
    starts_phrase: bool = False

    @property
    def end(self) -> Fraction:
        return self.start + self.length


class Score(Frozen, frozen=True):
    """A melody with its repeats played out.

    `tempo` is in quarter notes a minute, and `unsung` are printed syllables that no pass through the music reaches.
    """

    bars: tuple[Bar, ...]
    notes: tuple[ScoreNote, ...]
    tempo: float | None = None
    chords: Changes = ()
    title: str = ""
    unsung: tuple[str, ...] = ()


def quarters(meter: Meter) -> Fraction:
    """The length of a full bar."""
    return Fraction(4 * meter.count, meter.unit)
