import json
import subprocess
import sys
from pathlib import Path

import pytest
from lyric_samples import EXAMPLES

import tunesmith
from tunesmith.cli import main

ENGLISH = """I'm waiting at the café door
You said, "I won't be long"
The waiter's stacking up the chairs
And humming someone's song
"""
CHINESE = "晚風吹過小小的車站\n你還站在路燈的旁邊\n我把想說的話都寫下\n卻又悄悄放回了心間\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    Path("words.txt").write_text(ENGLISH, "utf-8")
    return Path()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def melody_of(data):
    Path("in.txt").write_bytes(data)
    assert main(["compose", "in.txt", "--seed", "4", "-o", "out.json"]) == 0
    return list(tunesmith.load("out.json").notes())


def test_compose_reports_and_writes_three_files_named_after_the_input(folder, capsys):
    assert main(["compose", "words.txt", "--seed", "1", "--key", "D", "--tempo", "90"]) == 0
    out = capsys.readouterr().out
    assert out.startswith("English, D major, 4/4, tempo 90, ")
    assert out.endswith("seed 1\n  words.mid\n  words.musicxml\n  words.json\n")
    assert set(contents(folder)) == {"words.txt", "words.mid", "words.musicxml", "words.json"}
    assert tunesmith.load("words.json") == tunesmith.compose(ENGLISH, seed=1, key="D", tempo=90, title="Words")


def test_default_names_never_replace_a_file(folder):
    Path("words.musicxml").write_text("mine")
    assert main(["compose", "words.txt"]) == 0
    assert Path("words.musicxml").read_text() == "mine"
    assert set(contents(folder)) == {
        "words.txt",
        "words.musicxml",
        "words_2.mid",
        "words_2.musicxml",
        "words_2.json",
    }


def test_takes_are_numbered(folder):
    assert main(["compose", "words.txt", "--takes", "3", "-o", "a.mid"]) == 0
    files = contents(folder)
    assert set(files) == {"words.txt", "a-1.mid", "a-2.mid", "a-3.mid"}
    assert len(set(files.values())) == 4


def test_export_writes_what_compose_wrote():
    main(["compose", "words.txt"])
    assert main(["export", "words.json", "-o", "again.mid", "-o", "again.musicxml"]) == 0
    assert Path("again.mid").read_bytes() == Path("words.mid").read_bytes()
    assert Path("again.musicxml").read_bytes() == Path("words.musicxml").read_bytes()


def test_lyrics_prints_only_json_on_stdout(capsys):
    assert main(["lyrics", str(EXAMPLES / "harbour-lights.txt"), "--json"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["sections"][0]["lines"][0][1] == {"text": "morn", "reading": "M AO1 R"}
    assert "Harbour Lights" in printed.err


def test_english_gives_one_melody_however_it_was_saved():
    curly = ENGLISH.replace("'", "’").replace('"I', "“I").replace('"', "”")
    untidy = "\n " + ENGLISH.replace(" ", "  ").replace("\n", " \t\r\n")
    saved = [
        text.encode(encoding) for text in (curly, untidy) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")
    ]
    clean = melody_of(ENGLISH.encode())
    assert [melody_of(data) for data in saved] == [clean] * len(saved)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030", "big5"])
def test_chinese_gives_one_melody_however_it_was_saved(encoding):
    assert melody_of(CHINESE.replace("\n", " \r\n").encode(encoding)) == melody_of(CHINESE.encode())


BAD_FILES = {
    "empty.txt": b"",
    "binary.txt": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "huge.txt": b"la " * 400_000,
    "long.txt": b"la la la la la\n" * 1001,
    "marks.txt": b"... !!!",
    "russian.txt": "Во поле берёза стояла\nВо поле кудрявая стояла".encode(),
    "lyrics.json": ENGLISH.encode(),
}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("compose empty.txt -o keep.mid", "no words"),
        ("compose binary.txt -o keep.mid", "binary"),
        ("compose huge.txt -o keep.mid", "1 MB"),
        ("compose long.txt -o keep.mid", "5,000"),
        ("compose marks.txt -o keep.mid", "no words"),
        ("compose russian.txt -o keep.mid", "Cyrillic"),
        ("compose missing.txt -o keep.mid", "no such file"),
        ("compose . -o keep.mid", "directory"),
        ("compose words.txt -o keep.mid -o a.mp3", "must end in"),
        ("compose words.txt -o keep.mid -o nowhere/a.mid", "does not exist"),
        ("compose lyrics.json -o lyrics.json", "it is the lyrics file"),
        ("compose words.txt -o keep.mid --tempo fast", "--tempo"),
        ("compose words.txt -o keep.mid --takes 0", "--takes"),
        ("compose words.txt -o keep.mid --range C4-D4", "too narrow"),
        ("compose words.txt -o keep.mid --model .", "neither"),
        ("compose words.txt --loud", "--loud"),
        ("export words.txt -o keep.mid", "song file"),
        ("export keep.mid", "--output"),
        ("data prepare --from .", "no data sets"),
        ("train composer -o run", "data prepare"),
    ],
)
def test_a_refusal_is_one_line_and_harms_nothing(arguments, cause, folder, capsys):
    for name, data in {**BAD_FILES, "keep.mid": b"mine"}.items():
        Path(name).write_bytes(data)
    before = contents(folder)
    assert main(arguments.split()) != 0
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err
    assert contents(folder) == before


def test_a_real_process_reads_stdin_and_never_imports_torch():
    command = [sys.executable, "-X", "importtime", "-m", "tunesmith", "compose", "-", "--seed", "1"]
    done = subprocess.run(command, input=CHINESE.encode(), capture_output=True, check=True)
    assert b"Mandarin" in done.stdout
    assert b"onnxruntime" in done.stderr
    assert b" torch" not in done.stderr
    assert tunesmith.load("song.json").language == "zh"


def test_a_missing_extra_says_what_to_install(monkeypatch, capsys):
    for name in [name for name in sys.modules if name.startswith(("tunesmith.training", "torch"))]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "torch", None)
    assert main(["train", "composer", "-o", "run"]) == 1
    assert '".[train]"' in capsys.readouterr().err
