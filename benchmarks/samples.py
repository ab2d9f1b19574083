"""Lyrics of any length for the benchmarks."""

import random
from pathlib import Path

import tunesmith

ROOT = Path(__file__).parents[1]
_WORDS = {
    "en": "benchmarks/lyrics/lines-en.txt",
    "zh": "benchmarks/lyrics/lines-zh.txt",
    "yue": "examples/mei-ban-che.txt",
}
_STANZAS = ("Verse", "Chorus", "Verse", "Bridge")


def lyric(language: str, syllables: int, seed: int = 0, *, chorus: bool = False) -> str:
    """Words in a random order. No line repeats, unless every other stanza is to be the same `chorus`."""
    rng, words, word = random.Random(f"{syllables} {seed}"), [], []
    for syllable in tunesmith.read_lyrics((ROOT / _WORDS[language]).read_text("utf-8"), language).syllables():
        word.append(syllable.text)
        if syllable.ends_word:
            words, word = [*words, word], []
    lines: list[list[list[str]]] = []
    text, count = [], 0
    while count < syllables:
        stanza, place = divmod(len(lines), 4)
        repeats = chorus and stanza % 2 and stanza > 1
        line = lines[4 + place] if repeats else []
        while not repeats and sum(map(len, line)) < min(8, syllables - count):
            line.append(rng.choice(words))
        lines.append(line)
        label = "" if place else f"\n[{_STANZAS[1 if repeats else stanza % 4]}]\n"
        text.append(label + (" " * (language == "en")).join(map("".join, line)))
        count += sum(map(len, line))
    return "\n".join(text)
