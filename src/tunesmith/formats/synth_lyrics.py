"""Words as singing synthesizers take them: whole, on their first note, since each has its own dictionary."""

from collections.abc import Iterator

from tunesmith.formats.common import plain_text
from tunesmith.song import Note, Song
from tunesmith.words import word_spans

_NEXT_SYLLABLE, _WORDLESS = "+", "a"


def synth_lyrics(song: Song, held: str) -> Iterator[tuple[Note, str]]:
    """Every note with its lyric. `held` marks a melisma. Punctuation would spoil the look-up, and is left out."""
    every = list(song.syllables())
    for span in word_spans([sung.syllable for sung in every]):
        word = every[span.start : span.stop]
        for at, sung in enumerate(word):
            text = _NEXT_SYLLABLE if at else plain_text("".join(each.syllable.text for each in word))
            yield sung.notes[0], text or _WORDLESS
            yield from ((note, held) for note in sung.notes[1:])
