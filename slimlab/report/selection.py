"""The options of `compare` that filter, order and choose rows."""

from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from pydantic import Field, field_validator

from slimlab.core.errors import suggest
from slimlab.core.units import Count, Milliseconds, Points, Size
from slimlab.report.comparison import ComparedRow, ComparedRun
from slimlab.report.merging import ACCURACY_KEYS, TIME_KEYS
from slimlab.report.ranking import NothingFits, best_by, require_validation_figure, sorted_by
from slimlab.results.gate_options import RowNames

KEYS = (*ACCURACY_KEYS, *TIME_KEYS, "size_bytes", "params", "macs")
_SHORT_KEYS = {"latency": "latency_ms", "size": "size_bytes", "flops": "macs"}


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
        key = _SHORT_KEYS.get(key.lower(), key.lower())
        if key not in KEYS:
            raise ValueError(f"cannot rank by '{key}'; {suggest(key, KEYS)}")
        return key

    @property
    def _limits_accuracy(self) -> bool:
        return self.min_ap50 is not None or self.max_ap_drop is not None

    def apply(self, runs: Sequence[ComparedRun]) -> list[ComparedRun]:
        """The runs with the rows that meet the conditions. `sort` and `best` merge them into one."""
        named = [row for run in runs for row in run.rows if self._is_named(row)]
        self._refuse_unused_names(named)
        if self.best and self._limits_accuracy:
            require_validation_figure([row for row in named if self._is_cheap(row)], "ap50")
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
            return [best_by(kept, self.best, self._limits_accuracy)]
        if self.sort:
            return [sorted_by(kept, self.sort)]
        return kept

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
