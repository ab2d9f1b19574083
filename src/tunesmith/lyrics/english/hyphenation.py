"""Where a printed word is divided, given its sounds."""

import re
from bisect import bisect_left
from itertools import pairwise

from tunesmith.lyrics.english.dictionary import look_up
from tunesmith.lyrics.english.letters import VOWEL_LETTERS, align, squeezed
from tunesmith.lyrics.english.phones import Phones, bare, nuclei, onset_start, word_set

_SHORT_VOWELS = word_set("AA AE AH EH IH UH")
_PREFIXES = word_set("be de re pre dis mis un non with")
_OPEN_PREFIXES = word_set("a be de re pre")
_SECOND_HALF = re.compile(r"(?:one|thing|body|self|other)(?:'?s)?$|ever|e'er")
_FIRST_HALVES = word_set("an any some every ev'ry my her him it your for how what when wher which who whoso")
_PARTICLES = word_set("in on of out up")
_CONSONANT_ENDING = re.compile(r"(?:ly|ness|less|ful|ment|ship|hood|ward)(?:s|ly|ness)?$")
_VOWEL_ENDING = re.compile(r"(?:(ing|in'|ed|es|eth)|(in|er|est|en|ish|able)|y)(?:'?s|ly)?$")
_ELISION = re.compile("'(?!er)|(?<!')e(?=r)")  # ev-'ry, ev-ery
_NEVER_BEGINS = ("ck", "x", "ng", "gh", "tch", "dg")


def _spells(part: str, phones: Phones) -> bool:
    """Whether the letters are a word of their own with these sounds, however reduced its vowels are."""

    def outline(reading: Phones) -> list[str]:
        return ["" if phone[-1] == "0" else bare(phone) for phone in reading]

    wanted = outline(phones)
    return any(
        len(reading) == len(wanted)
        and all(a == b or not (a and b) for a, b in zip(outline(reading), wanted, strict=True))
        for reading in look_up(part)
    )


def _takes_ending(head: str, sounds: Phones, ending: re.Match[str]) -> bool:
    """Whether the letters before a vowel ending are its stem: sing-ing and eight-y, not run-ning or ba-by."""
    if head[-1] == head[-2] and head[-1] not in "eolsfz":
        return head == "add"
    if not (ending[1] or ending[2]):
        is_stem = len(head) > 3 and not re.search("[rnp]t$|ll$", head)
        return is_stem and _spells(head, sounds) and _inflects(head)
    return (_spells(head, sounds) or _spells(head + "e", sounds)) and bool(ending[1] or _inflects(head))


def _inflects(stem: str) -> bool:
    """Whether a stem takes endings, which tells it from the dictionary's many names."""
    return any(look_up(stem + ending) for ending in ("ing", "ness", "een"))


def _is_compound(head: str, before: Phones, tail: str, after: Phones) -> bool:
    if _SECOND_HALF.match(tail):
        return head in _FIRST_HALVES
    if tail in _PARTICLES:
        return _is_stressed(after) and (head == "up" or len(head) > 3) and _spells(head, before)
    if head in _PREFIXES:
        return len(tail) > 3 and _spells(tail, after)
    if min(len(head), len(tail)) < 3 or (tail[0] in VOWEL_LETTERS and len(head) < 4):
        return False
    return _is_stressed(before) and _is_stressed(after) and _spells(head, before) and _spells(tail, after)


def _is_stressed(phones: Phones) -> bool:
    return any(phone[-1] in "12" for phone in phones)


class _Word:
    """A plain word with its sounds laid against its letters."""

    def __init__(self, letters: str, phones: Phones) -> None:
        self.letters, self.phones = letters, phones
        self.spans = align(letters, phones)

    def cut(self, vowel: int, following: int) -> int:
        """The letter that begins the syllable of the `following` vowel."""
        first, last = self.spans[vowel][1], self.spans[following][0]
        joint = self._joint(vowel, following)
        if joint is not None:
            return joint
        if last == self.spans[following][1]:  # an unwritten vowel: rhy-thm, lit-tle, tick-le
            return self._before_syllabic_consonant(following) if following > vowel + 1 else first
        if elision := _ELISION.search(self.letters, first, last):
            return elision.start()
        if following == vowel + 1:
            return last - 1 if self._hands_over(vowel) else last
        return self._among_consonants(vowel, following)

    def _before_syllabic_consonant(self, vowel: int) -> int:
        start, end = self.spans[vowel - 1]
        spelling = self.letters[start:end]
        if spelling in _NEVER_BEGINS or self.letters.startswith(("n'", "nt"), end):
            return end
        return end - 1 if spelling == "st" or len(set(spelling)) == 1 else start

    def _joint(self, vowel: int, following: int) -> int | None:
        """A place between the two vowels where a prefix, an ending or half of a compound is joined on."""
        start, end = self.spans[following]
        # An e that seems to begin the next vowel may end a stem: see-ing, where-in.
        last = start + (end - start > 1 and self.letters[start] == "e")
        for place in range(self.spans[vowel][0] + 1, last + 1):
            head, tail = self.letters[:place], self.letters[place:]
            sound = min(sum(start < place for start, _ in self.spans), following)
            before, after = self.phones[:sound], self.phones[sound:]
            if (ending := _VOWEL_ENDING.match(tail)) and not self.phones[following].endswith("1"):
                is_joint = len(head) > 1 and _takes_ending(head, before, ending)
            elif tail == "'s":
                is_joint = True
            elif _CONSONANT_ENDING.match(tail):
                is_joint = len(head) > 2 and (head[-1] not in "bp" or _spells(head, before))
            else:
                is_joint = _is_compound(head, before, tail, after)
            if is_joint:
                return place
        return None

    def _hands_over(self, vowel: int) -> bool:
        """Whether a vowel's last letter opens the next syllable: a-round and be-yond, but ev-er-y."""
        start, end = self.spans[vowel]
        spelling = self.letters[start:end]
        if self.phones[vowel] == "ER0" and len(spelling) > 1 and spelling.endswith("r"):
            return spelling != "er" or self.phones[vowel + 1].endswith("1")
        return spelling.endswith("rr") or self.letters.startswith("eyo", end - 2)

    def _among_consonants(self, vowel: int, following: int) -> int:
        has_glide = following > vowel + 2 and self.spans[following - 1] == self.spans[following]
        sound = onset_start(self.phones, following - has_glide)  # the u of en-dure spells a y as well
        start, end = self.spans[sound]
        if self._is_doubled(sound):
            return start + 1
        if self.letters[start:end] in _NEVER_BEGINS:
            return end
        if sound == vowel + 1 and self._keeps_consonant(vowel, following):
            return max(end, self.spans[sound + 1][0])
        return start

    def _keeps_consonant(self, vowel: int, following: int) -> bool:
        """Whether the first consonant closes the syllable: nev-er and sus-tain, but spe-cial and fa-ther."""
        sound, consonant = self.phones[vowel : vowel + 2]
        start, end = self.spans[vowel]
        if consonant == "S" and following > vowel + 2:
            return self.letters[:end] not in _OPEN_PREFIXES or sound.endswith("1")
        if bare(sound) not in _SHORT_VOWELS or sound.endswith("0") or self.phones[following].endswith("1"):
            return False
        if consonant == "R":
            return end - start == 1  # ver-y, but fae-ries
        is_broad = sound.startswith("AA") and self.letters[start:end] == "a"
        is_softened = consonant in ("SH", "ZH") and self.letters.startswith(("ci", "ti", "si"), end)
        return not (is_broad or is_softened)

    def _is_doubled(self, sound: int) -> bool:
        start, end = self.spans[sound]
        spelling = self.letters[start:end]
        return len(spelling) > 1 and (spelling[0] in (spelling[1], "x") or spelling in ("mb", "st", "cq"))


def cuts(letters: str, phones: Phones) -> list[int]:
    """Where each syllable but the first begins in a plain word that has a letter to spare for each.

    No syllable is left with nothing but apostrophes.
    """
    vowels = nuclei(phones)
    if len(vowels) == 1:
        return []
    # A stretched letter is aligned as three at most, however long it runs.
    kept = [place for place, letter in enumerate(letters) if letters[max(place - 3, 0) : place] != letter * 3]
    word = _Word(squeezed(letters), phones)
    kept.append(len(letters))
    places = [place for place, letter in enumerate(letters) if letter != "'"]
    found, used = [], 0
    for number, (vowel, following) in enumerate(pairwise(vowels), 1):
        earliest, latest = places[used] + 1, places[number - len(vowels)]
        found.append(min(max(kept[word.cut(vowel, following)], earliest), latest))
        used = bisect_left(places, found[-1])
    return found
