"""What a device must offer: it describes itself, and it times files."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pydantic import BaseModel

from slimlab.devices.latency import Latency, LatencyOptions


class NetworkRun(NamedTuple):
    """A file, the runtime to load it in, and an input to give it."""

    path: Path
    runtime: str
    images: np.ndarray


class Times(BaseModel):
    """How long a file took on one photo. The latencies are the network's, for all of the photo's inputs."""

    latency_ms: float
    latency_p10_ms: float | None = None
    latency_p90_ms: float | None = None
    inputs: int = 1  # one for the whole photo, and one for each tile
    photo_ms: float | None = None  # with letterboxing and NMS
    photo_wh: tuple[int, int] | None = None


class Device(ABC):
    """A machine that times files. What the files are made for is a `Target`.

    Times are comparable only within one call, in which the files take turns.
    """

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """What its speed depends on, as JSON for the results. Nothing in it names the user or the host."""

    def identity(self, runtime: str) -> Any:
        """For cache keys, as JSON: whatever keeps this device's times in `runtime` apart from another's."""
        return self.describe()

    @abstractmethod
    def time_files(
        self, files: Sequence[tuple[Path, str]], photo: np.ndarray, options: LatencyOptions
    ) -> list[Times]:
        """Times each exported file, in the runtime named with it, on an RGB photo (height, width, 3)."""

    @abstractmethod
    def time_networks(self, runs: Sequence[NetworkRun], options: LatencyOptions) -> list[Latency]:
        """Times bare networks, which need not be detectors, as a target does to learn its prices."""
