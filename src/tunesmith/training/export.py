"""Writing a network into a model's folder, and reading it back to train further."""

import io
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import onnx
import safetensors
import safetensors.torch
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from tunesmith.files import write_atomically
from tunesmith.models.transformer import BranchingTransformer, CachedStep
from tunesmith.runtime.folder import WEIGHTS, damaged


def save_weights(network: nn.Module, folder: Path) -> None:
    """In half precision, which halves the package and moves no loss by a thousandth of a nat."""
    weights = {name: tensor.cpu().half().contiguous() for name, tensor in network.state_dict().items()}
    write_atomically(folder / WEIGHTS, safetensors.torch.save(weights))


def load_weights(network: nn.Module, folder: Path) -> None:
    try:
        network.load_state_dict(safetensors.torch.load_file(folder / WEIGHTS))
    except (OSError, RuntimeError, safetensors.SafetensorError) as error:
        raise damaged(folder / WEIGHTS) from error


def export_graph(module: nn.Module, inputs: Mapping[str, tuple[Tensor, Sequence[int]]], path: Path) -> None:
    """Trace a module on example inputs, each given with the axes whose size may vary."""
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module.eval(),
            tuple(example for example, _ in inputs.values()),
            buffer,  # type: ignore[arg-type]
            input_names=list(inputs),
            dynamic_axes={name: list(axes) for name, (_, axes) in inputs.items()},
            opset_version=18,
            dynamo=False,
        )
    write_atomically(path, _halved(onnx.load_from_string(buffer.getvalue())).SerializeToString())


def _halved(model: onnx.ModelProto) -> onnx.ModelProto:
    """Store in half precision the weights that lose nothing by it. They are cast back once, on loading."""
    for weight in model.graph.initializer:
        values = numpy_helper.to_array(weight)
        if values.dtype == np.float32 and values.size > 1024 and (values.astype(np.float16) == values).all():
            model.graph.node.insert(
                0, helper.make_node("Cast", [f"{weight.name}.half"], [weight.name], to=weight.data_type)
            )
            weight.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{weight.name}.half"))
    return model


def export_transformer(network: BranchingTransformer, folder: Path) -> None:
    """Write the weights and, from the weights as written, the graphs that `runtime.decoder` runs."""
    save_weights(network, folder)
    spec = network.spec
    written = BranchingTransformer(spec)
    load_weights(written, folder)
    size = spec.width // spec.heads
    rows = (torch.ones(2, len(spec.columns), dtype=torch.long), [0])
    settled = {f"settled_{at}": (torch.zeros(spec.heads, 5, size), [1]) for at in range(2 * spec.layers)}
    own = {f"own_{at}": (torch.zeros(spec.heads, 2, 3, size), [1, 2]) for at in range(2 * spec.layers)}
    export_graph(
        CachedStep(written),
        {"rows": rows, "position": (torch.zeros(1), []), **settled, **own},
        folder / "trunk.onnx",
    )
    for name, branch in written.branches.items():
        export_graph(branch, {"state": (torch.zeros(2, spec.width), [0]), "rows": rows}, folder / f"{name}.onnx")
