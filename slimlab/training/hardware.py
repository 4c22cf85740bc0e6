"""Choosing the device, and the fastest arithmetic that it has."""

import ctypes
import platform
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import torch

from slimlab.core.errors import InputError
from slimlab.training.cpu_kernels import CpuKernels
from slimlab.training.ranks import local_rank

# Parameters of glibc's mallopt.
_M_TRIM_THRESHOLD = -1
_M_MMAP_MAX = -4


def choose_device(name: str) -> torch.device:
    """`name` is 'auto', 'cpu', 'cuda' or 'cuda:N'. Under torchrun, each process takes a GPU of its own."""
    if name == "auto":
        device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    else:
        device = torch.device(name)
    if device.type == "cuda" and device.index is None:
        device = torch.device("cuda", local_rank())
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        raise InputError(f"device '{name}': torch sees {torch.cuda.device_count()} CUDA devices; use 'cpu'")
    return device


def compute_dtype(device: torch.device, precision: str) -> torch.dtype:
    """With 'auto', bfloat16 where the hardware has it, and float16 on older GPUs."""
    if precision != "auto":
        return {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}[precision]
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    native = torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
    return torch.bfloat16 if native else torch.float32


@contextmanager
def fast_arithmetic(device: torch.device, dtype: torch.dtype) -> Iterator[None]:
    """The context for one forward pass."""
    with ExitStack() as contexts:
        if dtype != torch.float32:
            contexts.enter_context(torch.autocast(device.type, dtype))
        if device.type == "cpu":
            contexts.enter_context(CpuKernels())
        yield


def prepare(device: torch.device) -> None:
    """Settings for the whole process."""
    if device.type == "cuda":
        torch.cuda.set_device(device)
        torch.backends.cudnn.benchmark = True
    elif platform.libc_ver()[0] == "glibc":
        # glibc would hand each large activation back to the kernel, and fault it in again every step.
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_MAX, 0)
        libc.mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)
