"""Rows of one or more runs, each with its ratios to the baseline and its place on the Pareto front."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from slimlab.report.advice import Advice, advise
from slimlab.results.file import BASELINE, Results
from slimlab.results.row import Row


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
    val_ap50_change: float | None = None
    pareto: bool = False
    device_ms: dict[str, float] = {}  # the latency of the same file, by the name of each `bench`


@dataclass(frozen=True)
class ComparedRun:
    """A run's rows as `compare` returns them, or those of several runs merged into one table."""

    results: Results
    rows: list[ComparedRow]
    ranking: str | None = None  # how the rows were ordered or picked, if they were
    parts: tuple["ComparedRun", ...] = ()  # the runs that were merged into it
    narrowed: bool = False  # by test accuracy or to the best row, which leaves no fair choice to make
    inputs: tuple[Path, ...] = ()  # every file that the comparison was made from

    @property
    def sources(self) -> list[Results]:
        """The results that the rows came from."""
        return [part.results for part in self.parts or [self]]

    @property
    def advice(self) -> Advice:
        """Which row to ship and why, or why none is recommended."""
        return advise(self.rows, self.sources, self.narrowed)

    @property
    def devices(self) -> list[str]:
        """The names of the machines on which `bench` timed some of these files."""
        return list(dict.fromkeys(device for row in self.rows for device in row.device_ms))

    def label(self, row: ComparedRow) -> str:
        """The row's variant, after its run's name where runs were merged."""
        return f"{row.run}/{row.variant}" if self.parts else row.variant

    def rows_by_runtime(self) -> dict[str, list[ComparedRow]]:
        grouped: dict[str, list[ComparedRow]] = {}
        for row in self.rows:
            grouped.setdefault(row.runtime, []).append(row)
        return grouped

    def featured_row(self) -> ComparedRow | None:
        """The row that the page shows in detail: the one that `advice` recommends, or else the first."""
        if not self.rows:
            return None
        return self.rows[self.advice.index or 0]


def compare_results(runs: Sequence[Results], benches: Sequence[Results] = ()) -> list[ComparedRun]:
    """A row is only set against rows of its own run and runtime, which share its data and machine."""
    compared = []
    for results in runs:
        rows = [_compared(row, results, benches) for row in results.rows]
        compared.append(ComparedRun(results, mark_pareto_front(rows)))
    return compared


def same_file(one: Row, other: Row) -> bool:
    """Whether two rows measured the same file in the same runtime."""
    return one.digest is not None and (one.digest, one.runtime) == (other.digest, other.runtime)


def mark_pareto_front(rows: Sequence[ComparedRow]) -> list[ComparedRow]:
    """Copies of the rows, with `pareto` set on those that no other row dominates."""
    marked = []
    for row in rows:
        is_dominated = any(_dominates(other, row) for other in rows)
        marked.append(row.model_copy(update={"pareto": not is_dominated}))
    return marked


def _compared(row: Row, results: Results, benches: Sequence[Results]) -> ComparedRow:
    added: dict[str, object] = {
        "run": results.name,
        "device_ms": _bench_times(row, benches),
        "synthetic": bool(results.data and results.data.synthetic),
    }
    baseline = _baseline_of(row, results)
    if baseline:
        added |= {
            "params_ratio": baseline.params / row.params,
            "macs_ratio": baseline.macs / row.macs,
            "size_ratio": baseline.size_bytes / row.size_bytes,
            "speedup": baseline.latency_ms / row.latency_ms,
            "ap50_change": _change(row.ap50, baseline.ap50),
            "ap_change": _change(row.ap, baseline.ap),
            "val_ap50_change": _change(row.val_ap50, baseline.val_ap50),
        }
    # Rows that `compare` wrote as JSON bring ratios of their own, which may be against another baseline.
    computed = ComparedRow.model_fields.keys() - Row.model_fields.keys()
    return ComparedRow.model_validate(row.model_dump(exclude=computed) | added)


def _bench_times(row: Row, benches: Sequence[Results]) -> dict[str | None, float]:
    latency_ms_by_device = {}
    for bench in benches:
        for timed in bench.rows:
            if same_file(row, timed):
                latency_ms_by_device[bench.device] = timed.latency_ms
    return latency_ms_by_device


def _baseline_of(row: Row, results: Results) -> Row | None:
    for other in results.rows:
        if (other.variant, other.dtype, other.runtime) == (BASELINE, "fp32", row.runtime):
            return other
    return None


def _change(value: float | None, baseline: float | None) -> float | None:
    return None if value is None or baseline is None else value - baseline


def _dominates(one: Row, other: Row) -> bool:
    """In the same runtime, no worse in AP50, latency and size, and better in one."""
    if one.runtime != other.runtime:
        return False
    advantages = [
        (one.ap50 or 0) - (other.ap50 or 0),
        other.latency_ms - one.latency_ms,
        other.size_bytes - one.size_bytes,
    ]
    return min(advantages) >= 0 and max(advantages) > 0
