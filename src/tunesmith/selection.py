"""Naming lines of a song, by number or by section."""

from collections.abc import Iterable
from itertools import accumulate, pairwise

from tunesmith.errors import TunesmithError
from tunesmith.wishes import whole_number
from tunesmith.words import Lyrics


def select_lines(lyrics: Lyrics, line: int | Iterable[int] | None, section: str | None) -> set[int]:
    """The lines' indexes. Numbers count from 1 with repeats written out: through the song, or within the section."""
    spans = [range(*ends) for ends in pairwise(accumulate((len(s.lines) for s in lyrics.sections), initial=0))]
    numbers = [] if line is None else list(line) if isinstance(line, Iterable) and not isinstance(line, str) else [line]
    chosen = [range(spans[-1].stop)] if section is None else [spans[at] for at in _sections(lyrics, section)]
    if not numbers:
        return set() if section is None else {index for span in chosen for index in span}
    numbers = [whole_number("line", number, 1, max(map(len, chosen))) for number in numbers]
    return {span[number - 1] for span in chosen for number in numbers if number <= len(span)}


def _sections(lyrics: Lyrics, name: str) -> list[int]:
    """Those with that label or, failing that, of that kind."""
    labels = [section.label for section in lyrics.sections]
    for names in (labels, [section.kind for section in lyrics.sections]):
        if found := [at for at, each in enumerate(names) if _plain(each) == _plain(str(name))]:
            return found
    raise TunesmithError(
        f"the song has no section {str(name)[:40]!r}: it has {', '.join(list(dict.fromkeys(labels))[:20])}"
    )


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
