"""Which GPU or NPU a runtime's provider runs on, so that the times of one never pass for another's."""

import ctypes
import os
import sys

from slimlab.core.errors import InputError
from slimlab.inference.runtimes import provider_of

_ON_CUDA = ("cuda", "tensorrt", "nvtensorrtrtx")
_SELECTING_VARIABLES = ("HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "ZE_AFFINITY_MASK")
_NAME_BYTES = 256
_UUID_BYTES = 16


def accelerator_of(runtime: str) -> list[str]:
    """For a cache key. Empty for a runtime on the CPU, which the machine's description covers."""
    provider = provider_of(runtime).lower()
    if provider in ("", "cpu"):
        return []
    if provider in _ON_CUDA:
        return _first_cuda_device()
    return _all_devices()


def _all_devices() -> list[str]:
    """Those that ONNX Runtime sees, and the variables that choose among them."""
    import onnxruntime

    devices = [offer.device for offer in onnxruntime.get_ep_devices()]
    present = sorted({f"{device.vendor_id}:{device.device_id}" for device in devices})
    selection = [f"{name}={os.environ[name]}" for name in _SELECTING_VARIABLES if name in os.environ]
    return present + selection


def _first_cuda_device() -> list[str]:
    """Its name and UUID. The driver numbers devices as ONNX Runtime sees them, after CUDA_VISIBLE_DEVICES."""
    try:
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError as error:
        raise InputError(f"the runtime needs NVIDIA's driver, which did not load: {error}") from None
    device = ctypes.c_int()
    name = ctypes.create_string_buffer(_NAME_BYTES)
    uuid = ctypes.create_string_buffer(_UUID_BYTES)
    # Each call gives 0 if it succeeds, so the first error ends the chain.
    status = (
        driver.cuInit(0)
        or driver.cuDeviceGet(ctypes.pointer(device), 0)
        or driver.cuDeviceGetName(name, _NAME_BYTES, device)
        or driver.cuDeviceGetUuid(uuid, device)
    )
    if status:
        raise InputError(f"the runtime needs a GPU, and NVIDIA's driver shows none (CUDA error {status})")
    return [name.value.decode(), uuid.raw.hex()]
