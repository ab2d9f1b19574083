"""How long a lyric may be."""

from tunesmith.errors import TunesmithError

MAX_BYTES = 2**20
MAX_SYLLABLES = 5_000
MAX_LINES = 20_000
MAX_WORD_LETTERS = 1_000


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise TunesmithError("the lyrics are larger than the limit of 1 MB")


def check_syllables(count: int, line: int) -> None:
    """Refuse a lyric that has at least `count` syllables by the given line."""
    if count > MAX_SYLLABLES:
        raise TunesmithError(f"line {line}: the lyrics pass the limit of {MAX_SYLLABLES:,} syllables, repeats included")


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise TunesmithError(
            f"the lyrics are too long: the limits are {MAX_SYLLABLES:,} syllables and {MAX_LINES:,} lines"
        )
