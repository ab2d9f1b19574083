from pathlib import Path

import pytest

import tunesmith
from tunesmith.cli import main

FILES = {"a.txt": "Rain on the road", "bad.txt": "Привет", "more/a.txt": "Stars on the sea", "c.txt": "等雨停了"}


@pytest.fixture(autouse=True)
def _lyrics(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("more", "out"):
        Path(folder).mkdir()
    for name, text in FILES.items():
        Path(name).write_text(text, "utf-8")


def test_a_batch_goes_on_past_bad_files_and_no_song_replaces_another(capsys):
    assert main(["compose", *FILES, "missing.txt", "--seed", "3", "-o", "out"]) == 1
    printed = capsys.readouterr()
    assert [line.split(": ")[1] for line in printed.err.splitlines()] == ["bad.txt", "missing.txt"]
    assert printed.out.endswith("3 of 5 files were composed.\n")
    for stem, source in (("a", "a.txt"), ("a_2", "more/a.txt"), ("c", "c.txt")):
        assert tunesmith.load(f"out/{stem}.json").sections == tunesmith.compose(FILES[source], seed=3).sections


def test_a_pattern_names_each_file_and_a_clash_is_refused(capsys):
    assert main(["compose", "a.txt", "c.txt", "more/a.txt", "--takes", "2", "-o", "out/{name}.mid"]) == 1
    assert sorted(path.name for path in Path("out").iterdir()) == ["a-1.mid", "a-2.mid", "c-1.mid", "c-2.mid"]
    assert "more/a.txt: cannot write out/a-1.mid: another song" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "cause"),
    [("-o one.mid", "{name}"), ("--key H", "not a key"), ("--style 9", "style"), ("-", "standard input")],
)
def test_what_is_wrong_for_every_file_is_said_once(options, cause, capsys):
    assert main(["compose", "a.txt", "c.txt", *options.split()]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
