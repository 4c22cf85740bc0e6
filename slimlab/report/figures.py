"""The figures that compare exported files."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from slimlab.report.canvas import PALETTE, add_legend, new_axes, shown
from slimlab.report.comparison import ComparedRow, ComparedRun
from slimlab.results.file import SearchFacts
from slimlab.results.row import Row

COSTS = {"latency_ms": ("latency, ms", 1), "size_bytes": ("file size, MB", 1e6), "flops": ("GFLOPs", 1e9)}
MAX_CLASSES = 20  # in one figure
_MARKERS = {"fp32": "o", "fp16": "s", "int8": "D"}


def trade_off(run: ComparedRun, rows: Sequence[ComparedRow], key: str) -> Axes:
    (label, unit), rows = COSTS[key], [row for row in rows if row.ap50 is not None]
    axes = _cost_axes(label, "test AP50")
    points = [(getattr(row, key) / unit, 100 * (row.ap50 or 0)) for row in rows]
    front: list[tuple[float, float]] = []
    for cost, ap50 in sorted(points, key=lambda point: (point[0], -point[1])):
        front += [(cost, ap50)] * (not front or ap50 > front[-1][1])
    front += [(max(points)[0], front[-1][1])] if front else []
    axes.step([x for x, _ in front], [y for _, y in front], where="post", color="#aaa", label="Pareto front")
    colours = dict(zip(dict.fromkeys(map(run.label, rows)), cycle(PALETTE)))
    for row, point in zip(rows, points, strict=True):
        axes.plot(*point, _MARKERS.get(row.dtype, "^"), color=colours[run.label(row)], markersize=5.5)
    for name, colour in list(colours.items())[:MAX_CLASSES]:
        axes.plot([], [], color=colour, linewidth=5, label=shown(name))
    for dtype in dict.fromkeys(row.dtype for row in rows):
        axes.plot([], [], _MARKERS.get(dtype, "^"), color="#555", markerfacecolor="none", label=shown(dtype))
    add_legend(axes)
    return axes


def search_curve(search: SearchFacts) -> Axes:
    axes = _cost_axes("latency, ms", "change in validation AP50")
    for point in search.curve:
        within = not search.budget.misses(point)
        x, y, colour = point.latency_ms, 100 * point.ap50_change, PALETTE[not within]
        axes.plot([x, x], np.multiply(point.ap50_change_interval, 100), color=colour, alpha=0.4)
        axes.plot(x, y, "o" if within else "x", color=colour)
        axes.annotate(shown(point.variant), (x, y), (3, 4), textcoords="offset points", fontsize=7)
    if search.budget.max_ap_drop is not None:
        axes.axhline(-search.budget.max_ap_drop, color="#555", linestyle="--", linewidth=1)
    if search.budget.max_latency:
        axes.axvline(search.budget.max_latency, color="#555", linestyle="--", linewidth=1)
    return axes


def precision_recall(rows: Mapping[str, Row]) -> Axes:
    axes = new_axes("recall", "precision at IoU 0.5, mean over classes")
    for name, row in rows.items():
        if curves := [figures.precisions for figures in row.per_class.values() if figures.precisions]:
            axes.plot(np.linspace(0, 1, len(curves[0])), np.mean(curves, axis=0), label=shown(name))
    axes.set(xlim=(0, 1), ylim=(0, 1.02))
    add_legend(axes)
    return axes


def ap_by_class(rows: Mapping[str, Row]) -> Axes:
    series = {name: {key: one.ap50 for key, one in row.per_class.items()} for name, row in rows.items()}
    return bars("test AP50", series, 100)


def ap_by_size(rows: Mapping[str, Row]) -> Axes:
    sizes = "small", "medium", "large"
    return bars(
        "test AP50-95", {n: {s: getattr(row, f"ap_{s}") for s in sizes} for n, row in rows.items()}, 100
    )


def bars(label: str, series: Mapping[str, Mapping[str, float | None]], scale: float = 1) -> Axes:
    """A group of bars for each key that has a value, up to `MAX_CLASSES`."""
    known = list(
        dict.fromkeys(key for values in series.values() for key in values if values[key] is not None)
    )
    keys, step = known[:MAX_CLASSES], 0.8 / len(series)
    label += f" (the first {len(keys)} of {len(known)})" * (len(known) > len(keys))
    axes = new_axes(label, height=max(3, 1.2 + len(keys) * max(0.2, 0.09 * len(series))))
    for index, (name, values) in enumerate(series.items()):
        widths = [scale * (values.get(key) or 0) for key in keys]
        axes.barh(np.arange(len(keys)) - 0.4 + (index + 0.5) * step, widths, step, label=shown(name))
    axes.set_yticks(range(len(keys)), list(map(shown, keys)))
    axes.invert_yaxis()
    axes.grid(False, axis="y")
    add_legend(axes)
    return axes


def confusion(row: Row) -> Axes:
    """Of the commonest classes. Columns go by the rows' numbers, because long names would not fit."""
    matrix, names = np.array(row.confusion), [*row.per_class]
    common = np.sort(np.argsort(-matrix[:-1].sum(axis=1), kind="stable")[:MAX_CLASSES])
    matrix = matrix[np.ix_(*[[*common, -1]] * 2)]
    axes = new_axes("found", "labelled", height=max(3, 0.2 * len(matrix)))
    axes.grid(False)
    shares = matrix / matrix.sum(axis=1, keepdims=True).clip(1)
    shares[-1] = matrix[-1] / max(1, matrix.sum(axis=1).max())
    axes.pcolormesh(*[np.arange(len(matrix))] * 2, shares, cmap="Blues", vmin=0, vmax=1.1)
    for (y, x), count in np.ndenumerate(matrix):
        if count:
            colour, size = "white" if shares[y, x] > 0.55 else "black", min(9, 70 / len(matrix))
            axes.text(x, y, str(count), ha="center", va="center", color=colour, fontsize=size)
    axes.set_xticks(range(len(matrix)), [*(str(index + 1) for index in common), "none"])
    axes.set_yticks(
        range(len(matrix)), [*(f"{shown(names[index])} ({index + 1})" for index in common), "none"]
    )
    axes.invert_yaxis()
    return axes


def _cost_axes(xlabel: str, ylabel: str) -> Axes:
    axes = new_axes(xlabel, ylabel, height=3.5)
    axes.set_xscale("log")
    axes.xaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), minor_formatter=NullFormatter())
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    return axes
