"""Timing several networks against each other."""

import os
import platform
import time
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from pydantic import BaseModel, Field

from slimlab.core.options import Options

_NOTABLE_FLAGS = ("avx2", "avx512f", "avx512_vnni", "avx_vnni", "avx512_bf16", "amx_tile", "asimddp", "i8mm")


class LatencyOptions(Options):
    threads: int = Field(1, ge=1, le=1024)
    warmup: int = Field(5, ge=0)
    rounds: int = Field(10, ge=1)
    runs: int = Field(5, ge=1)  # in each round


class Latency(BaseModel):
    latency_ms: float  # the median
    latency_p10_ms: float
    latency_p90_ms: float


def time_interleaved(
    calls: Sequence[Callable[[], object]], options: LatencyOptions, runs: Sequence[int] = ()
) -> list[Latency]:
    """The calls take turns, so that a slow spell of the machine falls on all of them alike.

    `runs` gives each call its own number of timed runs a round.
    """
    runs = runs or [options.runs] * len(calls)
    for call, count in zip(calls, runs, strict=True):
        for _ in range(options.warmup * count // options.runs):
            call()
    seconds: list[list[float]] = [[] for _ in calls]
    for _ in range(options.rounds):
        for call, count, samples in zip(calls, runs, seconds, strict=True):
            call()  # refills the caches that the previous network took over
            for _ in range(count):
                start = time.perf_counter()
                call()
                samples.append(time.perf_counter() - start)
    spreads = ((1000 * np.percentile(samples, [50, 10, 90])).round(4) for samples in seconds)
    return [Latency(latency_ms=mid, latency_p10_ms=low, latency_p90_ms=high) for mid, low, high in spreads]


@cache
def describe_machine() -> dict[str, object]:
    """What latency depends on. Nothing that names the user or the host."""
    from cpuinfo import cpuinfo

    # Its public function also spends a second on measuring the clock.
    cpu = cpuinfo._get_cpu_info_from_proc_cpuinfo()
    cpu = cpu if cpu.get("brand_raw") else cpuinfo.get_cpu_info()
    flags = {flag.replace("_", "") for flag in cpu.get("flags", ())}
    return {
        "cpu": cpu.get("brand_raw", platform.processor()),
        "cpu_features": [flag for flag in _NOTABLE_FLAGS if flag.replace("_", "") in flags],
        "cores": os.cpu_count(),
        "system": f"{platform.system()} {platform.machine()}",
    }
