import shutil

import pytest
from fastapi.testclient import TestClient
from lyric_samples import EXAMPLES
from playwright.sync_api import sync_playwright

import tunesmith
from tunesmith.cli import main
from tunesmith.studio import studio_app


@pytest.fixture
def client():
    return TestClient(studio_app(), base_url="http://127.0.0.1:8440")


@pytest.fixture
def listening_test(tmp_path):
    """One passage, by a human stand-in and by two models."""
    (tmp_path / "songs").mkdir()
    words = tunesmith.read_lyrics((EXAMPLES / "harbour-lights.txt").read_text("utf-8"))
    tunesmith.compose(words, seed=1, tempo=200, voice="bass").save(tmp_path / "songs" / "a.musicxml")
    options = ["--human", str(tmp_path / "songs"), "--model", "composer", "--model", "tbc-gan", "--passages", "1"]
    assert main(["listen", "create", str(tmp_path / "test"), *options]) == 0
    return tmp_path / "test"


@pytest.fixture
def page():
    """It fails the test on any script error, or any request that leaves the machine."""
    chromium = shutil.which("chromium") or pytest.skip("needs Chromium")
    faults = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(viewport={"width": 1280, "height": 800})
        page.on("pageerror", faults.append)
        page.on(
            "request",
            lambda request: "//127.0.0.1:" in request.url or request.url[:5] == "data:" or faults.append(request.url),
        )
        yield page
    assert faults == []
