import csv
import json

import pytest
from fastapi.testclient import TestClient
from hearing import frames_of

from tunesmith.cli import main
from tunesmith.listening.results import estimate
from tunesmith.listening.server import listening_app


def join(client):
    path = f"/api/listeners/{client.post('/api/listeners').json()['token']}"
    return path, client.get(path)


def test_the_interval_is_students_over_listeners():
    found = estimate([[1, 3], [4], [3, 3, 3]])
    assert (found.mean, found.margin, found.listeners) == pytest.approx((3, 4.3027 / 3**0.5, 3), abs=1e-3)
    assert estimate([[1, 5]]).margin is None


def test_listeners_get_their_own_orders_and_no_clue(listening_test):
    client = TestClient(listening_app(listening_test), base_url="http://localhost")
    replies = [join(client)[1] for _ in range(25)]
    assert len({tuple(clip["name"] for clip in reply.json()["clips"]) for reply in replies}) > 1
    assert not any(clue in replies[0].text for clue in ("human", "composer", "tbc", "system"))
    clips = replies[0].json()["clips"]
    assert (len(clips), len({tuple(clip["words"]) for clip in clips})) == (3, 1)
    sounds = [client.get(f"/api/clips/{clip['name']}") for clip in clips]
    assert len({frames_of(sound.content).tobytes() for sound in sounds}) == 3
    assert not any("last-modified" in sound.headers for sound in sounds)


def test_a_shared_test_exposes_nothing_else(listening_test):
    client = TestClient(listening_app(listening_test, shared=True), base_url="http://192.0.2.7:8441")
    assert client.get("/").status_code == 200
    for path in ("/api/songs", "/test.json", "/ratings.sqlite", "/static/..%2fserver.py", "/api/clips/..%2ftest.json"):
        assert client.get(path).status_code == 404
    assert client.get("/", headers={"Host": "example.com"}).status_code == 403
    assert TestClient(listening_app(listening_test), base_url="http://192.0.2.7").get("/").status_code == 403


def test_ratings_become_means_a_chart_and_a_csv_that_holds_only_text(listening_test, capsys):
    assert main(["listen", "report", str(listening_test)]) == 1
    assert "nobody has rated" in capsys.readouterr().err
    manifest = json.loads((listening_test / "test.json").read_text("utf-8"))
    manifest["clips"][0]["words"] = ['=SUM(1), "晚风"']
    (listening_test / "test.json").write_text(json.dumps(manifest))
    client, clip = TestClient(listening_app(listening_test), base_url="http://localhost"), manifest["clips"][0]["name"]
    for score in (2, 4):
        path = f"{join(client)[0]}/ratings/{clip}"
        attempts = [{"melody": each, "rhythm": 5, "fit": 1} for each in (1, score, 6)] + [{"melody": 3}]
        assert [client.put(path, json={"scores": each}).status_code for each in attempts] == [204, 204, 400, 400]
    assert main(["listen", "report", str(listening_test)]) == 0
    assert "| human | 3.00 ± 12.71 | 5.00 ± 0.00 | 1.00 ± 0.00 | 2" in capsys.readouterr().out
    rows = list(csv.DictReader((listening_test / "ratings.csv").read_text("utf-8-sig").splitlines()))
    assert (len(rows), rows[0]["lyrics"]) == (6, '\'=SUM(1), "晚风"')
    assert (listening_test / "means.png").read_bytes().startswith(b"\x89PNG")


def test_dmgs_test_from_typed_lyrics_and_a_failure_leaves_no_folder(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("晚风吹过小小的车站\n你还站在路灯的旁边", "utf-8")
    command = ["listen", "create", str(tmp_path / "t"), "--lyrics", str(tmp_path / "a.txt"), "--questions", "dmg"]
    assert main([*command, "--model", "dmg", "--model", "tbc-gan"]) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]
    assert main([*command, "--model", "dmg", "--model", "composer"]) == 0
    protocol = json.loads((tmp_path / "t" / "test.json").read_text("utf-8"))["protocol"]
    assert (len(protocol["questions"]), protocol["lowest"], len(protocol["labels"])) == (4, 0, 6)
    assert main([*command, "--model", "dmg", "--model", "composer"]) == 1
    assert "not empty" in capsys.readouterr().err
