"""Tiny scores in the formats of the notated sources, and short ways to write and compare them."""

import re
import zipfile
from fractions import Fraction

from tunesmith.formats.play_out import play_out
from tunesmith.formats.score import Lyric, WrittenBar, WrittenNote
from tunesmith.theory import Key, Meter


def spines(text):
    """Humdrum from columns parted by spaces; `+` parts a chord, and a row of one token fills every spine."""
    rows = [line.split() for line in text.strip().splitlines()]
    filled = (row * len(rows[0]) if len(row) == 1 else row for row in rows)
    return "".join("\t".join(row).replace("+", " ") + "\n" for row in filled)


BILLBOARD = spines("""
    **harm **kern    **silbe **kern   **silbe **timestamp
    *M4/4  *Nstimme  *       *Hstimme *       *
    *e:    *e:       *       *e:      *       *
    =1
    *>Letter>A
    *>Label>Intro
    1i     1b        ooh     2.r      .       0
    .      .         .       4B       The     .
    =2
    *>Label>Verse
    1i     1r        .       4e       ri-     2
    .      .         .       8f#q     _       .
    .      .         .       4g       -ver    .
    .      .         .       [2a      runs,   .
    =3
    1i     1r        .       4a]      _       4
    .      .         .       4g       _       .
    .      .         .       4e+4b    cra     .
    .      .         .       4e       zy      .
    *-
""")

ROLLING_STONE = spines("""
    **harm **kern **silbe **stress **timestamp
    =1
    *>Chorus
    *tb8   *tb8   *       *        *
    *M4/4  *M4/4  *       *        *
    *C:mix *C:mix *       *        *
    I      c      dont    1        0.0
    .      .      .       .        .
    .      d      resp-   0        .
    .      e      -ect    1        .
    .      g      every   1        .
    .      g      every   0        .
    .      .      road    1        .
    .      a      _       .        .
    =2
    *tb1   *tb1   *       *        *
    I      .      .       .        2.4
    =3
    I      cc     home    1        4.8
    *-
""")

CANTOPOP = spines("""
    **kern **text **IPA
    *k[f#] *      *
    *G:    *      *
    *M4/4  *      *
    *MM90  *      *
    {4D    床     cong4
    =1
    *>verse
    4D     前     cin4
    (8EL   明     ming4
    8GJ)P  .      .
    4A     月     jyut9
    4B}    光     gwong1
    =2
    4r     .      .
    {4D    疑     ji4
    4F#}   是     si6
    {4G}   M霜    .
    *-
""")

HYMN = """X: 1
T: A Sample
M: 3/4 % time signature
L: 1/4
V: S1V1 clef=treble
V: S2V1 clef=bass
K: F % key signature
[V: S1V1] [Q:1/4=90] C | F (A/G/) F | =B B2- |
w: 1.~The bless- \xe8d * sun is high,
w: 2.~A- no- ther * verse un- sung
[V: S2V1] F, | F,3 | G,3 |
w: Low voi- ces
[V: S1V1] B z !sintro!B | (3cde [F2f2] |]
w: * and shines * on me.
"""


def note(pitch, length=1, *verses, extra=""):
    """A MusicXML note such as `C4`, `Bb3` or `r`. A verse's text may end in `-`, or be None."""
    sound = "<rest/>"
    if pitch != "r":
        alter = pitch.count("#") - pitch.count("b")
        sound = f"<pitch><step>{pitch[0]}</step><alter>{alter}</alter><octave>{pitch[-1]}</octave></pitch>"
    lyrics = "".join(
        f'<lyric number="{number}"><syllabic>{"begin" if text.endswith("-") else "single"}</syllabic>'
        f"<text>{text.rstrip('-')}</text></lyric>"
        for number, text in enumerate(verses, 1)
        if text
    )
    return f"<note>{sound}<duration>{Fraction(length) * 12}</duration>{extra}{lyrics}</note>"


def part(*measures, name="P1"):
    opening = (
        "<attributes><divisions>12</divisions><key><fifths>-1</fifths><mode>major</mode></key>"
        "<time><beats>4</beats><beat-type>4</beat-type></time></attributes>"
    )
    bars = (f'<measure number="{n}">{opening * (n == 1)}{bar}</measure>' for n, bar in enumerate(measures, 1))
    return f'<part id="{name}">{"".join(bars)}</part>'


def musicxml(*parts):
    names = re.findall(r'<part id="(\w+)"', "".join(parts))
    listed = "".join(f'<score-part id="{name}"><part-name/></score-part>' for name in names)
    return f"<score-partwise><part-list>{listed}</part-list>{''.join(parts)}</score-partwise>"


LEAD_SHEET = musicxml(
    part(
        note("C4", 1, "1. The"),
        note("F4", 1, "morn-") + note("G4") + note("A4", 1, "ing’s") + note("Bb4", 1, "here!"),
        note("r", 2) + note("C5", 2),
    )
)


def write(path, text, encoding="utf-8"):
    """Write a file and its folders. An `.mxl` is zipped, with an unescaped table of contents."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".mxl":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("META-INF/container.xml", "<container><rootfile full-path='It's.xml'/>")
            archive.writestr("It's.xml", text)
    else:
        path.write_text(text, encoding=encoding)
    return path


def score(text, tempo=None):
    """A score from bars like `3/4 >Verse word:2 _:1/2 r:1/2 | ...`, in which `_` has no words."""
    bars, meter, pitch = [], None, 60
    for bar in text.split("|"):
        notes, now, label = [], Fraction(0), ""
        for token in bar.split():
            if token[0].isdigit():
                meter = Meter.parse(token)
            elif token[0] == ">":
                label = token[1:]
            else:
                word, _, length = token.partition(":")
                pitch = 122 - pitch
                if word != "r":
                    verses = {} if word == "_" else {1: Lyric(word.rstrip("-"), not word.endswith("-"))}
                    notes.append(WrittenNote(now, Fraction(length or 1), pitch, verses))
                now += Fraction(length or 1)
        bars.append(WrittenBar(now, tuple(notes), meter, Key(0, "major"), label))
    return play_out(bars, tempo)


def sung(record):
    """A record's words, with `-` inside a word, `_` for a held note and `,` for a breath."""
    return " ".join((e.text or "_") + "-" * (not e.ends_word) + "," * e.breath for e in record.events)


def timed(record):
    return [(event.pitch, event.start, event.length) for event in record.events]


def music21_notes(stream):
    """What music21 hears, as `timed` gives it: each chord's top note, ties joined, grace notes dropped."""
    notes = (each for each in stream.stripTies().flatten().notes if each.quarterLength)
    return [(max(p.midi for p in n.pitches), round(12 * n.offset), round(12 * n.quarterLength)) for n in notes]
