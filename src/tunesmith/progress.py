"""Progress bars and status lines for the long jobs, on stderr."""

from collections.abc import Iterable
from typing import TypeVar

import rich.console
import rich.progress

Item = TypeVar("Item")

_console = rich.console.Console(stderr=True, markup=False, highlight=False, soft_wrap=True)


def track(items: Iterable[Item], description: str, *, transient: bool = False) -> Iterable[Item]:
    """Show a bar as the items go by. A transient one leaves no line behind, and so none at all in a log."""
    hidden = transient and not _console.is_terminal
    return rich.progress.track(items, description, console=_console, transient=transient, disable=hidden)


def silence() -> None:
    _console.quiet = True


def say(line: str) -> None:
    _console.print(line)
