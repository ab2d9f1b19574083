"""From the text of a lyric to its sections, lines and syllables."""

from tunesmith.errors import TunesmithError
from tunesmith.lyrics.characters import tidy_lines
from tunesmith.lyrics.form import Part, song_form
from tunesmith.lyrics.language import Languages, find_languages
from tunesmith.lyrics.layout import arrange
from tunesmith.lyrics.limits import check_size, check_syllables
from tunesmith.lyrics.lines import singable_lines
from tunesmith.lyrics.notices import Notices
from tunesmith.lyrics.sheet import read_sheet
from tunesmith.lyrics.syllables import read_line
from tunesmith.lyrics.timing import in_sung_order
from tunesmith.words import Language, LyricLine, Lyrics, LyricSection, Syllable


def read_lyrics(text: str, language: Language | None = None) -> Lyrics:
    """Read a lyric as it was typed or pasted, with its repeats written out.

    Raises:
        TunesmithError: If it has no words, is too long, or holds something that cannot be sung.
    """
    check_size(len(text))
    if text.startswith(r"{\rtf"):
        raise TunesmithError("the lyrics are rich text (RTF): save them as plain text")
    notices = Notices()
    sheet = read_sheet(in_sung_order(tidy_lines(text, notices), notices), notices)
    title, rows = arrange(sheet, notices)
    parts = song_form(rows, notices)
    if not parts:
        only = ", only a title, labels, chords or credits" if rows or title or sheet.credits else ""
        raise TunesmithError(f"the lyrics have no words to sing{only}")
    languages = find_languages("\n".join(row.words for row in rows), language, notices)
    return Lyrics(languages.song, _sections(parts, languages), title, notices.messages())


def _sections(parts: list[Part], languages: Languages) -> tuple[LyricSection, ...]:
    read: dict[str, list[Syllable]] = {}
    sections = []
    count = 0
    for part in parts:
        lines: list[LyricLine] = []
        for row in part.rows:
            if row.words not in read:
                read[row.words] = read_line(row.words, row.number, languages)
            syllables = read[row.words]
            count += len(syllables) * row.times
            check_syllables(count, max(part.number, row.number))
            lines += singable_lines(syllables, row.chords, alone=len(part.rows) == 1) * row.times
        sections.append(LyricSection(part.label, part.kind, tuple(lines)))
    return tuple(sections)
