"""Writing a file so that it is either whole or untouched."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tunesmith.errors import TunesmithError

StrPath = str | os.PathLike[str]


class FileTakenError(TunesmithError):
    """The file exists and was not to be replaced: the caller may try another name."""


def shown(path: StrPath) -> str:
    """A path as a one-line message prints it."""
    name = os.fspath(path)
    return name if name.isprintable() and name else repr(name)


def check_writable(path: StrPath) -> None:
    """Refuse a path that `write_atomically` could not write, without creating anything."""
    with _refusing(path):
        _writable_target(path)


def write_atomically(path: StrPath, data: bytes, *, replace: bool = True) -> None:
    """Write `data` beside `path`, then rename it into place.

    A replaced file keeps its permissions, and a symbolic link keeps pointing at it.
    With `replace=False` an existing file raises `FileTakenError`, even one that appears meanwhile.
    """
    with _refusing(path):
        if not replace and os.path.lexists(path):
            raise FileExistsError
        target = _writable_target(path)
        # Not named after the target, whose name may already be as long as a name can be.
        draft = target.with_name(f".tunesmith-{os.urandom(8).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if replace:
                draft.replace(target)
            else:
                _move_to_new_name(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def _move_to_new_name(draft: Path, target: Path) -> None:
    # Exclusive creation settles a race on every file system; a hard link would fail on FAT.
    target.touch(exist_ok=False)
    try:
        draft.replace(target)
    except BaseException:
        target.unlink()
        raise


def _writable_target(path: StrPath) -> Path:
    target = Path(os.path.realpath(path))
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        if not target.parent.is_dir():
            raise OSError(f"the folder {shown(target.parent)} does not exist") from None
    else:
        if not stat.S_ISREG(mode):
            raise OSError("it is a folder" if stat.S_ISDIR(mode) else "it is not an ordinary file")
        if not os.access(target, os.W_OK):
            raise OSError("it is read-only")
    if not os.access(target.parent, os.W_OK | os.X_OK):
        raise OSError("its folder is read-only")
    return target


@contextmanager
def _refusing(path: StrPath) -> Iterator[None]:
    try:
        yield
    except FileExistsError as error:
        raise FileTakenError(f"cannot write {shown(path)}: it already exists") from error
    except (OSError, ValueError) as error:  # ValueError: a character that no file name can hold
        reason = getattr(error, "strerror", None) or str(error)
        raise TunesmithError(f"cannot write {shown(path)}: {reason[0].lower()}{reason[1:]}") from error
