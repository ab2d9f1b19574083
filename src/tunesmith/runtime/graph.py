"""One ONNX graph, ready to run."""

from pathlib import Path
from typing import Any

import onnxruntime
from numpy.typing import NDArray

from tunesmith.runtime.folder import damaged


class Graph:
    """Called with its inputs in order. Safe to share between threads."""

    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        # The products are tiny: more threads only add waiting, and could change the order of a sum.
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no base class
            raise damaged(path) from error
        self._inputs = [value.name for value in self._session.get_inputs()]

    def __call__(self, *inputs: NDArray[Any]) -> list[NDArray[Any]]:
        outputs: list[NDArray[Any]] = self._session.run(None, dict(zip(self._inputs, inputs, strict=True)))
        return outputs
