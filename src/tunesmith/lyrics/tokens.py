"""Finding the things to sing in a line: English words, Chinese phrases, numbers and the writer's readings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tunesmith.errors import TunesmithError
from tunesmith.lyrics import chinese, english
from tunesmith.lyrics.characters import HAN_RUN, LATIN
from tunesmith.lyrics.language import Languages
from tunesmith.lyrics.limits import MAX_WORD_LETTERS
from tunesmith.lyrics.notices import quoted
from tunesmith.lyrics.punctuation import without_quotes
from tunesmith.words import LANGUAGE_NAMES

_WORD = re.compile(rf"'{{0,2}}[{LATIN}]++(?:(?:'-?|-'?)[{LATIN}]++)*+'{{0,2}}")
_INITIALS = re.compile(r"(?:[A-Z]\.)++[A-Z](?![A-Za-z'])\.?|(?:[A-Z]\.){2,}+|[ap]\.m\b\.?")
_ABBREVIATIONS = ("Mr", "Mrs", "Ms", "Dr", "St", "Mt", "Jr")
_SYMBOLS = re.escape("".join(english.SYMBOLS))
_START = re.compile(
    rf"[^\W_]|[^\w\s.,](?=[0-9])|'{{1,2}}(?=[{LATIN}])"
    rf"|([{_SYMBOLS}])(?<!\1\1)(?!\1)"  # & is a word, but &&& and ==== are ornaments.
)
_BRACKETED = re.compile(r" ?[(（]([^()（）]{1,120})[)）]")
_LIKE_ARPABET = re.compile(r"(?=.*[A-Z]{2}\d)[A-Z]{1,2}\d?(?: [A-Z]{1,2}\d?)*")
_LIKE_PINYIN = re.compile(r"[a-zü:]{1,7}\d(?: ?[a-zü:]{1,7}\d)*", re.IGNORECASE)
_MAX_DIGITS = 100
_NEARBY = 200


@dataclass(slots=True)
class Token:
    """An English word or a run of Chinese characters, spelt as it is sung.

    Attributes:
        gap: The spaces and punctuation before it.
        number: Whether its characters were typed as digits.
        arpabet: The writer's reading of a word.
        forced: The writer's readings of characters, by their index.
    """

    gap: str
    text: str
    chinese: bool = False
    number: bool = False
    arpabet: str = ""
    forced: dict[int, str] = field(default_factory=dict)


class Scanner:
    """Yields a line's tokens. Afterwards `tail` is what follows the last one."""

    def __init__(self, text: str, languages: Languages) -> None:
        self._text = text
        self._languages = languages
        self._end = 0
        self._quoting = False

    @property
    def tail(self) -> str:
        return self._text[self._end :]

    def __iter__(self) -> Iterator[Token]:
        position = 0
        while found := _START.search(self._text, position):
            start = found.start()
            yield from self._phrase(start) or self._number(start) or self._word(start) or self._symbol(start)
            position = max(self._end, start + 1)

    def _take(self, start: int, end: int) -> str:
        """Move past a token, and return the gap before it."""
        gap, self._end = self._text[self._end : start], end
        if "'" in gap:
            self._quoting = gap.endswith("'") and (len(gap) > 1 or start == 1)
        return gap

    def _phrase(self, start: int) -> list[Token]:
        if not (found := HAN_RUN.match(self._text, start)):
            return []
        token = Token(self._take(start, found.end()), found[0], chinese=True)
        if bracketed := _BRACKETED.match(self._text, self._end):
            language, typed = self._languages.characters, bracketed[1].strip()
            parts = re.sub(r"(?<=\d)(?=\S)", " ", typed).split()
            readings = [reading for part in parts if (reading := chinese.parse_reading(part, language))]
            if 0 < len(readings) == len(parts) <= len(token.text):
                token.forced = dict(enumerate(readings, len(token.text) - len(readings)))
                self._end = bracketed.end()
            elif _LIKE_PINYIN.fullmatch(typed):
                system = "pinyin, or use --language yue" if language == "zh" else "jyutping"
                reading = f"{LANGUAGE_NAMES[language]} reading of {token.text[-len(parts) :]}"
                raise TunesmithError(f"{quoted(typed)} is not a {reading}: write {system}")
        return [token]

    def _number(self, start: int) -> list[Token]:
        in_chinese = chinese.NUMBER.match(self._text, start) if self._among_chinese(start) else None
        if not (found := in_chinese or english.NUMBER.match(self._text, start)):
            return []
        if len(found[0]) > _MAX_DIGITS:
            raise TunesmithError(f"the number {quoted(found[0])} is too long to sing")
        gap = self._take(start, found.end())
        if not in_chinese:
            return _spoken(gap, english.say_number(found[0]))
        following = self._text[self._end : self._end + _NEARBY].lstrip()
        preceding = self._text[max(start - _NEARBY, 0) : start].rstrip()
        said = chinese.say_number(
            found[0], following, self._languages.characters, self._languages.traditional, preceding=preceding
        )
        return [Token(gap, said, chinese=True, number=True)]

    def _among_chinese(self, start: int) -> bool:
        """A number takes the language of the words on either side, Chinese first, or else the song's."""
        before = re.findall(r"[^\W\d_]", self._text[max(start - 20, 0) : start])[-1:]
        after = re.findall(r"[^\W\d_]", self._text[start : start + 20])[:1]
        if neighbours := "".join(before + after):
            return bool(HAN_RUN.search(neighbours))
        return self._languages.song != "en"

    def _word(self, start: int) -> list[Token]:
        if found := _INITIALS.match(self._text, start):
            word, end = found[0].replace(".", "").upper(), found.end()
            # Without its dots, L.A. would be sung as la.
            if [syllable.text for syllable in english.read_word(word)] != list(word):
                word = "-".join(word)
        elif found := _WORD.match(self._text, start):
            following = self._text[found.end() : found.end() + _NEARBY]
            first, last = without_quotes(found[0], following, quoting=self._quoting)
            word, start, end = found[0][first:last], start + first, start + last
            end += word in _ABBREVIATIONS and following.startswith(".")
        else:
            return []
        if len(word) > MAX_WORD_LETTERS:
            raise TunesmithError(f"the word {quoted(word)} is longer than {MAX_WORD_LETTERS:,} letters")
        token = Token(self._take(start, end), word)
        if bracketed := _BRACKETED.match(self._text, end):
            typed = bracketed[1].strip()
            if re.search(r"\d", typed) and english.is_arpabet(typed):
                token.arpabet, self._end = typed, bracketed.end()
            elif _LIKE_ARPABET.fullmatch(typed):
                raise TunesmithError(f"{quoted(typed)} is not ARPAbet: write a reading as in read(R EH1 D)")
        return [token]

    def _symbol(self, start: int) -> list[Token]:
        symbol = self._text[start]
        if symbol not in english.SYMBOLS:
            return []
        return _spoken(self._take(start, start + 1), english.SYMBOLS[symbol].split())


def _spoken(gap: str, words: list[str]) -> list[Token]:
    return [Token(" " if index else gap, word) for index, word in enumerate(words)]
