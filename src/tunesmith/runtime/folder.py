"""A model's folder: a manifest, a vocabulary, weights to train on and ONNX graphs to compose with."""

import io
import os
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from tunesmith.errors import TunesmithError
from tunesmith.files import write_atomically
from tunesmith.frozen import Frozen

Content = TypeVar("Content")

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parents[1] / "weights"
MANIFEST = "manifest.json"
VOCABULARY = "vocabulary.json"
WEIGHTS = "weights.safetensors"


class Manifest(Frozen, frozen=True):
    """`family` names the code that runs the model, `network` is that family's own, and `training` is a record."""

    version: int
    family: str
    network: dict[str, Any]
    training: dict[str, Any]


class _Versioned(msgspec.Struct):
    version: int


def shipped_models() -> list[str]:
    return sorted(path.parent.name for path in SHIPPED.glob(f"*/{MANIFEST}"))


def find_model(name: str | Path) -> Path:
    """The folder of a shipped model's name, or of a path."""
    if isinstance(name, str) and name in shipped_models():
        return SHIPPED / name
    if not os.path.isfile(Path(name) / MANIFEST):  # noqa: PTH113 - Path.is_file raises on an over-long name
        raise TunesmithError(f"{str(name)!r} is neither a model's folder nor one of: {', '.join(shipped_models())}")
    return Path(name)


def read_manifest(folder: Path) -> Manifest:
    if (version := read_json(folder / MANIFEST, _Versioned).version) > FORMAT_VERSION:
        raise TunesmithError(f"the model in {folder} has format version {version}: upgrade Tunesmith to use it")
    return read_json(folder / MANIFEST, Manifest)


def damaged(path: Path) -> TunesmithError:
    return TunesmithError(f"the model's file {path} is missing or damaged")


def read_json(path: Path, kind: type[Content]) -> Content:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (OSError, msgspec.DecodeError, UnicodeDecodeError) as error:
        raise damaged(path) from error


def write_json(path: Path, content: object) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(content), indent=1) + b"\n")


def read_arrays(path: Path, names: Iterable[str]) -> list[NDArray[Any]]:
    try:
        with np.load(path) as file:
            return [file[name] for name in names]
    except (OSError, ValueError, KeyError, EOFError, TypeError, zipfile.BadZipFile) as error:
        raise damaged(path) from error


def write_arrays(path: Path, arrays: Mapping[str, NDArray[Any]]) -> None:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    write_atomically(path, buffer.getvalue())


def write_manifest(folder: Path, family: str, network: object, training: dict[str, Any]) -> None:
    write_json(folder / MANIFEST, Manifest(FORMAT_VERSION, family, msgspec.to_builtins(network), training))


def read_network(folder: Path, family: str, kind: type[Content]) -> Content:
    """The manifest's description of the network, which must be of this family."""
    manifest = read_manifest(folder)
    if manifest.family != family:
        raise TunesmithError(f"the model in {folder} is a {manifest.family!r}, not a {family!r}")
    try:
        return msgspec.convert(manifest.network, kind)
    except msgspec.ValidationError as error:
        raise damaged(folder / MANIFEST) from error


def read_vocabulary(folder: Path) -> dict[str, int]:
    """Each entry's number, counting from 1: 0 stands for everything else."""
    return {word: index for index, word in enumerate(read_json(folder / VOCABULARY, list[str]), 1)}
