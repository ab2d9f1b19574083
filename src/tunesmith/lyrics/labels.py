"""Section labels and repeat marks."""

import re
from typing import NamedTuple

from tunesmith.errors import TunesmithError
from tunesmith.words import SectionKind

MARKS = "*#@△▲☆★※"
"""Chinese lyric sheets put one of these around a passage, and later write `Repeat *`."""


class Label(NamedTuple):
    """A section's label.

    Attributes:
        name: As it is printed, without its number.
        kind: None where the name does not say.
        number: 0 where there is none.
        repeat: Whether it says outright that it repeats an earlier section.
        instrumental: Whether it commonly stands for a passage with no words.
        aside: What else it says, such as who sings.
    """

    name: str
    kind: SectionKind | None = None
    number: int = 0
    times: int = 1
    repeat: bool = False
    instrumental: bool = False
    aside: str = ""

    @property
    def wordless(self) -> bool:
        """Whether it never has words, as a solo, unlike an intro."""
        return self.instrumental and self.kind is None

    @property
    def printed(self) -> str:
        return f"{self.name} {self.number}" if self.number else self.name


_KINDS: dict[str, SectionKind | None] = {
    r"verse|stanza|rap|v(?=\d)|主歌|正歌|[说說]唱|段落?": "verse",
    r"pre[- ]?(?:chorus|hook|refrain)|build(?:[- ]?up)?|[导導]歌|[预預前]副歌|副歌前段?": "prechorus",
    r"post[- ]?chorus|chorus|refrain|hook|副歌|高潮|[叠疊]句": "chorus",
    r"bridge|middle[- ](?:8|eight)|[桥橋]段|[过過][渡度]段?": "bridge",
    r"intro(?:duction)?|前奏|引子": "intro",
    r"outro|coda|ending|end|tag|vamp|尾[声聲奏]|[结結]尾": "outro",
    r"(?:(?:guitar|piano|sax|drum|bass|instrumental) )?(?:solo|riff|break(?:down)?|interlude)|instrumental"
    r"|[间間]奏|[过過][门門]|[独獨]奏": None,
}
_ALSO_LYRICS = re.compile("rap|build.*|end|tag|vamp|solo|riff|break.*|高潮|段落?|[结結]尾|[过過][渡度]|[独獨]奏")
_NUMBER_WORDS = {
    word: number
    for words in (
        "one two three four five six seven eight nine ten",
        "first second third fourth fifth sixth seventh eighth ninth tenth",
        "i ii iii iv v vi vii viii ix",
        "一 二 三 四 五 六 七 八 九 十",
    )
    for number, word in enumerate(words.split(), 1)
}
_NUMBER = rf"\d{{1,2}}(?!\d)|(?:{'|'.join(sorted(_NUMBER_WORDS, key=len, reverse=True))})"
_COUNT_WORDS = _NUMBER_WORDS | {"twice": 2, "thrice": 3, "两": 2, "兩": 2}
_REPEAT = r"repeat|重[复複覆唱]|反[复覆]|再唱"
_NAME = re.compile(
    rf"(?:(?P<repeat>{_REPEAT}|back to|to)[ :：]*(?:the )?)?(?:final |last |最[后後])?"
    rf"(?:第? ?(?P<ordinal>{_NUMBER})(?:st|nd|rd|th|段(?=[主副]))? ?)?"
    rf"(?P<name>{'|'.join(_KINDS)})(?:部分)?(?:[ #-]*(?P<number>{_NUMBER})[a-d]?)?"
    rf"(?P<again>[ ,(（-]*(?:{_REPEAT}|again|reprise)[)）]?)?",
    re.IGNORECASE,
)
_COUNT = rf"\d{{1,9}}|[两兩]|{_NUMBER}"
_TIMES = re.compile(
    rf"(?:(?<![a-z\d])|(?<=chorus)|(?<=\d)(?=×))(?:(?:{_REPEAT}) ?)?"
    r"(?:[x×*] ?(?P<after>\d{1,9})|(?P<before>\d{1,9}) ?[x×])$",
    re.IGNORECASE,
)
_TIMES_IN_WORDS = re.compile(
    rf"(?:(?P<repeat>{_REPEAT}|sing|唱) ?)?(?:(?P<count>{_COUNT}) ?(?:times|[遍次])|(?P<adverb>twice|thrice))"
    rf"|(?:{_REPEAT})(?: (?:and|to|till|until|&) fade(?: out)?)?",
    re.IGNORECASE,
)
_LAST_BRACKET = re.compile(r"[(\[（【]([^()\[\]（）【】]*)[)\]）】]$")
_BRACKETED = re.compile(r"[(\[（【<〈〔{「]([^\[\]【】<>]{1,80}?)[)\]）】>〉〕}」](?![)\]）】])[*_]* ?[:：]?(.*)")
_ASIDE = re.compile(r" ?[:：|(（] ?| [-–—] ")
_RECALL = re.compile(rf"[(\[（]?(?:{_REPEAT})[ :：]*((?:[{MARKS}][ ,，、()]*){{1,12}})[\]）]?", re.IGNORECASE)
_DECORATION = " *_#=~-–—"
_TAIL = 40


def take_times(text: str) -> tuple[str, int | None]:
    """Part a line from its closing repeat mark: `x2`, `(2x)`, `(twice)`, `(repeat)` or `（两遍）`."""
    head, tail = text[:-_TAIL], text[-_TAIL:]
    bracket = _LAST_BRACKET.search(tail)
    mark = bracket[1].strip() if bracket else tail
    found = (_TIMES.fullmatch if bracket else _TIMES.search)(mark)
    if not found and (bracket or re.match(_REPEAT, text, re.IGNORECASE)):
        found = _TIMES_IN_WORDS.fullmatch(mark)
    if not found:
        return text, None
    counts = [count for name, count in found.groupdict().items() if count and name != "repeat"]
    times = _number(counts[0]) if counts else 2
    if times == 0:
        raise TunesmithError("a repeat count is 1 or more")
    return (head + tail[: (bracket or found).start()]).rstrip(), times


def recalled_marks(text: str) -> list[str]:
    """The marks in a line such as `Repeat *#`."""
    found = _RECALL.fullmatch(text)
    return [mark for mark in found[1] if mark in MARKS] if found else []


def take_label(text: str, *, opens_stanza: bool = False) -> tuple[Label | None, str]:
    """Part a line into the label that it starts with, if any, and the words after that.

    A bare `Solo` or `Break` is a label only where it opens a stanza.
    """
    plain = text.lstrip(_DECORATION)
    if bracketed := _BRACKETED.fullmatch(plain):
        label, rest = _named(bracketed[1], marked=True), bracketed[2]
        if label and not label.repeat and _ALSO_LYRICS.fullmatch(label.name.lower()) and plain[0] in "(（":
            label = None if rest else label
    else:
        head, *after = re.split("[:：]", plain, maxsplit=1)
        marked = bool(after) or plain != text or (opens_stanza and plain.isalpha())
        label, rest = _named(head, marked=marked), "".join(after)
        if not label and after:
            label, rest = _named(plain, marked=False), ""
    if not label:
        return None, text
    rest = rest.strip(_DECORATION)
    words, times = take_times(rest)
    return (label._replace(times=times), "") if times and not words else (label, rest)


def _named(text: str, *, marked: bool) -> Label | None:
    """The label that is the whole of a text. `marked` says that brackets or a colon set it off."""
    text, times = _without_times(text.removesuffix("."))
    name, *after = [text] if _NAME.fullmatch(text) else _ASIDE.split(text, maxsplit=1)
    name, inner_times = _without_times(name)
    if not (found := _NAME.fullmatch(name)):
        return _repeated_in_words(text)
    aside = "".join(after).strip(" )）")
    number = _number(found["number"] or found["ordinal"] or "0")
    word = found["name"].lower()
    said = (found["repeat"] or "").lower()
    in_prose = (
        said.endswith("to")
        or found["ordinal"]
        or (aside and not text.endswith((")", "）")))
        or _ALSO_LYRICS.fullmatch(word)
    )
    if in_prose and not marked and not _is_plainly_label(word, said, aside):
        return None
    kind = next(kind for pattern, kind in _KINDS.items() if re.fullmatch(pattern, "verse" if word == "v" else word))
    return Label(
        name="Verse" if word in ("v", "段") else re.sub("^(Pre|Post) ?(?=[A-Za-z])", r"\1-", word.title()).title(),
        kind=kind,
        number=number,
        times=times or inner_times or 1,
        repeat=bool(said or found["again"]),
        instrumental=kind in (None, "intro", "outro"),
        aside=aside,
    )


def _without_times(text: str) -> tuple[str, int | None]:
    """`Chorus (repeat)` is the chorus once more, although `la la (repeat)` is that line twice."""
    text = text.strip(_DECORATION)
    return (text, None) if _NAME.fullmatch(text) else take_times(text)


def _is_plainly_label(word: str, said: str, aside: str) -> bool:
    """Whether a bare line that might be a lyric is a label: `First verse` is, `One bridge` is not."""
    return not aside and (word in ("verse", "chorus", "段", "主歌", "副歌") or said == "repeat")


def _repeated_in_words(text: str) -> Label | None:
    """`Chorus twice` or `重复副歌两遍`, whose counts are in no brackets."""
    found = _TIMES_IN_WORDS.search(text[:_TAIL], 1)
    if not found or found.end() < len(text) or not _NAME.fullmatch(text[: found.start()].strip(" ,")):
        return None
    return _named(f"{text[: found.start()].strip(' ,')} ({found[0]})", marked=False)


def _number(text: str) -> int:
    return int(text) if text.isdecimal() else _COUNT_WORDS.get(text.lower(), 1)
