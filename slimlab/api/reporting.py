"""Comparing finished runs."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.report.comparison import ComparedRun, compare_results, same_file
from slimlab.report.selection import Selection
from slimlab.results.file import RESULTS_NAME, Results


def compare(
    *results: str | Path,
    variant: str | Sequence[str] | None = None,
    dtype: str | Sequence[str] | None = None,
    runtime: str | Sequence[str] | None = None,
    max_size: int | str | None = None,
    max_latency: float | str | None = None,
    max_macs: int | str | None = None,
    max_ap_drop: float | None = None,
    min_ap50: float | None = None,
    sort: str | None = None,
    best: str | None = None,
) -> list[ComparedRun]:
    """Reads finished runs, and sets each row against the baseline of its run.

    Args:
        *results: Results files, their folders, or folders of runs. The default is `reports/`.
        variant: Keeps only these variants. Here and in the next two, names take * and ?.
        dtype: Keeps only these of 'fp32', 'fp16' and 'int8'.
        runtime: Keeps only these runtimes.
        max_size: The largest file to keep, in bytes or like '2MB'.
        max_latency: The slowest file to keep, in milliseconds or like '2ms'.
        max_macs: The most MACs to keep, as a number or like '150M'.
        max_ap_drop: The most AP50 points that a row may lose against the baseline.
        min_ap50: The lowest AP50 to keep, from 0 to 100.
        sort: Orders the rows, the best first, by 'ap50', 'ap', 'latency', 'size', 'params' or 'macs'.
        best: Keeps only the best row by such a figure. All accuracy is then that on validation data.

    Returns:
        The runs with their `rows`, for `render`. With `sort` or `best`, all rows come back as one run.

    Raises:
        InputError: Results cannot be read, the runs cannot fairly be ranked, or no row is left.

    Example:
        >>> (run,) = slimlab.compare("reports", dtype="int8", best="latency")
        >>> fastest_file = run.rows[0].file
    """
    options = {
        "variant": variant,
        "dtype": dtype,
        "runtime": runtime,
        "max_size": max_size,
        "max_latency": max_latency,
        "max_macs": max_macs,
        "max_ap_drop": max_ap_drop,
        "min_ap50": min_ap50,
        "sort": sort,
        "best": best,
    }
    selection = Selection.parse(options, "compare")
    runs: list[Results] = []
    for path in results or ["reports"]:
        runs += [Results.read(file) for file in _results_files(Path(path))]
    benches = [run for run in runs if run.device]
    inputs = []
    for run in runs:
        benches += [Results.read(file) for file in run.bench_files()]
        inputs += [run.path, *run.bench_files(), *run.model_files()]
    runs = _without_attached_benches(runs)
    _number_equal_names(runs)
    selected = selection.apply(compare_results(runs, benches))
    return [replace(run, inputs=tuple(inputs)) for run in selected]


def _number_equal_names(runs: list[Results]) -> None:
    names = [run.name for run in runs]
    for number, run in enumerate(runs, 1):
        if names.count(run.name) > 1:
            run.name += f" ({number})"


def _results_files(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    found = list(path.glob(RESULTS_NAME))
    if not found:
        found = sorted([*path.glob(f"*/{RESULTS_NAME}"), *path.glob(f"reports/*/{RESULTS_NAME}")])
    if not found:
        raise InputError(f"{path}: found no {RESULTS_NAME} there; `slimlab run` writes one")
    return found


def _without_attached_benches(runs: list[Results]) -> list[Results]:
    """The times of a `bench` become a column of the run whose files they are, or else stand alone."""
    own_rows = [row for run in runs if not run.device for row in run.rows]

    def is_attached(bench: Results) -> bool:
        return any(same_file(timed, own) for timed in bench.rows for own in own_rows)

    return [run for run in runs if not (run.device and is_attached(run))]
