"""What a user allows a compressed model, and the models that were held against it."""

import math
from collections.abc import Sequence

from pydantic import BaseModel, Field

from slimlab.core.options import Options
from slimlab.core.units import Count, Milliseconds, Size, format_count, format_size

TIE = 0.002  # of the mean of both APs, within which the faster model is the better one
POINT_AS_RATIO = 1.1  # for the closest model, an AP50 point weighs like this excess of a limit


class Point(BaseModel):
    """An exported file on validation data."""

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
    max_ap_drop: float | None = Field(None, ge=-100, le=100)  # AP50 points
    max_size: Size | None = None
    max_latency: Milliseconds | None = None
    max_macs: Count | None = None

    def ap_margin(self, point: Point) -> float:
        """The AP50 left to spare, from 0 to 1."""
        return math.inf if self.max_ap_drop is None else point.ap50_change + self.max_ap_drop / 100 + 1e-9

    def shares(self, point: Point) -> dict[str, float]:
        """For each limit that it exceeds, the share that would fit."""
        pairs = {
            "bytes": (self.max_size, point.size_bytes),
            "latency": (self.max_latency, point.latency_ms),
            "macs": (self.max_macs, point.macs),
        }
        return {kind: limit / value for kind, (limit, value) in pairs.items() if limit and value > limit}

    def misses(self, point: Point) -> list[str]:
        texts = {
            "bytes": f"{format_size(point.size_bytes)} is over {format_size(self.max_size or 0)}",
            "latency": f"{point.latency_ms:.2f} ms is over {self.max_latency or 0:g} ms",
            "macs": f"{format_count(point.macs)} MACs is over {format_count(self.max_macs or 0)}",
        }
        misses = [texts[kind] for kind in self.shares(point)]
        if self.ap_margin(point) < 0:
            misses.append(f"it loses {-100 * point.ap50_change:.2f} AP50, more than {self.max_ap_drop:g}")
        return misses

    def best(self, points: Sequence[Point]) -> Point:
        """The fastest within the budget, or the most accurate if AP has no limit. Or else the closest."""
        within = [point for point in points if not self.misses(point)]
        if not within:
            return min(points, key=lambda point: (self._distance(point), -_quality(point)))
        if self.max_ap_drop is None:
            within = [point for point in within if _quality(point) >= max(map(_quality, within)) - TIE]
        fastest = min(within, key=lambda point: point.latency_ms)
        # Files of one shape differ in time by noise alone.
        alike = (point for point in within if (point.macs, point.dtype) == (fastest.macs, fastest.dtype))
        return max(alike, key=_quality)

    def _distance(self, point: Point) -> float:
        excess = -sum(map(math.log, self.shares(point).values()))
        return excess - 100 * min(0, self.ap_margin(point)) * math.log(POINT_AS_RATIO)


def _quality(point: Point) -> float:
    return (point.val_ap50 + point.val_ap) / 2
