"""Reading pickled NumPy data without letting it run code."""

import io
import pickle
from pathlib import Path
from typing import Any

import numpy as np

_ALLOWED = {
    ("_codecs", "encode"),
    ("numpy", "dtype"),
    ("numpy", "ndarray"),
    ("numpy._core.multiarray", "_reconstruct"),
    ("numpy._core.multiarray", "scalar"),
}


class _ArraysOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:  # noqa: ANN401
        module = module.replace("numpy.core.", "numpy._core.")
        if (module, name) not in _ALLOWED:
            raise pickle.UnpicklingError(f"{module}.{name} is not part of an array")
        return super().find_class(module, name)


def load(path: Path) -> Any:  # noqa: ANN401
    """The content of a `.pkl` file, or of a `.npy` file that holds an object array."""
    stream = io.BytesIO(path.read_bytes())
    if path.suffix == ".npy":
        np.lib.format.read_magic(stream)
        np.lib.format.read_array_header_1_0(stream)
    return _ArraysOnly(stream, encoding="latin1").load()
