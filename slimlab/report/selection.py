"""Filtering, ranking and choosing rows, within what can fairly be compared."""

from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from pydantic import Field, field_validator

from slimlab.core.errors import InputError, suggest
from slimlab.core.options import Options
from slimlab.core.units import Count, Milliseconds, Points, Size
from slimlab.report.comparison import ComparedRow, ComparedRun, with_fronts
from slimlab.report.results import COMPRESSED, Results

ACCURACY_KEYS = ("ap50", "ap", "ap_small", "precision", "recall")
TIME_KEYS = ("latency_ms", "photo_ms")
KEYS = (*ACCURACY_KEYS, *TIME_KEYS, "size_bytes", "params", "macs")
_SHORT = {"latency": "latency_ms", "size": "size_bytes", "flops": "macs"}
SHIP_AP_DROP = 0.01


class Selection(Options):
    variant: str | None = None  # these three take * and ?
    dtype: str | None = None
    runtime: str | None = None
    max_size: Size | None = None
    max_latency: Milliseconds | None = None
    max_macs: Count | None = None
    max_ap_drop: float | None = Field(None, ge=-100, le=100)  # AP50 points
    min_ap50: Points | None = None
    sort: str | None = None
    best: str | None = None

    @field_validator("sort", "best")
    @classmethod
    def _known_key(cls, key: str | None) -> str | None:
        if key is not None and (key := _SHORT.get(key.lower(), key.lower())) not in KEYS:
            raise ValueError(f"cannot rank by '{key}'; {suggest(key, KEYS)}")
        return key

    def apply(self, runs: Sequence[ComparedRun]) -> list[ComparedRun]:
        """Picking the best is a choice, so it goes by validation AP where the rows have it."""
        key, on_val = self.best or self.sort, bool(self.best) and _have_val(runs)
        kept = [replace(run, rows=[row for row in run.rows if self._admits(row, on_val)]) for run in runs]
        if not any(run.rows for run in kept) and any(run.rows for run in runs):
            raise NothingFits("no row meets these conditions")
        if key is None:
            return [run for run in kept if run.rows] or kept
        kept = [run for run in kept if run.rows] or kept
        if reason := obstacle(kept, key):
            raise InputError(f"cannot rank by {key}: {reason}; compare without ranking, or rank by size")
        whole, figure = merged(kept), f"val_{key}" if on_val and key in ("ap50", "ap") else key
        sign = -1 if key in ACCURACY_KEYS else 1
        rows = sorted(
            whole.rows, key=lambda row: (getattr(row, figure) is None, sign * (getattr(row, figure) or 0))
        )
        if not self.best:
            return [replace(whole, rows=rows, ranking=f"by {key}")]
        if rows and getattr(rows[0], figure) is None:
            raise NothingFits(f"no row has a figure for {key}")
        return [
            replace(whole, rows=rows[:1], ranking=f"best by {key}{', chosen on validation data' * on_val}")
        ]

    def _admits(self, row: ComparedRow, on_val: bool) -> bool:
        ap50, change = (row.val_ap50, row.val_ap50_change) if on_val else (row.ap50, row.ap50_change)
        names = (self.variant, row.variant), (self.dtype, row.dtype), (self.runtime, row.runtime)
        limits = (
            (self.max_size, row.size_bytes),
            (self.max_latency, row.latency_ms),
            (self.max_macs, row.macs),
        )
        floors = (self.min_ap50, ap50), (self.max_ap_drop and -self.max_ap_drop, change)
        return (
            all(pattern is None or pattern == name or fnmatchcase(name, pattern) for pattern, name in names)
            and all(limit is None or value <= limit for limit, value in limits)
            and all(low is None or (value is not None and 100 * value >= low - 1e-9) for low, value in floors)
        )


class NothingFits(InputError):
    exit_code = 1


def obstacle(runs: Sequence[ComparedRun], key: str) -> str | None:
    """Why the runs' figures for `key` cannot be set against each other, if so."""
    first, *others = (run.results for run in runs)
    for other in others:
        pair = f"'{first.name}' and '{other.name}'"
        if key in ACCURACY_KEYS and not same_test_data(first, other):
            return f"{pair} were not scored on the same test data"
        if key in TIME_KEYS and (not first.machine or first.machine != other.machine):
            cpus = " and ".join(str(one.machine.get("cpu", "unknown")) for one in (first, other))
            return f"{pair} were timed on different machines ({cpus})"
        if key in TIME_KEYS and first.latency.get("threads") != other.latency.get("threads"):
            return f"{pair} were timed with different numbers of threads"
    return None


def same_test_data(one: Results, other: Results) -> bool:
    if not one.data or not other.data:
        return False
    ours, theirs = one.data.test_fingerprint, other.data.test_fingerprint
    return one.data.fingerprint == other.data.fingerprint or (ours is not None and ours == theirs)


def merged(runs: Sequence[ComparedRun]) -> ComparedRun:
    """All rows in one table, whose caption keeps only what holds for them all."""
    if len(runs) == 1:
        return runs[0]
    other_data, other_machine = obstacle(runs, "ap50"), obstacle(runs, "latency_ms")
    changes: dict[str, object] = {
        "name": ", ".join(run.results.name for run in runs),
        "variants": {},
        "search": None,
    }
    changes |= ({"data": None} if other_data else {}) | ({"machine": {}} if other_machine else {})
    rows = [row for run in runs for row in run.rows]
    rows = (
        [row.model_copy(update={"pareto": False}) for row in rows]
        if other_data or other_machine
        else with_fronts(rows)
    )
    return ComparedRun(runs[0].results.model_copy(update=changes), rows, parts=tuple(runs))


def to_ship(run: ComparedRun) -> ComparedRow | None:
    """The answer of `compress`, or else the fastest file within a point of the best validation AP50."""
    if run.results.search and (answers := [row for row in run.rows if row.variant == COMPRESSED]):
        return answers[0]
    on_val = _have_val([run])

    def ap50(row: ComparedRow) -> float:
        return (row.val_ap50 if on_val else row.ap50) or 0

    floor = max(map(ap50, run.rows), default=0) - SHIP_AP_DROP
    return min((row for row in run.rows if ap50(row) >= floor), key=lambda row: row.latency_ms, default=None)


def _have_val(runs: Sequence[ComparedRun]) -> bool:
    return all(row.val_ap50 is not None for run in runs for row in run.rows)
