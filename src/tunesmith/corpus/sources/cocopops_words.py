"""Mend CoCoPops' words, so that each is spelt in full and divided once among its notes."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from msgspec.structs import replace

from tunesmith.corpus.record import Event, Record, spelling, words_of
from tunesmith.lyrics.english import is_known, read_word
from tunesmith.lyrics.english.dictionary import look_up
from tunesmith.lyrics.english.phones import count

# Only those that spell no other common word: `well`, `were` and `its` stay as they are.
_CONTRACTION = re.compile(
    r"(?:(?:do|does|did|ca|wo|ai|is|are|was|were|has|have|had|could|would|should)n(?=t$)"
    r"|(?:i|you|we|they|could|would|should)(?=ve$)|(?:you|they)(?=re$)|(?:i|you|they|it|that)(?=ll$)"
    r"|(?:i|you|he|they|what)(?=d$)|(?:he|she|that|there|here|what|who|where)(?=s$)|i(?=m$))"
)


def with_words_rejoined(record: Record) -> Record:
    """Some Billboard songs lack hyphens: join two neighbours that make a word where one alone is none."""
    words: list[list[Event]] = []
    for word in words_of(record.events):
        if words and _are_one_word(words[-1], word):
            words[-1][-1] = replace(words[-1][-1], ends_word=False)
            words[-1] += word
        else:
            words.append(word)
    return _with_syllables(record, (event for word in words for event in word))


def _are_one_word(head: list[Event], tail: list[Event]) -> bool:
    first, second = spelling(head), spelling(tail)
    if head[-1].breath or not any(count(phones) == len(head + tail) for phones in look_up(first + second)):
        return second == "in'" and is_known(first + "ing")
    return not (look_up(first) and look_up(second))


def with_words_respelt(record: Record) -> Record:
    """Rolling Stone's words lack apostrophes and are cut anywhere, with pieces repeated to fill the notes."""
    return _with_syllables(record, (event for word in _unrepeated(record) for event in _divided(*word)))


def _unrepeated(record: Record) -> Iterator[tuple[str, list[Event]]]:
    """Each word's letters and syllables, reading `ever ever` and `apo-log-ies-apo` as one word each."""
    for letters, group in groupby(words_of(record.events), key=lambda word: "".join(e.text for e in word)):
        words = list(group)
        fewest = min(map(count, look_up(letters.lower())), default=1)
        if fewest > 1 and len(words) > 1 and all(len(word) == 1 for word in words):
            size = fewest if len(words) % fewest == 0 else len(words)
            words = [[event for (event,) in words[i : i + size]] for i in range(0, len(words), size)]
        for word in words:
            pieces = [event.text for event in word]
            shorter = (pieces[:-n] for n in range(1, len(pieces)) if pieces[-n:] == pieces[:n])
            whole = (each for each in shorter if len(word) in map(count, look_up("".join(each).lower())))
            yield letters if pieces[0] == letters else "".join(next(whole, pieces)), word


def _divided(letters: str, word: Sequence[Event]) -> Iterator[Event]:
    if contraction := _CONTRACTION.match(letters.lower()):
        letters = f"{letters[: contraction.end()]}'{letters[contraction.end() :]}"
    pieces = [letters] if len(word) == 1 else [syllable.text for syllable in read_word(letters)]
    if len(pieces) != len(word):
        cuts = [len(letters) * index // len(word) for index in range(len(word) + 1)]
        pieces = [letters[start:end] for start, end in pairwise(cuts)]
    for event, piece in zip(word, pieces, strict=True):
        yield replace(event, text=piece, ends_word=event is word[-1])


def _with_syllables(record: Record, syllables: Iterator[Event]) -> Record:
    by_start = {event.start: event for event in syllables}
    return record.with_events(by_start.get(event.start, event) for event in record.events)
