"""Timing several networks against each other."""

import time
from collections.abc import Callable, Sequence

import numpy as np
from pydantic import BaseModel, Field

from slimlab.core.options import Options


class LatencyOptions(Options):
    threads: int = Field(1, ge=1, le=1024)
    warmup: int = Field(5, ge=0)
    rounds: int = Field(10, ge=1)
    runs: int = Field(5, ge=1)  # in each round


class Latency(BaseModel):
    """The median time of a call, and its 10th and 90th percentiles."""

    latency_ms: float
    latency_p10_ms: float
    latency_p90_ms: float


def time_interleaved(
    calls: Sequence[Callable[[], object]], options: LatencyOptions, runs: Sequence[int] = ()
) -> list[Latency]:
    """The calls take turns, so that a slow spell of the machine falls on all of them alike.

    `runs` gives each call its own number of timed runs in a round. Its warm-up shrinks in proportion.
    """
    runs = runs or [options.runs] * len(calls)
    for call, run_count in zip(calls, runs, strict=True):
        warmup_count = options.warmup * run_count // options.runs
        for _ in range(warmup_count):
            call()

    seconds_by_call: list[list[float]] = [[] for _ in calls]
    for _ in range(options.rounds):
        for call, run_count, seconds in zip(calls, runs, seconds_by_call, strict=True):
            call()  # refills the caches that the previous network took over
            for _ in range(run_count):
                start = time.perf_counter()
                call()
                seconds.append(time.perf_counter() - start)
    return [_summary(seconds) for seconds in seconds_by_call]


def _summary(seconds: list[float]) -> Latency:
    percentiles_ms = 1000 * np.percentile(seconds, [50, 10, 90])
    median, p10, p90 = percentiles_ms.round(4)
    return Latency(latency_ms=median, latency_p10_ms=p10, latency_p90_ms=p90)
