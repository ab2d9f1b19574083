import errno
import os
import stat
from pathlib import Path

import pytest

from tunesmith.errors import TunesmithError
from tunesmith.files import FileTakenError, check_writable, write_atomically


def permissions(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_new_file_gets_the_umask_and_an_old_one_keeps_its_permissions(tmp_path):
    path = tmp_path / "a.mid"
    before = os.umask(0o027)
    try:
        write_atomically(path, b"one")
    finally:
        os.umask(before)
    assert permissions(path) == 0o640
    path.chmod(0o604)
    write_atomically(path, b"two")
    assert (path.read_bytes(), permissions(path)) == (b"two", 0o604)
    assert list(tmp_path.iterdir()) == [path]


def test_a_link_is_written_through(tmp_path):
    real, link = tmp_path / "real.mid", tmp_path / "link.mid"
    real.write_bytes(b"old")
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert real.read_bytes() == b"new"


def test_the_longest_name_can_be_written(tmp_path):
    path = tmp_path / ("a" * os.pathconf(tmp_path, "PC_NAME_MAX"))
    write_atomically(path, b"new", replace=False)
    assert path.read_bytes() == b"new"


@pytest.mark.parametrize("racing", [False, True])
def test_an_existing_file_is_kept_when_asked(tmp_path, monkeypatch, racing):
    path = tmp_path / "a.mid"
    if racing:
        monkeypatch.setattr(os, "fsync", lambda _: path.write_bytes(b"theirs"))
    else:
        path.write_bytes(b"theirs")
    with pytest.raises(FileTakenError, match="already exists"):
        write_atomically(path, b"ours", replace=False)
    assert path.read_bytes() == b"theirs"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("step", [(os, "fsync"), (Path, "replace")])
def test_a_failed_write_leaves_the_folder_as_it_was(tmp_path, monkeypatch, step):
    def disk_full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    old = tmp_path / "old.mid"
    old.write_bytes(b"old")
    monkeypatch.setattr(*step, disk_full)
    for path, replace in (old, True), (tmp_path / "new.mid", False):
        with pytest.raises(TunesmithError, match="no space left"):
            write_atomically(path, b"new", replace=replace)
    assert old.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [old]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("missing/a.mid", "does not exist"),
        ("two\nlines/a.mid", "does not exist"),
        (".", "is a folder"),
        ("file/a.mid", "not a directory"),
        ("a" * 300, "too long"),
        ("pipe", "not an ordinary file"),
        ("loop", "symbolic links"),
        ("a\0.mid", "null"),
    ],
)
def test_unusable_paths_are_refused_in_one_line(tmp_path, name, reason):
    (tmp_path / "file").touch()
    (tmp_path / "loop").symlink_to("loop")
    os.mkfifo(tmp_path / "pipe")
    for attempt in check_writable, lambda path: write_atomically(path, b""):
        with pytest.raises(TunesmithError, match=reason) as refusal:
            attempt(tmp_path / name)
        assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(("locked", "reason"), [("a.mid", "it is read-only"), (".", "folder is read-only")])
def test_read_only_places_are_refused(tmp_path, monkeypatch, locked, reason):
    (tmp_path / "a.mid").touch()
    # Real permissions would not stop a test run as root.
    monkeypatch.setattr(os, "access", lambda path, _: path != tmp_path / locked)
    with pytest.raises(TunesmithError, match=reason):
        check_writable(tmp_path / "a.mid")
