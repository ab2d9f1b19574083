"""Titles, credits and the other things that are written around the words."""

import re

from tunesmith.lyrics.characters import HAN_RUN

_TITLE = re.compile(
    r"\[ti ?:(.*)\]|\{t(?:itle)? ?:(.*)\}"
    r"|(?:(?:song )?title|歌名|歌曲名?[称稱]?|曲名|[标標][题題]) ?[:：](.+)",
    re.IGNORECASE,
)
_MARKED_TITLE = re.compile(r"#+ (.+)|\*\*(.+)\*\*|《(.+)》")
_ROLE = "words|music|lyrics?|text|tune|melody|written|composed|arranged|produced|performed|sung|translated|key"
_FIELD = (
    r"artist|album|author|composer|lyricist|(?:song)?writer(?:s|\(s\))?|singer|producer|arranger|genre|style"
    r"|capo|tempo|bpm|tuning|time signature|met(?:er|re)|op|sp|isrc"
)
# Names have capitals, which leaves `Words: they fail me` and `Written by God upon my heart` to be sung.
_NAMES = r"(?: ?(?:[^a-z ]\S*+|(?:and|de|van|von|the|me|major|minor|traditional|anon\w*)\b\S*+)){1,20}+$"
_CHINESE_ROLE = (
    r"(?:(?:作|填|原|改|歌)?[词詞]|(?:作|原|[编編谱譜])?曲|[演原翻主伴]唱|歌手|[专專][辑輯]|[监監][制製]|[制製]作人?"
    r"|[录錄]音[师師室棚]?|混音[师師室]?|母[带帶]|和[声聲音]|吉他|[贝貝]斯|鼓手?|[钢鋼]琴|[键鍵][盘盤]|弦[乐樂]"
    r"|出品人?|[发發]行|[统統][筹籌]|[企策][划劃]|作者|[编編][写寫]|工程[师師]?|助理)"
)
_CREDIT = re.compile(
    rf"[(\[]?(?i:(?:{_ROLE})(?: ?(?:and|&|/|,) ?(?:{_ROLE})){{0,3}}(?: by ?[:：]?| ?[:：])){_NAMES}"
    rf"|[(\[]?(?i:{_FIELD}) ?[:：]"
    rf"|[(\[（【]?(?:{_CHINESE_ROLE}[ /、&]?){{1,3}}[A-Za-z ]{{0,20}}[:：]"
    r"|(?:作[词詞曲]|填[词詞]|[编編]曲|演唱) "
    r"|(?i:\[(?:ar|al|au|by|re|ve|id|offset|length|tool|lang|la|hash|sign|total|encoding|#) ?:"
    r"|©|\(c\) ?\d{4}|copyright (?:©|\(c\)|\d)|all rights reserved|ccli |capo (?:on )?\d|https?://\S+$|www\.\S+$)"
)
_BYLINE = re.compile(r"(?i:by)[ :]+(?:(?:[A-Z][\w.']*|and|&) ?){1,5}+")
_SINGER = re.compile(r"(?:[男女合][声聲唱]?|男女|合唱) ?[:：]|[(（\[【][男女合][声聲唱]?[:：]?[)）\]】][:：]?")
_MAX_TITLE_UNITS = 10
_MAX_TITLE_LENGTH = 80


def stated_title(text: str, *, first: bool) -> str | None:
    """The title, where a line says that it is one. On the first line a heading says so too."""
    found = _TITLE.fullmatch(text) or (first and _MARKED_TITLE.fullmatch(text))
    return bare_title("".join(found.groups(""))) if found else None


def bare_title(text: str) -> str:
    return text.strip(' *_#"“”《》「」【】[]')


def could_be_title(text: str) -> bool:
    """Whether a line is short and does not end like a clause or a sentence."""
    return (
        len(text) <= _MAX_TITLE_LENGTH
        and len(HAN_RUN.sub(lambda run: f" {' '.join(run[0])} ", text).split()) <= _MAX_TITLE_UNITS
        and not text.endswith(tuple(",;.，；。、…"))
    )


def is_credit(text: str) -> bool:
    return bool(_CREDIT.match(text))


def is_byline(text: str) -> bool:
    """`by Ann Lee`, which is a credit only where it stands under a title."""
    return bool(_BYLINE.fullmatch(text))


def take_singer(text: str) -> tuple[str, str]:
    """A line of a Chinese duet as its words and the mark of who sings them (`男：`)."""
    found = _SINGER.match(text)
    return (text[found.end() :].strip(), found[0]) if found else (text, "")
