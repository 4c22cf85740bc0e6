"""Filtering, ranking and choosing rows, within what can fairly be compared."""

from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from operator import attrgetter

from pydantic import Field, field_validator

from slimlab.core.errors import InputError, suggest
from slimlab.core.units import Count, Milliseconds, Points, Size
from slimlab.report.comparison import ComparedRow, ComparedRun, with_fronts
from slimlab.results.file import same_test_data, same_validation_data
from slimlab.results.gate_options import RowNames

ACCURACY_KEYS = ("ap50", "ap", "ap_small", "precision", "recall")
TIME_KEYS = ("latency_ms", "photo_ms")
KEYS = (*ACCURACY_KEYS, *TIME_KEYS, "size_bytes", "params", "macs")
_SHORT = {"latency": "latency_ms", "size": "size_bytes", "flops": "macs"}


class Selection(RowNames):
    """Its names take * and ?. With `best` it is a choice, and then reads no figure of the test data."""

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
        if key is None:
            return None
        key = _SHORT.get(key.lower(), key.lower())
        if key not in KEYS:
            raise ValueError(f"cannot rank by '{key}'; {suggest(key, KEYS)}")
        return key

    @property
    def _limits_accuracy(self) -> bool:
        return self.min_ap50 is not None or self.max_ap_drop is not None

    def apply(self, runs: Sequence[ComparedRun]) -> list[ComparedRun]:
        named = [row for run in runs for row in run.rows if self._is_named(row)]
        self._refuse_unused_names(named)
        if self.best and self._limits_accuracy:
            _require_figure([row for row in named if self._is_cheap(row)], "ap50")
        narrowed = bool(self.best) or self._limits_accuracy
        kept = []
        for run in runs:
            rows = [row for row in run.rows if self._admits(row)]
            if rows:
                kept.append(replace(run, rows=rows, narrowed=narrowed))
        if named and not kept:
            raise NothingFits("no row meets these conditions")
        kept = kept or list(runs)
        if self.best:
            return [self._best_of(kept, self.best)]
        if self.sort:
            whole = _rankable(kept, self.sort)
            ranking = f"by test {self.sort}" if self.sort in ACCURACY_KEYS else f"by {self.sort}"
            return [replace(whole, rows=_best_first(whole.rows, self.sort), ranking=ranking)]
        return kept

    def _best_of(self, runs: Sequence[ComparedRun], key: str) -> ComparedRun:
        whole = _rankable(runs, key)
        figure = key
        if key in ACCURACY_KEYS:
            figure = f"val_{key}"
            _require_same_validation_data(runs, key)
            _require_figure(whole.rows, key)
        rows = _best_first(whole.rows, figure)[:1]
        if rows and getattr(rows[0], figure) is None:
            raise NothingFits(f"no row has a figure for {key}")
        ranking = f"best by {key}"
        if key in ACCURACY_KEYS or self._limits_accuracy:
            ranking += ", chosen on validation data"
        return replace(whole, rows=rows, ranking=ranking)

    def _refuse_unused_names(self, named: Sequence[ComparedRow]) -> None:
        for key, patterns in self.filters().items():
            for pattern in patterns:
                if not any(_matches(getattr(row, key), pattern) for row in named):
                    raise NothingFits(f"no row with the {key} '{pattern}' meets these conditions")

    def _admits(self, row: ComparedRow) -> bool:
        return self._is_named(row) and self._is_cheap(row) and self._is_accurate(row)

    def _is_named(self, row: ComparedRow) -> bool:
        for key, patterns in self.filters().items():
            if not any(_matches(getattr(row, key), pattern) for pattern in patterns):
                return False
        return True

    def _is_cheap(self, row: ComparedRow) -> bool:
        limits = {"size_bytes": self.max_size, "latency_ms": self.max_latency, "macs": self.max_macs}
        return all(limit is None or getattr(row, key) <= limit for key, limit in limits.items())

    def _is_accurate(self, row: ComparedRow) -> bool:
        ap50 = row.val_ap50 if self.best else row.ap50
        change = row.val_ap50_change if self.best else row.ap50_change
        least_change = None if self.max_ap_drop is None else -self.max_ap_drop
        return _reaches(ap50, self.min_ap50) and _reaches(change, least_change)


def _matches(name: str, pattern: str) -> bool:
    return name == pattern or fnmatchcase(name, pattern)


def _reaches(share: float | None, floor_points: float | None) -> bool:
    if floor_points is None:
        return True
    return share is not None and 100 * share >= floor_points - 1e-9


def _best_first(rows: Sequence[ComparedRow], figure: str) -> list[ComparedRow]:
    known = [row for row in rows if getattr(row, figure) is not None]
    unknown = [row for row in rows if getattr(row, figure) is None]
    more_is_better = figure.removeprefix("val_") in ACCURACY_KEYS
    return sorted(known, key=attrgetter(figure), reverse=more_is_better) + unknown


def _rankable(runs: Sequence[ComparedRun], key: str) -> ComparedRun:
    reason = obstacle(runs, key)
    if reason:
        raise InputError(f"cannot rank by {key}: {reason}; compare without ranking, or rank by size")
    return merged(runs)


def _require_same_validation_data(runs: Sequence[ComparedRun], key: str) -> None:
    first, *others = (run.results for run in runs)
    for other in others:
        if not same_validation_data(first, other):
            raise InputError(
                f"cannot choose by {key}: '{first.name}' and '{other.name}' are not known to share their "
                "validation data; choose within one run, or use --sort"
            )


def _require_figure(rows: Sequence[ComparedRow], key: str) -> None:
    for row in rows:
        if getattr(row, f"val_{key}") is None and getattr(row, key) is not None:
            fix = "run its recipe again"
            if key == "ap_small":
                fix += " with small objects among the validation photos"
            raise InputError(
                f"cannot choose by {key}: '{row.run}' has it for test data only, and a choice needs "
                f"validation data; {fix}, or use --sort"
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


def merged(runs: Sequence[ComparedRun]) -> ComparedRun:
    """All rows in one table, whose caption keeps only what holds for them all."""
    if len(runs) == 1:
        return runs[0]
    failed = {}
    for run in runs:
        for variant, cause in run.results.failed.items():
            failed[f"{run.results.name}/{variant}"] = cause
    name = ", ".join(run.results.name for run in runs)
    results = runs[0].results.model_copy(
        update={"name": name, "variants": {}, "search": None, "failed": failed}
    )
    other_data = obstacle(runs, "ap50")
    other_machine = obstacle(runs, "latency_ms")
    if other_data:
        results.data = None
    elif results.data and any(_left_out(run) != results.data.left_out for run in runs):
        results.data = results.data.model_copy(update={"left_out": {}})
    if other_machine:
        results.machine = {}
    rows = [row for run in runs for row in run.rows]
    if other_data or other_machine:
        rows = [row.model_copy(update={"pareto": False}) for row in rows]
    else:
        rows = with_fronts(rows)
    return ComparedRun(results, rows, parts=tuple(runs), narrowed=any(run.narrowed for run in runs))


def _left_out(run: ComparedRun) -> dict[str, dict[str, int]]:
    return run.results.data.left_out if run.results.data else {}


def to_ship(run: ComparedRun) -> ComparedRow | None:
    """The row that the page shows in detail: the one that `run.advice` recommends, or else the first."""
    return run.rows[run.advice.index or 0] if run.rows else None
