"""Routes for reading lyrics and correcting readings."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from tunesmith.lyrics import corrections, read_lyrics
from tunesmith.lyrics.limits import MAX_BYTES
from tunesmith.studio.views import Reading, SyllableView, reading_view, syllables_view
from tunesmith.web import Strict
from tunesmith.words import Language

# A length makes pydantic check that the text is valid Unicode.
Text = Annotated[str, Field(max_length=MAX_BYTES)]

router = APIRouter(prefix="/api/lyrics", tags=["lyrics"])


class Words(Strict):
    """With no language, it is found from the words."""

    lyrics: Text
    language: Language | None = None


class Place(Words):
    """A line of the reading and a syllable of that line, both from 0."""

    line: int
    syllable: int


class Correction(Place):
    """ARPAbet for the syllable's whole word, or pinyin or jyutping for its character."""

    reading: str = Field(max_length=120)


@router.post("")
def read(words: Words) -> Reading:
    """The syllables, stresses and tones, as they will be sung."""
    return reading_view(words.lyrics, read_lyrics(words.lyrics, words.language))


@router.post("/choices")
def choices(place: Place) -> list[list[SyllableView]]:
    """Ways to read a syllable's word, the present one first."""
    word = corrections.word_at(read_lyrics(place.lyrics, place.language), place.line, place.syllable)
    return [syllables_view(choice) for choice in corrections.choices(word)]


@router.post("/correction")
def correct(wanted: Correction) -> Reading:
    """The lyrics with that reading written into their `text`."""
    text = corrections.correct(wanted.lyrics, wanted.language, wanted.line, wanted.syllable, wanted.reading)
    return reading_view(text, read_lyrics(text, wanted.language))
