"""Timing exported files against each other on one photo."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from slimlab.devices.latency import LatencyOptions, time_interleaved
from slimlab.inference.predictor import Predictor

PHOTO_RUNS = 1  # in each round; with tiles, one photo is dozens of runs


def time_files(
    files: Sequence[tuple[Path, str]], photo: np.ndarray, options: LatencyOptions
) -> list[dict[str, Any]]:
    """A row's figures for each file and runtime. With tiles, the photo is many inputs."""
    predictors = [Predictor(path, runtime=name, threads=options.threads) for path, name in files]
    calls = [partial(one.session, next(one.inputs(photo))) for one in predictors]
    runs = [options.runs] * len(calls) + [PHOTO_RUNS] * len(calls)
    times = time_interleaved([*calls, *(partial(one, photo) for one in predictors)], options, runs)
    rows = []
    for predictor, network, whole in zip(predictors, times, times[len(calls) :], strict=False):
        inputs = len(predictor.views(photo))
        scaled = {key: round(inputs * value, 4) for key, value in network}
        rows.append(scaled | {"photo_ms": whole.latency_ms, "inputs": inputs, "photo_wh": photo.shape[1::-1]})
    return rows
