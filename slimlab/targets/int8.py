"""What a quantizer is told: how to round, on which images, and how much accuracy it may lose."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from slimlab.metrics.evaluate import Network

# Each gives a letterboxed uint8 image (H, W, 3) when it is called, so that they need not all be in memory.
LazyImages = Sequence[Callable[[], np.ndarray]]


@dataclass(frozen=True)
class Int8Scheme:
    """How a target's INT8 files round, which `qat` imitates. Weights have one scale for each filter."""

    reduce_range: bool  # weights have 7 bits, not 8
    symmetric_activations: bool  # without zero points
    float_predictions: bool  # the prediction convolutions keep float weights and outputs


@dataclass(frozen=True)
class AccuracyControl:
    """Layers go back to float until `score` has dropped by no more than `max_drop`."""

    score: Callable[[Network], float]
    max_drop: float


@dataclass(frozen=True)
class Calibration:
    """The images whose activations set the ranges, and the rest of a quantizer's orders."""

    images: LazyImages
    scheme: Int8Scheme
    accuracy_control: AccuracyControl | None = None
