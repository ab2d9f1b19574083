"""Choosing among a character's readings, from a dictionary of words and our own rules.

A rules file has three kinds of line:

    落下 luo4 xia4           a word that the dictionary lacks or misreads
    长 zhang3 成_ _[大满]    a reading and its contexts: regular expressions, with _ for the character
    !着 zhe5 闭_眼           the same, but it overrules the dictionary and looks across words

A character's first matching line wins, and a line with no context always matches. The context of a
character in a longer word stops at that word's edges, which ^ and $ match.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from tunesmith.lyrics.chinese.segment import Word

_LONGEST_WORD = 8
_CONTEXT = 6


class Lexicon:
    """A language's dictionary under the corrections of its rules file."""

    def __init__(self, rules_file: str, dictionary: Callable[[str], list[str]]) -> None:
        self._dictionary = dictionary
        self.words: dict[str, list[str]] = {}
        self.rules: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for line in Path(__file__).with_name(rules_file).read_text(encoding="utf-8").splitlines():
            if not line or line.startswith("#"):
                continue
            head, *fields = line.split()
            if len(head.removeprefix("!")) == 1:
                self.rules[head].append((fields[0], "|".join(fields[1:])))
            else:
                self.words[head] = fields

    def lookup(self, text: str) -> list[str]:
        return self.words.get(text) or self._dictionary(text)

    def read(self, text: str, words: list[Word]) -> list[str]:
        """One reading for each character of a phrase, empty where none is known."""
        readings = [reading for word in words for reading in self._read_word(text, word)]
        return [self._by_rule(f"!{text[index]}", text, index) or reading for index, reading in enumerate(readings)]

    def _read_word(self, text: str, word: Word) -> list[str]:
        spelt = text[word.start : word.end]
        readings: list[str] = []
        while (start := len(readings)) < len(spelt):
            ends = range(min(len(spelt), start + _LONGEST_WORD), start + 1, -1)
            if listed := next(filter(None, (self.lookup(spelt[start:end]) for end in ends)), None):
                readings += listed
                continue
            character = spelt[start]
            context = (spelt, start) if len(spelt) > 1 else (text, word.start)
            readings.append(self._by_rule(character, *context) or "".join(self._dictionary(character)))
        return readings

    def _by_rule(self, head: str, text: str, index: int) -> str | None:
        if head not in self.rules:
            return None
        around = f"{text[max(index - _CONTEXT, 0) : index]}_{text[index + 1 : index + 1 + _CONTEXT]}"
        return next((reading for reading, contexts in self.rules[head] if re.search(contexts, around)), None)
