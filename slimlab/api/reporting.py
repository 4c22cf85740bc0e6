"""Comparing and gating finished runs."""

from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.core.units import parse_size
from slimlab.report.comparison import ComparedRun, compare_results
from slimlab.report.gate import Verdict, check_sizes
from slimlab.report.results import RESULTS_NAME, Results


def compare(*results: str | Path) -> list[ComparedRun]:
    """Each of `results` is a results file, its folder, or a folder of runs. The default is `reports/`."""
    runs: list[Results] = []
    for path in map(Path, results or ["reports"]):
        found = [path] if path.is_file() else [*path.glob(RESULTS_NAME)]
        found = found or sorted([*path.glob(f"*/{RESULTS_NAME}"), *path.glob(f"reports/*/{RESULTS_NAME}")])
        if not found:
            raise InputError(f"{path}: found no {RESULTS_NAME} there; `slimlab run` writes one")
        runs += map(Results.read, found)
    return compare_results(runs)


def gate(
    target: str | Path,
    *,
    max_size: int | str,
    variant: str | None = None,
    dtype: str | None = None,
    runtime: str | None = None,
) -> Verdict:
    """Checks a model file, or each file of a run, against `max_size`: bytes, or text like '2MB'."""
    filters = {"variant": variant, "dtype": dtype, "runtime": runtime}
    wanted = {key: value for key, value in filters.items() if value is not None}
    return check_sizes(Path(target), parse_size(max_size) if isinstance(max_size, str) else max_size, wanted)
