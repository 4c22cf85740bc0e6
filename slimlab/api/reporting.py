"""Comparing finished runs."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from slimlab.core.errors import InputError, suggest
from slimlab.core.outputs import Outputs
from slimlab.report import formats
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
    """Each of `results` is a results file, its folder, or a folder of runs. The default is `reports/`.

    With `sort` or `best`, which name a figure such as 'latency_ms', the rows come back as one run.
    """
    arguments = locals()
    selection = Selection.parse({key: arguments[key] for key in Selection.model_fields}, "compare")
    runs: list[Results] = []
    for path in results or ["reports"]:
        runs += map(Results.read, _results_files(Path(path)))
    benches = [run for run in runs if run.device]
    inputs = []
    for run in runs:
        benches += map(Results.read, run.bench_files())
        inputs += [run.path, *run.bench_files(), *run.model_files()]
    runs = _without_attached_benches(runs)
    names = [run.name for run in runs]
    for number, run in enumerate(runs, 1):
        if names.count(run.name) > 1:
            run.name += f" ({number})"
    selected = selection.apply(compare_results(runs, benches))
    return [replace(run, inputs=tuple(inputs)) for run in selected]


def _results_files(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    found = list(path.glob(RESULTS_NAME))
    found = found or sorted([*path.glob(f"*/{RESULTS_NAME}"), *path.glob(f"reports/*/{RESULTS_NAME}")])
    if not found:
        raise InputError(f"{path}: found no {RESULTS_NAME} there; `slimlab run` writes one")
    return found


def _without_attached_benches(runs: list[Results]) -> list[Results]:
    """The times of a `bench` become a column of the run whose files they are, or else stand alone."""
    own_rows = [row for run in runs if not run.device for row in run.rows]

    def is_attached(bench: Results) -> bool:
        return any(same_file(timed, own) for timed in bench.rows for own in own_rows)

    return [run for run in runs if not (run.device and is_attached(run))]


def render(
    runs: Sequence[ComparedRun],
    format: str = "table",
    *,
    width: int = 120,
    output: str | Path | None = None,
    figures: str | Path | None = None,
    force: bool = False,
) -> str:
    """What `compare` gave, as text, which is also written to `output` if that is given.

    With `figures`, the page's figures are saved there as SVG and PNG. `force` allows replacing a file that
    an earlier call did not write.
    """
    if format not in formats.FORMATS:
        raise InputError(f"unknown format '{format}'; {suggest(format, formats.FORMATS)}")
    outputs = Outputs("compare", {path for run in runs for path in run.inputs}, force)
    if output is not None:
        outputs.check_place(Path(output))
    contents: dict[Path, bytes] = {}
    page = ""
    if figures is not None or format == "html":
        page, contents = _page_and_figures(runs, None if figures is None else Path(figures))
    text = page if format == "html" else formats.render(runs, format, width)
    if output is not None:
        figure_places = [*contents, *{parent for path in contents for parent in path.resolve().parents}]
        if Path(output).resolve() in map(Path.resolve, figure_places):
            raise InputError(f"{output}: is needed for the figures; name another file")
        contents[Path(output)] = text.encode("utf-8", "backslashreplace")

    for path, content in contents.items():
        outputs.check_place(path)
        is_unchanged = path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content
        if not is_unchanged:
            outputs.check(path)
    for path, content in contents.items():
        outputs.write_bytes(path, content)
    return text


def _page_and_figures(runs: Sequence[ComparedRun], folder: Path | None) -> tuple[str, dict[Path, bytes]]:
    from slimlab.report.page import page_and_figures, render_page

    try:
        if folder is None:
            return render_page(runs), {}
        page, figures = page_and_figures(runs)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        # Each stage stores facts of its own kind, which only the figures read.
        files = ", ".join(str(source.path) for run in runs for source in run.sources)
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise InputError(f"{files}: cannot be drawn ({cause:.200}); run the recipe again") from error
    return page, {folder / name: content for name, content in figures.items()}
