"""Ordering rows by a figure, and choosing the best one."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from slimlab.core.errors import InputError
from slimlab.report.comparison import ComparedRow, ComparedRun
from slimlab.report.merging import ACCURACY_KEYS, merged, why_incomparable
from slimlab.results.file import same_validation_data


class NothingFits(InputError):
    """No row meets the conditions. The command line exits with 1, as for a failed gate."""

    exit_code = 1


def sorted_by(runs: Sequence[ComparedRun], key: str) -> ComparedRun:
    """All rows in one table, the best first. An order is no choice, so accuracy is that on test data."""
    whole = _rankable(runs, key)
    ranking = f"by test {key}" if key in ACCURACY_KEYS else f"by {key}"
    return replace(whole, rows=_best_first(whole.rows, key), ranking=ranking)


def best_by(runs: Sequence[ComparedRun], key: str, filtered_by_accuracy: bool) -> ComparedRun:
    """A table of the one best row. That is a choice, so accuracy is that on validation data."""
    whole = _rankable(runs, key)
    figure = key
    if key in ACCURACY_KEYS:
        figure = f"val_{key}"
        _require_same_validation_data(runs, key)
        require_validation_figure(whole.rows, key)
    rows = _best_first(whole.rows, figure)[:1]
    if rows and getattr(rows[0], figure) is None:
        raise NothingFits(f"no row has a figure for {key}")
    ranking = f"best by {key}"
    if key in ACCURACY_KEYS or filtered_by_accuracy:
        ranking += ", chosen on validation data"
    return replace(whole, rows=rows, ranking=ranking)


def _best_first(rows: Sequence[ComparedRow], figure: str) -> list[ComparedRow]:
    known = [row for row in rows if getattr(row, figure) is not None]
    unknown = [row for row in rows if getattr(row, figure) is None]
    more_is_better = figure.removeprefix("val_") in ACCURACY_KEYS
    return sorted(known, key=attrgetter(figure), reverse=more_is_better) + unknown


def _rankable(runs: Sequence[ComparedRun], key: str) -> ComparedRun:
    reason = why_incomparable(runs, key)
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


def require_validation_figure(rows: Sequence[ComparedRow], key: str) -> None:
    """Refuses rows that have the figure `key` for test data alone."""
    for row in rows:
        if getattr(row, f"val_{key}") is None and getattr(row, key) is not None:
            fix = "run its recipe again"
            if key == "ap_small":
                fix += " with small objects among the validation photos"
            raise InputError(
                f"cannot choose by {key}: '{row.run}' has it for test data only, and a choice needs "
                f"validation data; {fix}, or use --sort"
            )
