"""Readings for a word that someone has already divided among notes."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from tunesmith.lyrics.english.derivation import without_vowel
from tunesmith.lyrics.english.letters import align, plain
from tunesmith.lyrics.english.phones import Phones, bare, count, nuclei, syllabify
from tunesmith.lyrics.english.pronunciation import readings_of, with_sounded_ed


def _shortened(phones: Phones, size: int) -> Phones:
    """Drop the weakest vowels, those inside the word first, as singers do in ev'ry and heav'n."""
    while len(vowels := nuclei(phones)) > size:
        weakest = min(vowels, key=lambda at: ("021".index(phones[at][-1]), at in (vowels[0], vowels[-1]), -at))
        phones = without_vowel(phones, weakest)
    return phones


def _held(syllable: Phones, notes: int) -> list[Phones]:
    """One syllable over several notes: the stress falls on the first, and the last closes it."""
    after = nuclei(syllable)[0] + 1
    parts = [syllable[:after], *[(bare(syllable[after - 1]) + "0",)] * (notes - 1)]
    return [*parts[:-1], parts[-1] + syllable[after:]]


def _spread(pieces: list[str], phones: Phones) -> list[Phones]:
    """Start each syllable on the piece that holds its vowel, and hold it over the pieces left over."""
    spans, vowels = align("".join(pieces), phones), nuclei(phones)
    ends = list(accumulate(map(len, pieces)))
    starts = [0]
    for number, vowel in enumerate(vowels[1:], 1):
        holder = bisect_right(ends, spans[vowel][0])
        starts.append(min(max(holder, starts[-1] + 1), len(pieces) - len(vowels) + number))
    notes = [end - start for start, end in zip(starts, [*starts[1:], len(pieces)], strict=True)]
    return [part for each, size in zip(syllabify(phones), notes, strict=True) for part in _held(each, size)]


@lru_cache(maxsize=1 << 17)
def _read(pieces: tuple[str, ...]) -> tuple[str, ...]:
    pieces = tuple("".join(c for c in piece if c.isalpha() or c == "'") for piece in pieces)
    readings = readings_of("".join(pieces))
    if len(pieces) > 1 and pieces[-1].lower().endswith("ed"):
        readings += (with_sounded_ed(readings[0]),)
    phones = _shortened(min(readings, key=lambda each: abs(count(each) - len(pieces))), len(pieces))
    is_short = count(phones) < len(pieces)
    return tuple(map(" ".join, _spread(list(map(plain, pieces)), phones) if is_short else syllabify(phones)))


def read_sung(pieces: Sequence[str]) -> tuple[str, ...]:
    """One reading for each piece of a word, however badly it was divided (`Te`, `ll`; `bef`, `ore`)."""
    return _read(tuple(pieces)) if pieces else ()
