"""Which words can be sung aloud, told without loading anything."""

from collections.abc import Iterable
from importlib.util import find_spec

from tunesmith.errors import TunesmithError
from tunesmith.extras import needing
from tunesmith.words import Syllable


def check_singable(syllables: Iterable[Syllable]) -> None:
    if any(syllable.language == "yue" for syllable in syllables):
        raise TunesmithError("there is no Cantonese voice: leave singing out, and an instrument plays the melody")
    with needing("sing", "singing"):
        for package in ("huggingface_hub", "onnx", "pyworld"):
            if not find_spec(package):
                raise ModuleNotFoundError(name=package)
