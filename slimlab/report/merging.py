"""Whether runs can fairly be set against each other, and their rows in one table."""

from collections.abc import Sequence

from slimlab.report.comparison import ComparedRun, mark_pareto_front
from slimlab.results.file import same_test_data

ACCURACY_KEYS = ("ap50", "ap", "ap_small", "precision", "recall")
TIME_KEYS = ("latency_ms", "photo_ms")


def why_incomparable(runs: Sequence[ComparedRun], key: str) -> str | None:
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
    other_data = why_incomparable(runs, "ap50")
    other_machine = why_incomparable(runs, "latency_ms")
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
        rows = mark_pareto_front(rows)
    return ComparedRun(results, rows, parts=tuple(runs), narrowed=any(run.narrowed for run in runs))


def _left_out(run: ComparedRun) -> dict[str, dict[str, int]]:
    return run.results.data.left_out if run.results.data else {}
