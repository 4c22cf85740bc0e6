"""Comparing finished runs."""

from collections.abc import Sequence
from pathlib import Path

from slimlab.core.errors import InputError, suggest
from slimlab.core.files import claim_folder
from slimlab.report import formats
from slimlab.report.comparison import ComparedRun, compare_results, same_file
from slimlab.report.results import BENCH_PREFIX, RESULTS_NAME, Results
from slimlab.report.selection import Selection

FORMATS = "table", "markdown", "csv", "json", "latex", "html"


def compare(
    *results: str | Path,
    variant: str | None = None,
    dtype: str | None = None,
    runtime: str | None = None,
    max_size: int | str | None = None,
    max_latency: float | str | None = None,
    max_macs: int | str | None = None,
    max_ap_drop: float | None = None,
    min_ap50: float | None = None,
    sort: str | None = None,
    best: str | None = None,
) -> list[ComparedRun]:
    """Each of `results` is a results file, its folder, or a folder of runs. The default is `reports/`.

    With `sort` or `best`, which name a figure such as 'latency_ms', the rows come back as one run.
    """
    arguments = locals()
    selection = Selection.parse({key: arguments[key] for key in Selection.model_fields}, "compare")
    runs, benches = list[Results](), list[Results]()
    for path in map(Path, results or ["reports"]):
        found = [path] if path.is_file() else [*path.glob(RESULTS_NAME)]
        found = found or sorted([*path.glob(f"*/{RESULTS_NAME}"), *path.glob(f"reports/*/{RESULTS_NAME}")])
        if not found:
            raise InputError(f"{path}: found no {RESULTS_NAME} there; `slimlab run` writes one")
        runs += map(Results.read, found)
        for file in (file for file in found if file.name == RESULTS_NAME):
            benches += map(Results.read, sorted(file.parent.glob(f"{BENCH_PREFIX}*.json")))
    # The times of a `bench` become a column of the run whose files they are, or else stand alone.
    benches += [run for run in runs if run.device]
    own_rows = [row for run in runs if not run.device for row in run.rows]
    runs = [r for r in runs if not (r.device and any(same_file(a, b) for a in r.rows for b in own_rows))]
    names = [run.name for run in runs]
    for number, run in enumerate(runs, 1):
        run.name += f" ({number})" * (names.count(run.name) > 1)
    return selection.apply(compare_results(runs, benches))


def render(
    runs: Sequence[ComparedRun], format: str = "table", *, width: int = 120, figures: str | Path | None = None
) -> str:
    """What `compare` gave, as text. With `figures`, the page's figures are saved there as SVG and PNG."""
    if format not in FORMATS:
        raise InputError(f"unknown format '{format}'; {suggest(format, FORMATS)}")
    if figures is not None:
        from slimlab.report.page import render_page

        claim_folder(folder := Path(figures), [*folder.glob("*.svg"), *folder.glob("*.png")])
        page = render_page(runs, folder)
        if format == "html":
            return page
    return formats.render(runs, format, width)
