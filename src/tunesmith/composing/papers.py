"""What the papers' models cannot do."""

from tunesmith.errors import TunesmithError
from tunesmith.wishes import Wishes
from tunesmith.words import LANGUAGE_NAMES, Language, Lyrics


def check_wishes(lyrics: Lyrics, wishes: Wishes, language: Language) -> None:
    if lyrics.language != language:
        known, given = LANGUAGE_NAMES[language], LANGUAGE_NAMES[lyrics.language]
        raise TunesmithError(f"this model sings only {known}, and these lyrics are {given}: use the composer")
    if wishes.chords or any(line.chords for section in lyrics.sections for line in section.lines):
        raise TunesmithError("this model cannot fit a melody to chords: leave them out, or use the composer")
