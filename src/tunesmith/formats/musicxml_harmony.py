"""MusicXML's `harmony` element."""

from functools import lru_cache
from xml.etree.ElementTree import Element, SubElement

from tunesmith.chords import KINDS, SEMITONES, Chord
from tunesmith.theory import fifths_above_c, letter_and_alteration

_SUFFIXES = {kind: suffix for suffix, kind in KINDS.items()} | {"dominant-seventh": "7", "min": "m", "maj": ""}


def read_harmony(harmony: Element) -> Chord | None:
    """Its root, kind and bass. None for silence, a Roman numeral or a kind that has no common symbol."""
    root, suffix = _note(harmony, "root"), _SUFFIXES.get(harmony.findtext("kind", "major").strip())
    return None if root is None or suffix is None else Chord(root, suffix, _note(harmony, "bass"))


def _note(harmony: Element, part: str) -> int | None:
    letter = harmony.findtext(f"{part}/{part}-step", "").strip()
    alteration = round(float(harmony.findtext(f"{part}/{part}-alter") or 0))
    return fifths_above_c(letter, None) + 7 * alteration if letter else None


def harmony_element(chord: Chord, offset: int) -> Element:
    """The nearest kind that MusicXML names, with what differs as degrees. `offset` is from the next note's start."""
    kind = _nearest_kind(chord)
    harmony = Element("harmony")
    _add_note(harmony, "root", chord.root)
    SubElement(harmony, "kind", text=chord.suffix).text = KINDS[kind]
    if chord.bass is not None:
        _add_note(harmony, "bass", chord.bass)
    plain = Chord(0, kind).figures
    for figure in sorted(plain.keys() | chord.figures.keys()):
        has, wanted = plain.get(figure), chord.figures.get(figure)
        if has == wanted:
            continue
        change = "subtract" if wanted is None else "add" if has is None else "alter"
        alteration = 0 if wanted is None else wanted - (SEMITONES[figure] if has is None else has)
        degree = SubElement(harmony, "degree", {"print-object": "no"})
        for tag, value in (("value", figure), ("alter", alteration), ("type", change)):
            SubElement(degree, f"degree-{tag}").text = str(value)
    if offset:
        SubElement(harmony, "offset").text = str(offset)
    return harmony


@lru_cache(maxsize=256)
def _nearest_kind(chord: Chord) -> str:
    return min(KINDS, key=lambda suffix: (_differences(chord, Chord(0, suffix)), len(suffix)))


def _differences(chord: Chord, kind: Chord) -> int:
    """Taking a note from the kind is a longer way round than adding one. Readers disagree on an added seventh."""
    own, plain = chord.figures.items(), kind.figures.items()
    return len(own - plain) + 2 * len(plain - own) + 5 * (chord.figures.get(7) != kind.figures.get(7))


def _add_note(harmony: Element, part: str, fifths: int) -> None:
    letter, alteration = letter_and_alteration(fifths)
    element = SubElement(harmony, part)
    SubElement(element, f"{part}-step").text = letter
    if alteration:
        SubElement(element, f"{part}-alter").text = str(alteration)
