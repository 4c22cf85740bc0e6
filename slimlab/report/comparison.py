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
    results: Results
    rows: list[ComparedRow]
    ranking: str | None = None  # how the rows were ordered or picked, if they were
    parts: tuple["ComparedRun", ...] = ()  # the runs that were merged into it
    narrowed: bool = False  # by test accuracy or to the best row, which leaves no fair choice to make
    inputs: tuple[Path, ...] = ()  # every file that the comparison was made from

    @property
    def sources(self) -> list[Results]:
        return [part.results for part in self.parts or [self]]

    @property
    def advice(self) -> Advice:
        return advise(self.rows, self.sources, self.narrowed)

    @property
    def devices(self) -> list[str]:
        return list(dict.fromkeys(device for row in self.rows for device in row.device_ms))

    def label(self, row: ComparedRow) -> str:
        return f"{row.run}/{row.variant}" if self.parts else row.variant


def compare_results(runs: Sequence[Results], benches: Sequence[Results] = ()) -> list[ComparedRun]:
    """A row is only set against rows of its own run and runtime, which share its data and machine."""
    return [ComparedRun(one, with_fronts([_compared(row, one, benches) for row in one.rows])) for one in runs]


def same_file(one: Row, other: Row) -> bool:
    return one.digest is not None and (one.digest, one.runtime) == (other.digest, other.runtime)


def with_fronts(rows: Sequence[ComparedRow]) -> list[ComparedRow]:
    return [
        row.model_copy(update={"pareto": not any(_dominates(other, row) for other in rows)}) for row in rows
    ]


def _compared(row: Row, results: Results, benches: Sequence[Results]) -> ComparedRow:
    added: dict[str, object] = {
        "run": results.name,
        "device_ms": {
            b.device: other.latency_ms for b in benches for other in b.rows if same_file(row, other)
        },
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


def _baseline_of(row: Row, results: Results) -> Row | None:
    for other in results.rows:
        if (other.variant, other.dtype, other.runtime) == (BASELINE, "fp32", row.runtime):
            return other
    return None


def _change(value: float | None, baseline: float | None) -> float | None:
    return None if value is None or baseline is None else value - baseline


def _dominates(one: Row, other: Row) -> bool:
    """In the same runtime, no worse in AP50, latency and size, and better in one."""
    ours, theirs = ((-(row.ap50 or 0), row.latency_ms, row.size_bytes) for row in (one, other))
    return (
        one.runtime == other.runtime
        and ours != theirs
        and all(a <= b for a, b in zip(ours, theirs, strict=True))
    )
