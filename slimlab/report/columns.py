"""The cells and captions of the tables that people read, as plain text."""

from collections.abc import Callable
from typing import Any, NamedTuple

from slimlab.core.units import format_count, format_points, format_size
from slimlab.report.comparison import ComparedRow, ComparedRun
from slimlab.results.file import DataFacts

_SPLIT_NAMES = {"train": "training", "val": "validation"}
_LEFT_OUT_REASONS = {"twins": "with a twin in an earlier split", "seen": "that the model was trained on"}


def times(ratio: float) -> str:
    return f"{ratio:.{1 if ratio >= 0.5 else 2}f}x"


def signed(change: float) -> str:
    return f"{round(100 * change, 1) + 0:+.1f}"


def interval(ends: tuple[float, float]) -> str:
    return " to ".join(map(signed, ends)) if any(ends) else "-"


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
    title: str
    rows: list[dict[str, Cell]]


def sheets(run: ComparedRun) -> list[Sheet]:
    """A table for each runtime, or one for all if the rows are ranked."""
    if run.ranking:
        return [Sheet(run.ranking, [cells(run, row, True) for row in run.rows])] * bool(run.rows)
    runtimes = dict.fromkeys(row.runtime for row in run.rows)
    return [
        Sheet(name, [cells(run, row, False) for row in run.rows if row.runtime == name]) for name in runtimes
    ]


def cells(run: ComparedRun, row: ComparedRow, with_runtime: bool) -> dict[str, Cell]:
    texts = {"variant": run.label(row), "dtype": row.dtype + "*" * row.pareto}
    texts |= {"runtime": row.runtime} if with_runtime else {}
    found = {name: Cell(text, text) for name, text in texts.items()}
    for name, (key, show) in _FIGURES.items():
        value = getattr(row, key)
        found[name] = Cell(
            "-" if value is None else show(value), value[0] if isinstance(value, tuple) else value
        )
    for device in run.devices:
        time = row.device_ms.get(device)
        found[f"ms on {device}"] = Cell("-" if time is None else f"{time:.2f}", time)
    return found


def caption(run: ComparedRun) -> str:
    """What the figures were measured on."""
    results = run.results
    smoke_runs = [source.name for source in run.sources if source.smoke]
    sentences = [f"{name} is a smoke run, whose figures mean nothing." for name in smoke_runs]
    synthetic_runs = sorted({row.run for row in run.rows if row.synthetic})
    if results.data:
        sentences.append(_scored_on(results.data, run.rows))
        sentences += _left_out(results.data)
    elif synthetic_runs:
        sentences.append(f"The data of {' and '.join(synthetic_runs)} is synthetic.")
    threads = results.latency.get("threads")
    if results.machine and threads:
        cpu = ", ".join(map(str, [results.machine.get("cpu"), *results.machine.get("cpu_features", ())]))
        sentences.append(f"Median latency on {_counted(threads, 'thread')} ({cpu}).")
    sentences += [f"{variant} failed: {cause}." for variant, cause in results.failed.items()]
    return " ".join(sentences)


def _scored_on(data: DataFacts, rows: list[ComparedRow]) -> str:
    kind = "synthetic test scenes" if data.synthetic else "test images"
    image_sizes = sorted({row.image_size for row in rows if row.image_size})
    sizes = " and ".join(map(str, image_sizes))
    at_sizes = f", at {sizes} px" if sizes else ""
    return f"Accuracy on {data.images.get('test', 'the')} {kind} of {data.name}{at_sizes}."


def _left_out(data: DataFacts) -> list[str]:
    parts = []
    for split, counts in data.left_out.items():
        kind = f"{_SPLIT_NAMES.get(split, split)} photo"
        for reason, count in counts.items():
            if count:
                parts.append(f"{_counted(count, kind)} {_LEFT_OUT_REASONS.get(reason, f'({reason})')}")
    return [f"Left out of scoring: {', '.join(parts)}."] if parts else []


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def gains(row: ComparedRow) -> str:
    """What a file gains and costs, in a sentence."""
    own = f"{row.latency_ms:.2f} ms and {format_size(row.size_bytes)}, at {format_points(row.ap50)} test AP50"
    if row.speedup is None or row.size_ratio is None or row.ap50_change is None:
        return f"It takes {own}."
    spread = f" (95% interval {interval(ends)})" if (ends := row.ap50_change_interval) and any(ends) else ""
    return (
        f"It takes {own}. Against the FP32 baseline that is {times(row.speedup)} as fast and "
        f"{times(row.size_ratio)} smaller, and AP50 changes by {signed(row.ap50_change)}{spread}."
    )
