"""The figures that set accuracy against what a file costs."""

import math
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from slimlab.report.canvas import PALETTE, add_legend, name_label, new_axes
from slimlab.report.comparison import ComparedRow, ComparedRun
from slimlab.results.file import SearchFacts


class CostAxis(NamedTuple):
    field: str  # of a row
    name: str  # in a figure's file name
    title: str
    label: str
    unit: float  # in the field's own units


LATENCY = CostAxis("latency_ms", "latency", "latency", "latency, ms", 1)
SIZE = CostAxis("size_bytes", "size", "file size", "file size, MB", 1e6)
FLOPS = CostAxis("flops", "flops", "GFLOPs", "GFLOPs", 1e9)
MAX_LEGEND_VARIANTS = 20
_MARKERS = {"fp32": "o", "fp16": "s", "int8": "D"}


def trade_off(run: ComparedRun, rows: Sequence[ComparedRow], cost: CostAxis) -> Axes:
    """Test AP50 against a cost, with a colour for each variant and a marker for each dtype."""
    rows = [row for row in rows if row.ap50 is not None]
    axes = _cost_axes(cost.label, "test AP50")
    points = [(getattr(row, cost.field) / cost.unit, 100 * (row.ap50 or 0)) for row in rows]
    front = _pareto_steps(points)
    axes.step([x for x, _ in front], [y for _, y in front], where="post", color="#aaa", label="Pareto front")
    variants = dict.fromkeys(run.label(row) for row in rows)
    colours = dict(zip(variants, cycle(PALETTE)))
    for row, point in zip(rows, points, strict=True):
        axes.plot(*point, _marker(row.dtype), color=colours[run.label(row)], markersize=5.5)

    # Empty lines give the legend one entry for each colour and marker, and not one for each file.
    for variant, colour in list(colours.items())[:MAX_LEGEND_VARIANTS]:
        axes.plot([], [], color=colour, linewidth=5, label=name_label(variant))
    for dtype in dict.fromkeys(row.dtype for row in rows):
        axes.plot([], [], _marker(dtype), color="#555", markerfacecolor="none", label=name_label(dtype))
    add_legend(axes)
    return axes


def _marker(dtype: str) -> str:
    return _MARKERS.get(dtype, "^")


def _pareto_steps(points: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """The points (cost, AP50) that beat all cheaper ones, and an end of the line at the highest cost."""
    if not points:
        return []
    cheapest_first = sorted(points, key=lambda point: (point[0], -point[1]))
    steps = []
    best_ap50 = -math.inf
    for cost, ap50 in cheapest_first:
        if ap50 > best_ap50:
            steps.append((cost, ap50))
            best_ap50 = ap50
    highest_cost = max(cost for cost, _ in points)
    return [*steps, (highest_cost, best_ap50)]


def search_curve(search: SearchFacts) -> Axes:
    """Each model that `compress` tried, with its interval. Dashed lines are the budget."""
    axes = _cost_axes("latency, ms", "change in validation AP50")
    for point in search.curve:
        misses_budget = not search.budget.allows(point)
        colour = PALETTE[1] if misses_budget else PALETTE[0]
        marker = "x" if misses_budget else "o"
        x = point.latency_ms
        y = 100 * point.ap50_change
        axes.plot([x, x], np.multiply(point.ap50_change_interval, 100), color=colour, alpha=0.4)
        axes.plot(x, y, marker, color=colour)
        axes.annotate(name_label(point.variant), (x, y), (3, 4), textcoords="offset points", fontsize=7)
    if search.budget.max_ap_drop is not None:
        axes.axhline(-search.budget.max_ap_drop, color="#555", linestyle="--", linewidth=1)
    if search.budget.max_latency:
        axes.axvline(search.budget.max_latency, color="#555", linestyle="--", linewidth=1)
    return axes


def _cost_axes(xlabel: str, ylabel: str) -> Axes:
    axes = new_axes(xlabel, ylabel, height=3.5)
    axes.set_xscale("log")
    axes.xaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), minor_formatter=NullFormatter())
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    return axes
