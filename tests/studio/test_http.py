import io
import json
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from urllib.parse import unquote

import httpx
import pypdf
import pytest
from fastapi.testclient import TestClient
from servers import running

import tunesmith
from tunesmith import formats
from tunesmith.cli import main
from tunesmith.home import home
from tunesmith.runtime.folder import find_model
from tunesmith.studio import studio_app

WORDS = "[Chorus]\nRain on the road tonight\nStars on the sea\n\n[Verse]\nI read(R EH1 D) your letter twice\n\n[Chorus]"
JSON = {"Content-Type": "application/json"}
EDITS = {
    "takes": {"lines": [0], "count": 1, "seed": 1},
    "locks": {"lines": [0]},
    "note": {"note": 0, "steps": 1},
    "words": {"line": 0, "text": "la"},
    "lyrics": {"lyrics": "la"},
    "transpose": {"semitones": 1},
}


def compose(client, **options):
    reply = client.post("/api/songs", json={"lyrics": WORDS, "seed": 1, **options})
    assert reply.status_code == 201, reply.text
    return reply.json()


def edit(client, view, action, **body):
    reply = client.post(f"/api/versions/{view['version']}/{action}", json=body)
    assert reply.status_code == 200, reply.text
    return reply.json()


def tunes(view):
    lines = (line for section in view["song"]["sections"] for line in section["lines"])
    return [[note["pitch"] for sung in line["syllables"] for note in sung["notes"]] for line in lines]


def changed(view, other):
    return [at for at, (one, two) in enumerate(zip(tunes(view), tunes(other), strict=True)) if one != two]


@pytest.mark.parametrize("suffix", [suffix for suffix in formats.FORMATS if suffix != ".pdf"])
def test_every_download_is_what_python_writes(client, suffix):
    view = compose(client, key="G", meter="3/4", voice="tenor", style=2)
    song = tunesmith.compose(WORDS, seed=1, key="G", meter="3/4", voice="tenor", style=2)
    assert client.get(f"/api/versions/{view['version']}/files/{suffix[1:]}").content == formats.render(song, suffix)


def test_the_pdf_download_has_the_words(client):
    reply = client.get(f"/api/versions/{compose(client)['version']}/files/pdf")
    assert "Stars" in pypdf.PdfReader(io.BytesIO(reply.content)).pages[0].extract_text()


def test_takes_differ_and_change_nothing_until_one_is_kept_and_it_can_be_undone(client):
    view = compose(client)
    takes = edit(client, view, "takes", lines=[1], seed=1)
    assert client.get(f"/api/songs/{view['id']}").json() == view
    kept = [edit(client, take, "keep") for take in takes]
    assert [changed(view, each) for each in kept] == [[1, 4]] * 3
    assert len({tuple(tunes(each)[1]) for each in kept}) == 3
    edit(client, {"version": kept[-1]["parent"]}, "keep")
    now = client.get(f"/api/songs/{view['id']}").json()
    assert (now["song"], len(now["history"])) == (view["song"], 4)


def test_a_lock_covers_the_repeats_and_outlasts_edits(client):
    locked = edit(client, compose(client), "locks", lines=[0])
    again = edit(client, locked, "recompose")
    assert changed(locked, again) == [1, 2, 4]
    assert [line["locked"] for line in again["lines"]] == [True, False, False, True, False]
    refusal = client.post(f"/api/versions/{again['version']}/takes", json={"lines": [3]})
    assert (refusal.status_code, refusal.json()) == (400, {"error": "there is no unlocked line to write again"})


def test_new_words_change_their_line_and_its_repeats_and_the_typed_text(client):
    view = compose(client)
    new = edit(client, view, "words", line=1, text="Stars on the open water")
    assert changed(view, new) == [1, 4]
    assert new["lyrics"] == WORDS.replace("the sea", "the open water")
    assert new["lines"][4]["text"] == "Stars on the open water"


def test_a_new_text_keeps_the_other_lines_and_their_locks(client):
    view = edit(client, compose(client), "locks", lines=[2])
    new = edit(client, view, "lyrics", lyrics=WORDS.replace("[Verse]", "[Verse]\nAll of a sudden"))
    assert tunes(new)[:2] + tunes(new)[3:] == tunes(view)
    assert [at for at, line in enumerate(new["lines"]) if line["locked"]] == [3]


@pytest.mark.parametrize("route", ["songs", "lyrics", *(f"versions/1/{each}" for each in EDITS)])
def test_no_body_breaks_the_server(client, route):
    compose(client)
    good = {"songs": {"lyrics": "la", "title": "a", "seed": 1}, "lyrics": {"lyrics": "la"}} | EDITS
    body = good[route.split("/")[-1]]
    for field, odd in product(body, ["la \ud800", "", "[Chorus]", -1, 10**30, [], [-1], [10**30], None]):
        reply = client.post(f"/api/{route}", content=json.dumps(body | {field: odd}), headers=JSON)
        assert reply.status_code < 300 or reply.json()["error"]


def test_moving_a_note_and_transposing(client):
    view = compose(client, key="C")
    assert changed(view, edit(client, view, "note", note=0, steps=1)) == [0]
    assert changed(view, edit(client, view, "note", note=0, steps=-1, in_repeats=True)) == [0, 3]
    assert edit(client, view, "transpose", semitones=2)["key"] == "D major"


def test_a_papers_song_can_be_revised(client):
    view = compose(client, model="tbc-gan")
    assert changed(view, edit(client, edit(client, view, "takes", lines=[2], seed=1)[0], "keep")) == [2]


def test_deleting_takes_the_history_and_leaves_other_songs(client):
    one, other = compose(client), compose(client, title="Other")
    assert client.delete(f"/api/songs/{one['id']}").status_code == 204
    assert [(song["id"], song["title"]) for song in client.get("/api/songs").json()] == [(other["id"], "Other")]
    assert client.post(f"/api/versions/{one['version']}/keep").status_code == 404


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"lyrics": ""}, "no words"),
        ({"lyrics": "la\n" * 5001}, "5,000"),
        ({"lyrics": "la", "model": str(find_model("composer"))}, "must be one of"),
        ({"lyrics": "la", "tempo": "fast"}, "tempo"),
        ({"lyrics": "la", "colour": "red"}, "colour"),
        ({"lyrics": "la", "song": 99}, "no such song"),
        ([], "body"),
    ],
)
def test_a_bad_request_gets_one_line_and_stores_nothing(client, body, cause):
    reply = client.post("/api/songs", json=body)
    assert (reply.status_code // 100, client.get("/api/songs").json()) == (4, [])
    assert cause in reply.json()["error"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.com"},
        {"Host": "127.0.0.1.example.com:8440"},
        {"Origin": "http://example.com"},
        {"Origin": "http://127.0.0.1:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_sites_can_neither_write_nor_read(client, headers):
    assert client.post("/api/songs", json={"lyrics": "la"}, headers=headers).status_code == 403
    assert client.get("/api/songs", headers=headers).status_code == 403
    assert client.get("/api/songs").json() == []


def test_an_oversized_request_is_refused_whether_or_not_it_states_its_length(client):
    for content in (bytes(3 * 2**20), iter([bytes(2**20)] * 3)):
        assert client.post("/api/songs", content=content, headers=JSON).status_code == 413


def test_a_title_cannot_escape_the_download_name(client):
    view = compose(client, title='../晚风"\r\nSet-Cookie: a')
    reply = client.get(f"/api/versions/{view['version']}/files/mid")
    assert unquote(reply.headers["Content-Disposition"].split("''")[1]) == "晚风 Set-Cookie a.mid"
    assert "Set-Cookie" not in reply.headers


def test_the_documented_routes_are_the_real_ones(client):
    manual = (Path(__file__).parents[2] / "docs" / "studio.md").read_text("utf-8")
    routes = client.get("/openapi.json").json()["paths"]
    listed = [
        f"{method.upper()} {path.replace('/api/versions/{version}', '…')}" for path in routes for method in routes[path]
    ]
    assert [route for route in listed if f"`{route}`" not in manual] == []


def test_a_version_1_store_opens_and_a_newer_one_is_refused():
    home().mkdir()
    with sqlite3.connect(home() / "studio.sqlite") as db:
        db.executescript((Path(__file__).parent / "store-v1.sql").read_text("utf-8"))
    view = TestClient(studio_app(), base_url="http://localhost").get("/api/songs/1").json()
    assert (view["key"], view["lyrics"], view["lines"][0]["locked"]) == ("D major", "Come home", True)
    assert [step["action"] for step in view["history"]] == ["Composed", "Transposed to D major"]
    db.execute("PRAGMA user_version = 2")
    with pytest.raises(tunesmith.TunesmithError, match="upgrade Tunesmith"):
        studio_app()


def test_twenty_clients_at_once_lose_nothing_even_in_a_crash():
    def one(seed):
        return compose(client, seed=seed, title=f"Song {seed}")

    with (
        running("studio") as address,
        httpx.Client(base_url=address, timeout=120) as client,
        ThreadPoolExecutor(20) as pool,
    ):
        views = list(pool.map(one, range(20)))
    with running("studio") as address, httpx.Client(base_url=address, timeout=120) as client:
        assert [client.get(f"/api/songs/{view['id']}").json() for view in views] == views
    assert len({view["id"] for view in views}) == 20


def test_it_listens_on_loopback_alone_and_says_so_when_the_port_is_taken(monkeypatch, capsys):
    bound = []
    monkeypatch.setattr("uvicorn.Server.run", lambda _, sockets: bound.append(sockets[0].getsockname()[0]))
    assert (main(["studio", "--port", "0", "--no-browser"]), bound) == (0, ["127.0.0.1"])
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["studio", "--port", str(taken.getsockname()[1]), "--no-browser"]) == 1
    assert "is in use: choose another with --port" in capsys.readouterr().err


def test_singing_that_fails_says_why(client, monkeypatch, tmp_path):
    monkeypatch.setenv("TUNESMITH_VOICES", str(tmp_path / "nowhere"))
    path = f"/api/versions/{compose(client)['version']}/singing"
    assert client.post(path).json()["state"] == "working"
    while (progress := client.get(path).json())["state"] == "working":
        time.sleep(0.1)
    assert "which is not a folder" in progress["error"]
