"""Where a printed word is divided, given its sounds."""

import re

from tunesmith.lyrics.english.dictionary import look_up
from tunesmith.lyrics.english.letters import VOWEL_LETTERS, align
from tunesmith.lyrics.english.phones import Phones, bare, nuclei, onset_start, word_set

_SHORT_VOWELS = word_set("AA AE AH EH IH UH")
_PREFIXES = word_set("be de re pre dis mis un non with")
_CONSONANT_ENDING = re.compile(r"(?:ly|ness|less|ful|ment|some|ship|hood)(?:s|ly|ness)?$")
_VOWEL_ENDING = re.compile(r"(?:ings?|ingly|in'?|e[dsn]|ers?|est|eth|y|ish|able)(?:'s)?$")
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


class _Word:
    """A plain word with its sounds laid against its letters."""

    def __init__(self, letters: str, phones: Phones) -> None:
        self.letters, self.phones = letters, phones
        self.spans = align(letters, phones)

    def cut(self, vowel: int, following: int) -> int:
        """The letter that begins the syllable of the `following` vowel."""
        first, last = self.spans[vowel][1], self.spans[following][0]
        if last == self.spans[following][1]:  # an unwritten vowel: rhy-thm, lit-tle, tick-le
            return self._before_syllabic_consonant(following) if following > vowel + 1 else first
        joint = self._joint(vowel, following)
        if joint is not None:
            return joint
        if "'" in self.letters[first:last]:
            return self.letters.index("'", first)
        if following == vowel + 1:
            return last - 1 if self._hands_over_r(vowel) else last
        return self._among_consonants(vowel, following)

    def _before_syllabic_consonant(self, vowel: int) -> int:
        start, end = self.spans[vowel - 1]
        spelling = self.letters[start:end]
        if spelling in _NEVER_BEGINS or self.letters.startswith("n'", end):
            return end
        return end - 1 if spelling == "st" or len(set(spelling)) == 1 else start

    def _joint(self, vowel: int, following: int) -> int | None:
        """A place between the two vowels where a prefix, an ending or half of a compound is joined on."""
        for sound in range(following, vowel, -1):
            place = self.spans[sound][0]
            head, tail = self.letters[:place], self.letters[place:]
            before, after = self.phones[:sound], self.phones[sound:]
            if place < self.spans[sound - 1][1]:
                continue
            if _VOWEL_ENDING.match(tail):
                if len(head) > 2 and (_spells(head, before) or _spells(head + "e", before)):
                    return place
            elif _CONSONANT_ENDING.match(tail):
                if len(head) > 2:
                    return place
            elif (
                len(tail) > 2
                and (head in _PREFIXES or (len(head) > 2 and _spells(head, before)))
                and _spells(tail, after)
                and (tail in ("one", "thing") or any(phone[-1] in "12" for phone in after))
            ):
                return place
        return None

    def _hands_over_r(self, vowel: int) -> bool:
        """Whether the r of a weak vowel opens the next syllable: a-round and mem-o-ry, but ev-er-y."""
        start, end = self.spans[vowel]
        spelling = self.letters[start:end]
        if self.phones[vowel] == "ER0" and len(spelling) > 1 and spelling.endswith("r"):
            return spelling != "er" or self.phones[vowel + 1].endswith("1")
        return spelling.endswith("rr")

    def _among_consonants(self, vowel: int, following: int) -> int:
        sound = onset_start(self.phones, following)
        is_short = bare(self.phones[vowel]) in _SHORT_VOWELS and not self.phones[vowel].endswith("0")
        start, end = self.spans[sound]
        if sound == vowel + 1 < following and is_short and self._keeps_consonant(vowel, following):
            if not self._is_doubled(sound):
                return max(end, self.spans[sound + 1][0])
        elif self.letters[start:end] in _NEVER_BEGINS:
            return end
        return start + 1 if self._is_doubled(sound) else start

    def _keeps_consonant(self, vowel: int, following: int) -> bool:
        """Whether a short, stressed vowel is closed: nev-er and sis-ter, but spe-cial and fa-ther."""
        start, end = self.spans[vowel + 1]
        is_broad = self.phones[vowel].startswith("AA") and self.letters[start - 1] == "a"
        is_softened = end > start and self.letters[end - 1] in VOWEL_LETTERS
        is_before_r = self.phones[vowel + 1] == "R"
        return not (is_softened or (is_broad and not is_before_r) or self.phones[following].endswith("1"))

    def _is_doubled(self, sound: int) -> bool:
        start, end = self.spans[sound]
        spelling = self.letters[start:end]
        return len(spelling) > 1 and (spelling[0] == spelling[1] or spelling in ("mb", "st", "cq"))


def cuts(letters: str, phones: Phones) -> list[int]:
    """Where each syllable but the first begins in a plain word that has a letter to spare for each.

    No syllable is left with nothing but apostrophes.
    """
    vowels = nuclei(phones)
    if len(vowels) == 1:
        return []
    word = _Word(letters, phones)
    places = [place for place, letter in enumerate(letters) if letter != "'"]
    found, used = [], 0
    for number in range(1, len(vowels)):
        earliest, latest = places[used] + 1, places[number - len(vowels)]
        found.append(min(max(word.cut(vowels[number - 1], vowels[number]), earliest), latest))
        used = sum(place < found[-1] for place in places)
    return found
