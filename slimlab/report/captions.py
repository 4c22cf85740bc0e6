"""The sentences that go with a table: what it was measured on, and what a file gains."""

from slimlab.core.text import counted
from slimlab.core.units import format_points, format_size
from slimlab.report.columns import interval, signed, times
from slimlab.report.comparison import ComparedRow, ComparedRun
from slimlab.results.file import DataFacts

_SPLIT_NAMES = {"train": "training", "val": "validation"}
_LEFT_OUT_REASONS = {"twins": "with a twin in an earlier split", "seen": "that the model was trained on"}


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
        features = results.machine.get("cpu_features", ())
        cpu = ", ".join(map(str, [results.machine.get("cpu"), *features]))
        sentences.append(f"Median latency on {counted(threads, 'thread')} ({cpu}).")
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
                explanation = _LEFT_OUT_REASONS.get(reason, f"({reason})")
                parts.append(f"{counted(count, kind)} {explanation}")
    return [f"Left out of scoring: {', '.join(parts)}."] if parts else []


def gains(row: ComparedRow) -> str:
    """What a file costs, and what it gains against the baseline if there is one."""
    size = format_size(row.size_bytes)
    costs = f"It takes {row.latency_ms:.2f} ms and {size}, at {format_points(row.ap50)} test AP50."
    if row.speedup is None or row.size_ratio is None or row.ap50_change is None:
        return costs
    change = signed(row.ap50_change)
    if row.ap50_change_interval and any(row.ap50_change_interval):
        change += f" (95% interval {interval(row.ap50_change_interval)})"
    return (
        f"{costs} Against the FP32 baseline that is {times(row.speedup)} as fast and "
        f"{times(row.size_ratio)} smaller, and AP50 changes by {change}."
    )
