"""Naming the extra that a missing package belongs to."""

from collections.abc import Iterator
from contextlib import contextmanager

from tunesmith.errors import TunesmithError


@contextmanager
def needing(extra: str, what: str = "this command") -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if str(error.name).startswith("tunesmith"):
            raise
        cure = f'run `pip install ".[{extra}]"` in a clone of Tunesmith'
        raise TunesmithError(f"{what} needs the {extra} extra: {cure}") from error
