"""Rows of one or more runs, each with its ratios to the baseline and its place on the Pareto front."""

from collections.abc import Sequence
from dataclasses import dataclass

from slimlab.report.results import BASELINE, Results, Row


class ComparedRow(Row):
    """Ratios are the baseline's figure over this row's, so more is better. None without a baseline."""

    run: str
    synthetic: bool
    params_ratio: float | None = None
    macs_ratio: float | None = None
    size_ratio: float | None = None
    speedup: float | None = None
    ap50_change: float | None = None
    ap_change: float | None = None
    pareto: bool


@dataclass(frozen=True)
class ComparedRun:
    results: Results
    rows: list[ComparedRow]


def compare_results(runs: Sequence[Results]) -> list[ComparedRun]:
    """A row is only set against rows of its own run and runtime, which share its data and machine."""
    return [ComparedRun(results, [_compared(row, results) for row in results.rows]) for results in runs]


def _compared(row: Row, results: Results) -> ComparedRow:
    rivals = [other for other in results.rows if other.runtime == row.runtime]
    added = {
        "run": results.name,
        "synthetic": bool(results.data and results.data.synthetic),
        "pareto": not any(_dominates(other, row) for other in rivals),
    }
    if baseline := next(
        (other for other in rivals if (other.variant, other.dtype) == (BASELINE, "fp32")), None
    ):
        added |= {
            "params_ratio": baseline.params / row.params,
            "macs_ratio": baseline.macs / row.macs,
            "size_ratio": baseline.size_bytes / row.size_bytes,
            "speedup": baseline.latency_ms / row.latency_ms,
            "ap50_change": _change(row.ap50, baseline.ap50),
            "ap_change": _change(row.ap, baseline.ap),
        }
    return ComparedRow.model_validate(row.model_dump() | added)


def _change(value: float | None, baseline: float | None) -> float | None:
    return None if value is None or baseline is None else value - baseline


def _dominates(one: Row, other: Row) -> bool:
    """No worse in AP50, latency and size, and better in one."""
    ours, theirs = ((-(row.ap50 or 0), row.latency_ms, row.size_bytes) for row in (one, other))
    return ours != theirs and all(a <= b for a, b in zip(ours, theirs, strict=True))
