"""Where Tunesmith keeps its data."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    return Path(
        os.environ.get("TUNESMITH_HOME") or platformdirs.user_data_dir("tunesmith", appauthor=False)
    ).expanduser()


def sources_folder() -> Path:
    return home() / "sources"


def corpus_folder() -> Path:
    return home() / "corpus"
