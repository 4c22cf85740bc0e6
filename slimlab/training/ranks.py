"""The processes that torchrun starts for one training. Alone, each function here does the obvious."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TypeVar

Value = TypeVar("Value")
PATIENCE = timedelta(days=1)  # the others wait while the first exports and measures


def world_size() -> int:
    """The number of processes."""
    return int(os.environ.get("WORLD_SIZE", 1)) if "LOCAL_RANK" in os.environ else 1


def rank() -> int:
    """This process's number among them all, from 0."""
    return int(os.environ["RANK"]) if world_size() > 1 else 0


def local_rank() -> int:
    """This process's number among those on its machine."""
    return int(os.environ["LOCAL_RANK"]) if world_size() > 1 else 0


@contextmanager
def joined() -> Iterator[None]:
    """Within it, this process belongs to torch's process group."""
    if world_size() == 1:
        yield
        return
    import torch
    from torch import distributed

    has_nccl = torch.cuda.is_available() and distributed.is_nccl_available()
    distributed.init_process_group("cpu:gloo,cuda:nccl" if has_nccl else "gloo", timeout=PATIENCE)
    try:
        yield
    finally:
        distributed.destroy_process_group()


def agreed(value: Value) -> Value:
    """Gives every process the first one's `value`, so that all decide alike."""
    if world_size() == 1:
        return value
    import torch

    values = [value]
    torch.distributed.broadcast_object_list(values, src=0, device=torch.device("cpu"))
    return values[0]
