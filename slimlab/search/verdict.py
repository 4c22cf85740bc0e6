"""Which of the measured models is the answer, and where it misses the budget."""

import math
from collections.abc import Sequence

from slimlab.core.units import format_count, format_size
from slimlab.results.budget import Budget, Point

ACCURACY_TIE = 0.002  # of the mean of both APs, within which the faster model is the better one
AP_POINT_AS_RATIO = 1.1  # for the closest model, a missing AP50 point weighs like this excess of a limit


def misses(budget: Budget, point: Point) -> list[str]:
    """A phrase for each limit that the point does not hold."""
    exceeded = budget.shares_to_fit(point)
    phrases = []
    if budget.max_size and "bytes" in exceeded:
        phrases.append(f"{format_size(point.size_bytes)} is over {format_size(budget.max_size)}")
    if budget.max_latency and "latency" in exceeded:
        phrases.append(f"{point.latency_ms:.2f} ms is over {budget.max_latency:g} ms")
    if budget.max_macs and "macs" in exceeded:
        phrases.append(f"{format_count(point.macs)} MACs is over {format_count(budget.max_macs)}")
    if budget.ap_margin(point) < 0:
        phrases.append(f"it loses {-100 * point.ap50_change:.2f} AP50, more than {budget.max_ap_drop:g}")
    return phrases


def best_point(budget: Budget, points: Sequence[Point]) -> Point:
    """The fastest within the budget, or the most accurate if AP has no limit. Or else the closest."""
    allowed = [point for point in points if budget.allows(point)]
    if not allowed:
        return min(points, key=lambda point: (_distance(budget, point), -_accuracy(point)))

    if budget.max_ap_drop is None:
        top_accuracy = max(_accuracy(point) for point in allowed)
        allowed = [point for point in allowed if _accuracy(point) >= top_accuracy - ACCURACY_TIE]
    fastest = min(allowed, key=lambda point: point.latency_ms)
    # Files of one shape differ in time by noise alone.
    same_shape = [point for point in allowed if point.macs == fastest.macs and point.dtype == fastest.dtype]
    return max(same_shape, key=_accuracy)


def _accuracy(point: Point) -> float:
    return (point.val_ap50 + point.val_ap) / 2


def _distance(budget: Budget, point: Point) -> float:
    """How far the point is outside the budget, as the logarithm of all its excesses multiplied."""
    cost_excess = -sum(math.log(share) for share in budget.shares_to_fit(point).values())
    missing_ap_points = 100 * max(0, -budget.ap_margin(point))
    return cost_excess + missing_ap_points * math.log(AP_POINT_AS_RATIO)
