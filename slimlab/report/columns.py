"""The columns and cells of the tables that people read, as plain text."""

from collections.abc import Callable
from typing import Any, NamedTuple

from slimlab.core.units import format_count, format_points, format_size
from slimlab.report.comparison import ComparedRow, ComparedRun


def times(ratio: float) -> str:
    """A ratio, like '3.2x' or '0.25x'."""
    decimals = 1 if ratio >= 0.5 else 2
    return f"{ratio:.{decimals}f}x"


def signed(change: float) -> str:
    """A change in AP, in points and with its sign. One that rounds to zero is '+0.0'."""
    return f"{100 * change:+z.1f}"


def interval(ends: tuple[float, float]) -> str:
    """The ends of a change's interval. The baseline's own, from 0 to 0, is a dash."""
    return " to ".join(map(signed, ends)) if any(ends) else "-"


# By heading: the row's field, and how it is written.
_FIGURES: dict[str, tuple[str, Callable[[Any], str]]] = {
    "params": ("params", format_count),
    "fewer": ("params_ratio", times),
    "MACs": ("macs", format_count),
    "size": ("size_bytes", format_size),
    "smaller": ("size_ratio", times),
    "P": ("precision", format_points),
    "R": ("recall", format_points),
    "AP50": ("ap50", format_points),
    "change": ("ap50_change", signed),
    "95% interval": ("ap50_change_interval", interval),
    "AP": ("ap", format_points),
    "AP change": ("ap_change", signed),
    "its interval": ("ap_change_interval", interval),
    "AP small": ("ap_small", format_points),
    "ms": ("latency_ms", "{:.2f}".format),
    "faster": ("speedup", times),
    "photo ms": ("photo_ms", "{:.2f}".format),
}
# Where a table does not fit, columns are dropped in this order.
DISPENSABLE = (
    "its interval",
    "AP change",
    "AP small",
    "P",
    "R",
    "fewer",
    "MACs",
    "photo ms",
    "params",
    "95% interval",
    "smaller",
    "AP",
)
TEXT_COLUMNS = ("variant", "dtype", "runtime")
LEGEND = (
    "AP is AP50-95. Ratios and changes are against the FP32 baseline of the same run and runtime, and "
    "intervals are from a paired bootstrap over the test photos. ms is the network on one photo with any "
    "tiles, and photo ms adds resizing and NMS. * marks the Pareto front of test AP50, latency and size."
)


class Cell(NamedTuple):
    text: str
    value: str | float | None  # to sort by


class Sheet(NamedTuple):
    """One table. Each row has its cells by heading."""

    title: str
    rows: list[dict[str, Cell]]

    def headings(self, dropped: int = 0) -> list[str]:
        """Without the first `dropped` of the `DISPENSABLE` columns."""
        return [heading for heading in self.rows[0] if heading not in DISPENSABLE[:dropped]]

    def texts(self, headings: list[str]) -> list[list[str]]:
        """Each row's texts under these headings."""
        return [[row[heading].text for heading in headings] for row in self.rows]


def sheets(run: ComparedRun) -> list[Sheet]:
    """A table for each runtime, or one for all if the rows are ranked."""
    if not run.rows:
        return []
    if run.ranking:
        return [Sheet(run.ranking, [cells(run, row, with_runtime=True) for row in run.rows])]
    return [
        Sheet(runtime, [cells(run, row, with_runtime=False) for row in rows])
        for runtime, rows in run.rows_by_runtime().items()
    ]


def cells(run: ComparedRun, row: ComparedRow, with_runtime: bool) -> dict[str, Cell]:
    """One row of a table, by heading."""
    texts = {"variant": run.label(row), "dtype": f"{row.dtype}*" if row.pareto else row.dtype}
    if with_runtime:
        texts["runtime"] = row.runtime
    by_heading = {heading: Cell(text, text) for heading, text in texts.items()}
    for heading, (field, write) in _FIGURES.items():
        by_heading[heading] = _figure_cell(getattr(row, field), write)
    for device in run.devices:
        by_heading[f"ms on {device}"] = _figure_cell(row.device_ms.get(device), "{:.2f}".format)
    return by_heading


def _figure_cell(value: Any, write: Callable[[Any], str]) -> Cell:
    if value is None:
        return Cell("-", None)
    is_interval = isinstance(value, tuple)
    return Cell(write(value), value[0] if is_interval else value)
