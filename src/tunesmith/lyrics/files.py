"""From the bytes of a lyrics file to its text."""

from typing import IO

from tunesmith.errors import TunesmithError
from tunesmith.lyrics.limits import MAX_BYTES, check_size

# A short lyric is little evidence, so the fewer the candidates the better. The last row is there so that
# Russian, Japanese and Korean are refused by name instead of being sung as garbled Latin or Chinese.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "gb18030", "big5hkscs"),
    *("cp1251", "cp932", "cp949"),
)


def decode(data: bytes) -> str:
    """The text of a file in Unicode or a common English or Chinese encoding.

    Damaged bytes become U+FFFD, which `read_lyrics` refuses with their line.
    """
    check_size(len(data))
    return data.decode(encoding_of(data), errors="replace")


def encoding_of(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS, compat_names=False)
    if found["encoding"] is None:
        raise TunesmithError(f"the lyrics are binary data ({found['mime_type']}): save them as plain text")
    return found["encoding"]


def read_bytes(stream: IO[bytes]) -> bytes:
    """Read a buffered stream no further than it takes `decode` to see that it is too long."""
    return stream.read(MAX_BYTES + 1)
