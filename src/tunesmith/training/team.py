"""The processes that train one model together, as `torchrun` starts them. A lone process is a team of one."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import torch
from torch import Tensor, distributed

from tunesmith import progress
from tunesmith.errors import TunesmithError

Item = TypeVar("Item")


def launched_size() -> int:
    return int(os.environ.get("WORLD_SIZE", "1"))


def best_device() -> torch.device:
    if not torch.cuda.is_available():
        return torch.device("cpu")
    return torch.device("cuda", int(os.environ.get("LOCAL_RANK", "0")) % torch.cuda.device_count())


@contextmanager
def joined() -> Iterator[bool]:
    """Gives whether this process leads. Only the leader prints, and only it touches the model's folder."""
    if launched_size() == 1:
        yield True
        return
    if (device := best_device()).type == "cuda":
        torch.cuda.set_device(device)
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
    if not leads():
        progress.silence()
    try:
        yield leads()
    finally:
        distributed.destroy_process_group()


def rank() -> int:
    return distributed.get_rank() if distributed.is_initialized() else 0


def leads() -> bool:
    return not rank()


def share(items: Sequence[Item]) -> Sequence[Item]:
    """This process's part, which may be empty."""
    return items[rank() :: distributed.get_world_size()] if distributed.is_initialized() else items


def total(values: Tensor) -> Tensor:
    """The sum over the team, in place."""
    if distributed.is_initialized():
        distributed.all_reduce(values)
    return values


def sum_gradients(parameters: Iterable[Tensor]) -> None:
    """In one exchange, which for a network this small costs less than overlapping several would save."""
    if distributed.is_initialized():
        gradients = [parameter.grad for parameter in parameters if parameter.grad is not None]
        sums = total(torch.cat([gradient.flatten() for gradient in gradients]))
        for gradient, summed in zip(gradients, sums.split([each.numel() for each in gradients]), strict=True):
            gradient.copy_(summed.view_as(gradient))


def from_leader(value: Item) -> Item:
    box = [value]
    if distributed.is_initialized():
        distributed.broadcast_object_list(box)
    return box[0]


def check_agreed(identity: str) -> None:
    if total(torch.tensor(float(from_leader(identity) != identity), device=best_device())):
        raise TunesmithError("the processes have different songs or settings: give every machine the same")
