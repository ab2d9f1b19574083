"""The voice model's files: from the user's folder, or else downloaded once."""

import logging
import os
from pathlib import Path

from tunesmith.errors import TunesmithError
from tunesmith.files import shown
from tunesmith.home import home

REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"
# We read values from inside the graph, so another revision might not do.
_REVISION = "1939ad2a8e416c0acfeecc08a694d14ef25f2231"
FOLDER_SETTING = "TUNESMITH_VOICES"


def voice_file(name: str) -> Path:
    """`name` is its path in the repository. The user's folder may have it there, or at its top."""
    if setting := os.environ.get(FOLDER_SETTING):
        if not (folder := Path(setting).expanduser()).is_dir():
            raise TunesmithError(f"{FOLDER_SETTING} names {shown(folder)}, which is not a folder")
        for path in (folder / name, folder / Path(name).name):
            if path.is_file():
                return path
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download

    # It would log each retry, and a refusal is one line.
    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)
    try:
        return Path(hf_hub_download(REPOSITORY, name, revision=_REVISION, cache_dir=home() / "voices", token=False))
    except Exception as error:  # the errors of the hub, of its HTTP client and of the disk share no base class
        raise TunesmithError(
            f"could not download {name} ({type(error).__name__}): try again, or get it from"
            f" https://huggingface.co/{REPOSITORY} and set {FOLDER_SETTING} to the folder that holds it"
        ) from error


def damaged(path: Path) -> TunesmithError:
    return TunesmithError(f"the voice file {shown(path.resolve())} is damaged: delete it and try again")
