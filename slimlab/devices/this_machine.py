"""The machine that slimlab runs on, as a device."""

import os
import platform
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from slimlab.devices.accelerators import accelerator_of
from slimlab.devices.base import Device, NetworkRun, Times
from slimlab.devices.latency import Latency, LatencyOptions, time_interleaved
from slimlab.inference.predictor import Predictor
from slimlab.inference.runtimes import load_session

PHOTO_RUNS = 1  # in each round; with tiles, one photo is dozens of runs
_NOTABLE_FLAGS = ("avx2", "avx512f", "avx512_vnni", "avx_vnni", "avx512_bf16", "amx_tile", "asimddp", "i8mm")


class ThisMachine(Device):
    """Times files in this process."""

    def describe(self) -> dict[str, Any]:
        return _description()

    def identity(self, runtime: str) -> Any:
        return [self.describe(), accelerator_of(runtime)]

    def time_files(
        self, files: Sequence[tuple[Path, str]], photo: np.ndarray, options: LatencyOptions
    ) -> list[Times]:
        predictors = [Predictor(path, runtime=runtime, threads=options.threads) for path, runtime in files]
        network_calls = [partial(one.session, next(one.inputs(photo))) for one in predictors]
        photo_calls = [partial(one, photo) for one in predictors]
        runs = [options.runs] * len(network_calls) + [PHOTO_RUNS] * len(photo_calls)
        latencies = time_interleaved(network_calls + photo_calls, options, runs)

        height, width = photo.shape[:2]
        times = []
        for index, predictor in enumerate(predictors):
            one_input = latencies[index]
            whole_photo = latencies[len(network_calls) + index]
            inputs = len(predictor.views(photo))
            file_times = Times(
                latency_ms=round(inputs * one_input.latency_ms, 4),
                latency_p10_ms=round(inputs * one_input.latency_p10_ms, 4),
                latency_p90_ms=round(inputs * one_input.latency_p90_ms, 4),
                photo_ms=whole_photo.latency_ms,
                inputs=inputs,
                photo_wh=(width, height),
            )
            times.append(file_times)
        return times

    def time_networks(self, runs: Sequence[NetworkRun], options: LatencyOptions) -> list[Latency]:
        calls = []
        for run in runs:
            session = load_session(run.path, run.runtime, options.threads)
            calls.append(partial(session, run.images))
        return time_interleaved(calls, options)


THIS_MACHINE = ThisMachine()


@cache
def _description() -> dict[str, Any]:
    from cpuinfo import cpuinfo

    # Its public function also spends a second on measuring the clock, so that one comes second.
    cpu = cpuinfo._get_cpu_info_from_proc_cpuinfo()
    if not cpu.get("brand_raw"):
        cpu = cpuinfo.get_cpu_info()
    flags = {flag.replace("_", "") for flag in cpu.get("flags", ())}  # systems spell them differently
    return {
        "cpu": cpu.get("brand_raw", platform.processor()),
        "cpu_features": [flag for flag in _NOTABLE_FLAGS if flag.replace("_", "") in flags],
        "cores": os.cpu_count(),
        "system": f"{platform.system()} {platform.machine()}",
    }
