"""From one written line to its syllables."""

from itertools import islice

from msgspec.structs import replace

from tunesmith.lyrics import chinese, english
from tunesmith.lyrics.characters import check_script
from tunesmith.lyrics.language import Languages
from tunesmith.lyrics.limits import MAX_SYLLABLES, check_syllables
from tunesmith.lyrics.punctuation import read_gap
from tunesmith.lyrics.sheet import on_line
from tunesmith.lyrics.tokens import Scanner, Token
from tunesmith.words import Syllable


def read_line(text: str, number: int, languages: Languages) -> list[Syllable]:
    """The syllables of the words on line `number`, with their punctuation and breaths."""
    scanner = Scanner(text, languages)
    with on_line(number):
        check_script(text)
        tokens = list(islice(scanner, MAX_SYLLABLES + 1))
    check_syllables(sum(len(token.text) if token.chinese else 1 for token in tokens), number)
    syllables: list[Syllable] = []
    previous = None
    quoting = False
    for token in _join_phrases(tokens):
        with on_line(number):
            first, *rest = _read(token, previous, languages)
        gap = read_gap(token.gap, first=not previous, last=False, quoting=quoting)
        quoting ^= token.gap.count('"') % 2 == 1
        if previous:
            spaced = previous.chinese and token.chinese and " " in token.gap
            syllables[-1] = replace(syllables[-1], closing=gap.closing, breath=gap.breath or spaced)
        syllables += [replace(first, opening=gap.opening), *rest]
        check_syllables(len(syllables), number)
        previous = token
    if syllables:
        gap = read_gap(scanner.tail, first=False, last=True, quoting=quoting)
        syllables[-1] = replace(syllables[-1], closing=gap.closing, breath=gap.breath)
    return syllables


def _read(token: Token, previous: Token | None, languages: Languages) -> tuple[Syllable, ...]:
    if token.chinese:
        return chinese.read_phrase(token.text, languages.characters, token.forced)
    if token.arpabet:
        return english.with_reading(token.text, token.arpabet)
    return english.read_word(token.text, before=previous.text.lower() if previous else "")


def _join_phrases(tokens: list[Token]) -> list[Token]:
    """Join the Chinese that is read in one breath, since neighbours change each other's tones.

    The spaces around a number are no breaths, and nor are spaces between (nearly) all characters.
    """
    lengths = [len(token.text) for token in tokens if token.chinese and not token.number]
    spaced_out = 5 * lengths.count(1) >= 4 * len(lengths)
    joined: list[Token] = []
    after_number = False
    for token in tokens:
        touches = not token.gap or (token.gap == " " and (spaced_out or token.number != after_number))
        if joined and joined[-1].chinese and token.chinese and touches:
            phrase = joined[-1]
            phrase.forced |= {len(phrase.text) + index: reading for index, reading in token.forced.items()}
            phrase.text += token.text
        else:
            joined.append(token)
        after_number = token.number
    return joined
