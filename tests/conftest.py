import functools
import os
import tarfile
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(autouse=True)
def _private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("TUNESMITH_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the song data in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def unpacked(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")

    @functools.cache
    def unpack(name):
        with tarfile.open(shared / "data" / f"{name}.tar.xz") as archive:
            archive.extractall(folder, filter="data")
        return folder / name

    return unpack


@pytest.fixture(scope="session")
def voice_folder(tmp_path_factory):
    """The voices that the environment names, beside the voice model, which is downloaded once for all tests."""
    from tunesmith.audio.singing.downloads import voice_file

    if not (voices := os.environ.get("TUNESMITH_VOICES")):
        pytest.skip("needs Kokoro's voice files in TUNESMITH_VOICES")
    folder = tmp_path_factory.mktemp("voices")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TUNESMITH_HOME", str(folder))
        for path in (
            *Path(voices).glob("*.bin"),
            voice_file("tokenizer.json"),
            voice_file("onnx/model_quantized.onnx"),
        ):
            (folder / path.name).symlink_to(path.absolute())
    return folder


@pytest.fixture
def voices(voice_folder, monkeypatch):
    monkeypatch.setenv("TUNESMITH_VOICES", str(voice_folder))
