"""The one training loop: progress, checkpoints, resuming, early stopping and the divergence check."""

import hashlib
import io
import math
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol, TypeVar

import msgspec
import numpy as np
import torch

from tunesmith.errors import TunesmithError
from tunesmith.files import write_atomically
from tunesmith.progress import say, track
from tunesmith.runtime.folder import MANIFEST, WEIGHTS, read_json, write_json
from tunesmith.training import team

Batch = TypeVar("Batch")
Figures = dict[str, float]

CHECKPOINT = "checkpoint.pt"
HISTORY = "history.json"
_CHECKPOINT_VERSION = 1


class Stateful(Protocol):
    """A network, optimiser or scheduler."""

    def state_dict(self) -> Mapping[str, Any]: ...

    def load_state_dict(self, state: Any, /) -> Any: ...  # noqa: ANN401


class Task(Protocol[Batch]):
    """What the loop needs of a model and its data.

    Attributes:
        parts: Everything that a step changes.
        identity: The settings and data that a checkpoint must share to be resumed.
    """

    parts: Mapping[str, Stateful]
    identity: str

    def batches(self, epoch: int, rng: np.random.Generator, /) -> Sequence[Batch]: ...

    def step(self, batch: Batch) -> Figures:
        """Learn from one batch, and give its losses."""

    def review(self, epoch: int, /) -> Figures:
        """Measure the model on validation data. It is kept if the figure `validation` is the lowest yet."""

    def keep(self, history: Sequence[Figures], /) -> None:
        """Write the model as it stands."""


def fit(
    task: Task[Batch],
    folder: Path,
    *,
    epochs: int,
    seed: int,
    patience: int | None = None,
    after_epoch: Callable[[Sequence[Figures]], None] = lambda _: None,
) -> list[Figures]:
    """Train for `epochs`, or until `patience` of them bring no gain, resuming from a checkpoint in `folder`.

    Each epoch's randomness comes from the seed and its number, so a resumed run ends as an unbroken one does.
    """
    team.check_agreed(task.identity)
    history = _resume(task, folder / CHECKPOINT)
    while len(history) < epochs and (patience is None or epochs_since_best(history) < patience):
        epoch = len(history)
        rng = np.random.default_rng([seed, epoch])
        torch.manual_seed(int(rng.integers(2**62)) + team.rank())
        started = time.perf_counter()
        steps = [
            _finite(task.step(b), epoch, folder)
            for b in track(task.batches(epoch, rng), f"Epoch {epoch + 1}", transient=True)
        ]
        figures = {"seconds": time.perf_counter() - started, **_means(steps)}
        history.append(figures | _finite(task.review(epoch), epoch, folder))
        say(f"epoch {epoch + 1}: " + ", ".join(f"{name} {value:.4g}" for name, value in history[-1].items()))
        if team.leads():
            if "validation" in history[-1] and not epochs_since_best(history):
                task.keep(history)
            _save(task, history, folder)
            after_epoch(history)
    return history


def identity_of(settings: object, start: Path | None, data: object) -> str:
    """A `Task.identity`."""
    weights = (start / WEIGHTS).read_bytes() if start else None
    return hashlib.sha256(msgspec.msgpack.encode([settings, weights, data])).hexdigest()


def mixed_precision(device: torch.device) -> torch.autocast:
    """Bfloat16 where the hardware has it: emulated, it is far slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


def epochs_since_best(history: Sequence[Figures]) -> int:
    scores = [figures.get("validation", math.inf) for figures in history]
    return len(scores) - 1 - scores.index(min(scores)) if scores else 0


def kept_epoch(history: Sequence[Figures]) -> int:
    return len(history) - epochs_since_best(history)


def _means(steps: Iterable[Figures]) -> Figures:
    steps = list(steps)
    return {name: float(np.mean([step[name] for step in steps])) for name in steps[0]}


def _finite(figures: Figures, epoch: int, folder: Path) -> Figures:
    for name, value in figures.items():
        if not math.isfinite(value):
            left = f"epoch {epoch}'s checkpoint is still in {folder}" if epoch else "no checkpoint was written"
            raise TunesmithError(f"training diverged in epoch {epoch + 1} ({name} is {value}): {left}")
    return figures


def _save(task: Task[Batch], history: list[Figures], folder: Path) -> None:
    states = {name: part.state_dict() for name, part in task.parts.items()}
    buffer = io.BytesIO()
    torch.save(
        {"version": _CHECKPOINT_VERSION, "identity": task.identity, "history": history, "parts": states},
        buffer,
    )
    write_atomically(folder / CHECKPOINT, buffer.getvalue())
    write_json(folder / HISTORY, history)


def prepare_folder(folder: Path) -> None:
    """Refuse, before any work, a folder that cannot be written or whose files a run would replace."""
    if not team.leads():
        return
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / HISTORY).exists() and any(folder.iterdir()):
        raise TunesmithError(f"{folder} is not empty and holds no run to resume: choose another folder")
    if (folder / MANIFEST).exists() and not (folder / CHECKPOINT).exists() and read_json(folder / HISTORY, list):
        raise TunesmithError(f"{folder} holds a model but no checkpoint to resume from: choose another folder")
    if not (folder / HISTORY).exists():
        write_json(folder / HISTORY, [])


def _resume(task: Task[Batch], path: Path) -> list[Figures]:
    """The leader hands its checkpoint round, so the machines need share no disk."""
    if (saved := team.from_leader(path.read_bytes() if team.leads() and path.exists() else None)) is None:
        return []
    try:
        checkpoint = torch.load(io.BytesIO(saved), map_location="cpu", weights_only=True)
    except Exception as error:  # a damaged file can fail in any way
        raise TunesmithError(f"{path} is damaged: train into another folder") from error
    if checkpoint.get("identity") != task.identity:
        raise TunesmithError(f"{path.parent} holds a run with other settings or data: choose another folder")
    for name, part in task.parts.items():
        part.load_state_dict(checkpoint["parts"][name])
    history: list[Figures] = checkpoint["history"]
    say(f"resuming after epoch {len(history)}")
    return history
