"""The cells and captions of the tables that people read, as plain text."""

from collections.abc import Callable

from slimlab.core.units import format_count, format_points, format_size
from slimlab.report.comparison import ComparedRow, ComparedRun


def _times(ratio: float | None) -> str:
    return "-" if ratio is None else f"{ratio:.1f}x"


def _signed(change: float | None) -> str:
    return "-" if change is None else f"{round(100 * change, 1) + 0:+.1f}"


COLUMNS: dict[str, Callable[[ComparedRow], str]] = {
    "variant": lambda row: row.variant,
    "dtype": lambda row: row.dtype + "*" * row.pareto,
    "params": lambda row: format_count(row.params),
    "fewer": lambda row: _times(row.params_ratio),
    "MACs": lambda row: format_count(row.macs),
    "size": lambda row: format_size(row.size_bytes),
    "smaller": lambda row: _times(row.size_ratio),
    "P": lambda row: format_points(row.precision),
    "R": lambda row: format_points(row.recall),
    "AP50": lambda row: format_points(row.ap50),
    "change": lambda row: _signed(row.ap50_change),
    "AP": lambda row: format_points(row.ap),
    "ms": lambda row: f"{row.latency_ms:.2f}",
    "faster": lambda row: _times(row.speedup),
}
TEXT_COLUMNS = ("variant", "dtype")
LEGEND = (
    "AP is AP50-95. Ratios and the change in AP50 are against the FP32 baseline in the same runtime. "
    "* marks the Pareto front of AP50, latency and size."
)


def by_runtime(run: ComparedRun) -> dict[str, list[ComparedRow]]:
    runtimes = dict.fromkeys(row.runtime for row in run.rows)
    return {runtime: [row for row in run.rows if row.runtime == runtime] for runtime in runtimes}


def caption(run: ComparedRun) -> str:
    """What the figures were measured on."""
    results, parts = run.results, []
    if data := results.data:
        kind = "synthetic test scenes" if data.synthetic else "test images"
        sizes = " and ".join(map(str, sorted({row.image_size for row in run.rows if row.image_size})))
        parts.append(f"Accuracy on {data.images.get('test')} {kind} of {data.name}, at {sizes} px.")
    if results.machine and (threads := results.latency.get("threads")):
        cpu = ", ".join(map(str, [results.machine.get("cpu"), *results.machine.get("cpu_features", ())]))
        parts.append(f"Median latency of the network on {threads} thread{'s' * (threads > 1)} ({cpu}).")
    return " ".join(parts)
