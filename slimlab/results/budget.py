"""What a user allows a compressed model, and the models that were held against it."""

import math
from typing import Literal

from pydantic import BaseModel, Field

from slimlab.core.options import Options
from slimlab.core.units import Count, Milliseconds, Size

Cost = Literal["bytes", "latency", "macs"]
_ROUNDING_SLACK = 1e-9  # so that a drop of exactly `max_ap_drop` holds


class Point(BaseModel):
    """An exported file on validation data. APs are from 0 to 1."""

    variant: str
    dtype: str
    image_size: int
    macs: int
    size_bytes: int
    latency_ms: float
    val_ap50: float
    val_ap: float
    float_ap50: float  # before quantization
    ap50_change: float  # against the dense FP32 file
    ap50_change_interval: tuple[float, float]


class Budget(Options):
    """The limits of `compress`. The search and its report both ask it whether a point is within them."""

    max_ap_drop: float | None = Field(None, ge=-100, le=100)  # AP50 points
    max_size: Size | None = None
    max_latency: Milliseconds | None = None
    max_macs: Count | None = None

    def allows(self, point: Point) -> bool:
        """Whether the point holds every limit."""
        return self.ap_margin(point) >= 0 and not self.shares_to_fit(point)

    def ap_margin(self, point: Point) -> float:
        """The AP50 that the point has to spare, as a fraction. It is negative if the point lost too much."""
        if self.max_ap_drop is None:
            return math.inf
        return point.ap50_change + self.max_ap_drop / 100 + _ROUNDING_SLACK

    def shares_to_fit(self, point: Point) -> dict[Cost, float]:
        """For each cost that is over its limit, the share of it that would fit."""
        shares: dict[Cost, float] = {}
        if self.max_size and point.size_bytes > self.max_size:
            shares["bytes"] = self.max_size / point.size_bytes
        if self.max_latency and point.latency_ms > self.max_latency:
            shares["latency"] = self.max_latency / point.latency_ms
        if self.max_macs and point.macs > self.max_macs:
            shares["macs"] = self.max_macs / point.macs
        return shares
