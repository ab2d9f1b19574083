import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace
from records import made_up_record
from songs import line, song_of

import tunesmith
from tunesmith.cli import main
from tunesmith.corpus.songs import song_of as song_of_record
from tunesmith.training.own_songs import lesson_of, read_folder

TEAM = """
import sys
from pathlib import Path
from records import made_up_record
from tunesmith.training.composer import Recipe, train_composer
from tunesmith.training.leanings import LeaningRecipe
from tunesmith.training.styles import StyleRecipe
import os
records = [made_up_record(seed, split="train" if seed < 10 else "validation") for seed in range(12)]
recipe = Recipe(32, 1, 2, 64, dropout=0, rate=0.02, notes_a_batch=192, styles=StyleRecipe(batch=2, steps=1, epochs=1),
                leanings=LeaningRecipe(rounds=0))
train_composer(lambda: records, Path(sys.argv[1] + os.environ.get("RANK", "0")), recipe, epochs=int(sys.argv[2]))
"""


@pytest.fixture
def songs(tmp_path):
    (tmp_path / "songs" / "more").mkdir(parents=True)
    for seed in range(7):
        name = f"{'more/' * (seed % 2)}{seed}.{('mid', 'musicxml', 'json')[seed % 3]}"
        song_of_record(made_up_record(seed)).save(tmp_path / "songs" / name)
    for name in ("broken.mid", "notes.txt", ".DS_Store"):
        (tmp_path / "songs" / name).write_text("?")
    return tmp_path / "songs"


def test_fine_tuning_names_bad_files_lowers_the_loss_resumes_and_composes(songs, tmp_path, capsys):
    command = ["train", "composer", "--songs", str(songs), "-o", str(tmp_path / "mine"), "--epochs"]
    assert (main([*command, "1"]), main([*command, "2"])) == (0, 0)
    said = capsys.readouterr().err
    assert "skipped broken.mid: it is not valid MIDI" in said
    assert ("skipped notes.txt" in said, "DS_Store" in said, "resuming after epoch 1" in said) == (True, False, True)
    before, after = (float(word) for word in said.splitlines()[-1].split() if word[0].isdigit())
    assert after < before
    assert (tmp_path / "mine" / "curves.png").read_bytes().startswith(b"\x89PNG")
    assert tunesmith.compose("Rain on the road", model=tmp_path / "mine", style=2).origin.model == "mine"


def test_one_song_in_two_formats_is_never_on_both_sides(songs):
    for path in list(songs.rglob("?.*")):
        tunesmith.load(path).save(songs / f"copy {path.stem}.json")
    records = read_folder(songs, None)
    assert len(records) == 14
    assert len({(Path(record.name).stem[-1], record.split) for record in records}) == 7


def test_two_four_is_learnt_as_four_four():
    lesson = lesson_of(song_of(line("C4:1/2 " * 8), meter="2/4", tempo=60))
    assert (str(lesson.meter), lesson.tempo, lesson.events[1].start) == ("4/4", 120, 12)
    with pytest.raises(tunesmith.TunesmithError, match="5/4"):
        lesson_of(replace(song_of(line("C4:1 " * 8)), meter=tunesmith.theory.Meter(5, 4)))


def test_too_few_songs_are_refused_before_any_folder_is_made(tmp_path, capsys):
    assert main(["train", "composer", "--songs", str(tmp_path), "-o", str(tmp_path / "out")]) == 1
    assert "needs 3 different songs" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_two_processes_give_the_curve_of_one_and_resume_with_no_shared_folder(tmp_path):
    (tmp_path / "team.py").write_text(TEAM)
    settings = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1]), "CUDA_VISIBLE_DEVICES": ""}
    with socket.create_server(("127.0.0.1", 0)) as free:
        torchrun = ["-m", "torch.distributed.run", "--nproc-per-node=2", f"--master-port={free.getsockname()[1]}"]
    for launch in (["team.py", "one", "3"], [*torchrun, "team.py", "two", "1"], [*torchrun, "team.py", "two", "3"]):
        subprocess.run([sys.executable, *launch], cwd=tmp_path, env=settings, check=True, timeout=300)
    one, two = (json.loads((tmp_path / name / "history.json").read_text()) for name in ("one0", "two0"))
    for figure in ("loss", "validation"):
        assert [epoch[figure] for epoch in two] == pytest.approx([epoch[figure] for epoch in one], rel=0.01)
    assert one[2]["loss"] < one[0]["loss"] - 1
    assert not (tmp_path / "two1").exists()
