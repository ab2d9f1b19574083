"""Matching an imported song's words to a typed lyric, whose lines and syllables may be divided otherwise."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from msgspec.structs import replace

from tunesmith.song import Line, Section, Song, Sung
from tunesmith.words import LyricLine, Lyrics, Syllable, word_spans


def reline(song: Song, lyrics: Lyrics) -> tuple[Song, Lyrics]:
    """Where the song has a line's words, it gets that line, and the line gets the song's syllables."""
    sung = list(song.syllables())
    lines = list(lyrics.lines())
    old_words, old_edges = _words([each.syllable for each in sung])
    new_words = [_words(line.syllables)[0] for line in lines]
    typed = [word for line in new_words for word in line]
    matcher = SequenceMatcher(None, typed, [_spelt_out(word, typed) for word in old_words], autojunk=False)
    matches = {new + at: old + at for new, old, size in matcher.get_matching_blocks() for at in range(size)}
    cuts = set(accumulate((len(line.syllables) for line in song.lines()), initial=0))
    for at, (first, stop) in enumerate(pairwise(accumulate(map(len, new_words), initial=0))):
        found = [matches.get(word, -2) for word in range(first, stop)]
        if found[0] >= 0 and found == list(range(found[0], found[0] + len(found))):
            start, end = old_edges[found[0]], old_edges[found[-1] + 1]
            cuts = cuts.difference(range(start, end)) | {start, end}
            if end - start == len(lines[at].syllables):
                sung[start:end] = map(Sung, lines[at].syllables, [each.notes for each in sung[start:end]])
            lines[at] = LyricLine(tuple(each.syllable for each in sung[start:end]), lines[at].chords)
    relined = Section("", "verse", tuple(Line(tuple(sung[start:end])) for start, end in pairwise(sorted(cuts))))
    remaining = iter(lines)
    sections = tuple(replace(s, lines=tuple(next(remaining) for _ in s.lines)) for s in lyrics.sections)
    return replace(song, sections=(relined,)), replace(lyrics, sections=sections)


def _spelt_out(word: str, typed: Sequence[str]) -> str:
    """Scores write ev'ry and heav'n, where the typed lyric may have every and heaven."""
    if "'" not in word or word in typed:
        return word
    return next(filter(re.compile(word.replace("'", "[a-z]?")).fullmatch, typed), word)


def _words(syllables: Sequence[Syllable]) -> tuple[list[str], list[int]]:
    """Their letters, a Chinese character being a word, and the index of the syllable at each edge."""
    spans = word_spans(syllables)
    words = ("".join(syllables[at].text for at in span) for span in spans)
    return [re.sub(r"[^\w']", "", word.casefold().replace("’", "'")) for word in words], [
        0,
        *(span.stop for span in spans),
    ]
