import io
import unicodedata

import pytest

from tunesmith.errors import TunesmithError
from tunesmith.lyrics import decode, read_bytes, read_lyrics

ENGLISH = """Harbour Light

[Verse 1]
I'm waiting at the café, dreamin' of the sea
You said "come home" in 1985

Chorus:
Row, row (we're nearly there) x2
"""
MANDARIN = "【主歌】\n床前明月光 疑是地上霜\n举头望明月，低头思故乡\n\n副歌：\n我爱you到2024\n"
TRADITIONAL = "【主歌】\n床前明月光 疑是地上霜\n舉頭望明月，低頭思故鄉\n\n副歌：\n我愛you到2024\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
TYPINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "stray spaces": lambda text: "\n " + text.replace(" ", "  ").replace("\n", " \n  "),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "zero width": lambda text: "\ufeff" + "\u200b".join(text),
    "terminal colours": lambda text: f"\x1b[1;31m{text}\x1b[0m",
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "full width": lambda text: text.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)}),
    "curly quotes": lambda text: text.replace("'", "’").replace(' "', " “").replace('"', "”"),
}


def sung(text):
    return [
        (section.label, [(s.text, s.reading, s.ends_word, s.breath) for s in line.syllables])
        for section in read_lyrics(text).sections
        for line in section.lines
    ]


@pytest.mark.parametrize("typing", TYPINGS)
@pytest.mark.parametrize("text", [ENGLISH, MANDARIN], ids=["en", "zh"])
def test_typing_makes_no_difference(text, typing):
    assert sung(decode(TYPINGS[typing](text).encode())) == sung(text)


@pytest.mark.parametrize(
    ("text", "encodings"),
    [
        (TYPINGS["curly quotes"](ENGLISH), [*UNICODE, "cp1252"]),
        (MANDARIN, [*UNICODE, "gb18030"]),
        (TRADITIONAL, [*UNICODE, "gb18030", "big5"]),
        ("我哋喺度等你返嚟\n佢話今晚唔使驚", ["utf-8", "utf-16", "gb18030", "big5hkscs"]),
        ("I’m sure they’re home", ["utf-8", "utf-16", "cp1252"]),
        ("you & me at the café", ["utf-8", "utf-16", "cp1252"]),
        ("试着重复你的名字", ["utf-8", "utf-16", "gb18030"]),
        ("倔強的音樂", ["utf-8", "utf-16", "big5"]),
    ],
    ids=range(8),
)
def test_encodings(text, encodings):
    assert {encoding: decode(text.encode(encoding)) for encoding in encodings} == dict.fromkeys(encodings, text)


@pytest.mark.parametrize(
    ("text", "encoding", "script"),
    [
        ("Во поле берёза стояла\nВо поле кудрявая стояла", "cp1251", "Cyrillic"),
        ("うさぎ追いし かの山\nこぶな釣りし かの川", "cp932", "Japanese"),
        ("아리랑 아리랑 아라리요\n아리랑 고개로 넘어간다", "euc-kr", "Korean"),
    ],
)
def test_other_scripts_are_named_in_their_own_encodings(text, encoding, script):
    with pytest.raises(TunesmithError, match=script):
        read_lyrics(decode(text.encode(encoding)))


@pytest.mark.parametrize("data", [b"MThd\0\0\0\6\0\1", b"%PDF-1.4\n", b"PK\3\4\24\0", bytes(range(256))])
def test_binary_is_refused(data):
    with pytest.raises(TunesmithError, match="binary"):
        decode(data)


def test_a_long_stream_is_refused_without_being_read_to_its_end():
    stream = io.BytesIO(b"go " * 1_000_000)
    with pytest.raises(TunesmithError, match="1 MB"):
        decode(read_bytes(stream))
    assert stream.tell() == 2**20 + 1
