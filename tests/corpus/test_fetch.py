import subprocess

import pytest

from tunesmith.corpus.fetch import fetch
from tunesmith.corpus.sources import Source
from tunesmith.errors import TunesmithError


def repository(host, name, files):
    """A repository whose pinned commit holds `files`, with a later commit that changes them."""
    folder = host / "owner" / name
    folder.mkdir(parents=True)

    def git(*arguments):
        command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *arguments]
        return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout.strip()

    git("init")
    git("config", "uploadpack.allowFilter", "true")
    for text in ("pinned\r\n", "later"):
        for file in files:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(text.encode())
        git("add", ".")
        git("commit", "-m", text)
    return Source(name, f"owner/{name}", git("rev-parse", "HEAD~"), ("/songs/",))


def listing(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_only_the_wanted_paths_arrive_as_they_were_at_the_pinned_commit(tmp_path):
    source = repository(tmp_path / "host", "a", ["songs/歌.txt", "LICENSE", "audio/big.wav"])
    fetch(tmp_path / "data", (tmp_path / "host").as_uri(), [source])
    assert listing(tmp_path / "data") == {"a/songs/歌.txt": b"pinned\r\n", "a/LICENSE": b"pinned\r\n"}


def test_a_failure_names_its_source_and_the_next_run_fetches_only_that(tmp_path):
    host, data = tmp_path / "host", tmp_path / "data"
    sources = [repository(host, name, ["songs/1.txt"]) for name in "ab"]
    (host / "owner/a").rename(host / "away")
    with pytest.raises(TunesmithError, match=r"could not fetch a \("):
        fetch(data, host.as_uri(), sources)
    assert not (data / "a").exists()
    (host / "away").rename(host / "owner/a")
    (host / "owner/b").rename(host / "away")
    fetch(data, host.as_uri(), sources)
    assert set(listing(data)) == {"a/songs/1.txt", "b/songs/1.txt"}
