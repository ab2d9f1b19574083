"""Chord symbols among the words: on a line of their own, or inline as in ChordPro."""

import re

from tunesmith.chords import SYMBOL

_TOKEN = re.compile(rf"[(\[]?({SYMBOL})[)\]]?[*,]?")
_FILLER = re.compile(r"[-–—/.:%]+|\(?N\.?C\.?\)?|\(?(?:[x×]\d+|\d+[x×])\)?")
_INLINE = re.compile(rf"\[({SYMBOL})\]|\[N\.?C\.?\]|(?<!\S)\((?!Am?\))({SYMBOL})\)(?=\w)")
_MAX_LINE_LENGTH = 1_000


def chord_line(text: str) -> tuple[str, ...]:
    """The chords of a line that holds nothing else. Any other line has none."""
    if len(text) > _MAX_LINE_LENGTH:
        return ()
    chords = []
    for token in text.replace("|", " ").replace("][", " ").split():
        if _FILLER.fullmatch(token):
            continue
        found = [_TOKEN.fullmatch(part) for part in re.split("-(?=[A-G])", token)]
        if not all(found):
            return ()
        chords += [chord[1] for chord in found if chord]
    return tuple(chords)


def shows_chords(text: str) -> bool:
    """Whether a line has chords that could not be `A`, `Am`, the start of the alphabet or a label `[B]`."""
    if re.fullmatch(r"\[[A-G]\d?\]", text):
        return False
    # They may follow a label: `Intro: G D` or `[Intro] G D`.
    chords = chord_line(text) or chord_line(re.split(r"[:：\]】)]", text, maxsplit=1)[-1])
    spelt = set(chords) <= {"A", "Am"} or "ABCDEFG".startswith("".join(chords))
    return not spelt or _INLINE.search(text) is not None


def take_inline_chords(text: str) -> tuple[str, tuple[str, ...]]:
    """`[G]Ama[C]zing` as its words and its chords."""
    chords = tuple(filter(None, map("".join, _INLINE.findall(text))))
    return _INLINE.sub("", text).strip(), chords
