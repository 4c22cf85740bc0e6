"""Which files under `reports/NAME` and `checkpoints/NAME` are a run's own, and which are the user's."""

import base64
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.core.files import naming_path_errors
from slimlab.core.output_record import OutputRecord
from slimlab.core.outputs import Outputs
from slimlab.engine.publishing.model_versions import COMMAND, versioned_files, versions_in
from slimlab.engine.scheduling import describe_failure
from slimlab.inference.model_files import exported_names
from slimlab.recipe.plan import Plan
from slimlab.report import examples
from slimlab.report.comparison import compare_results
from slimlab.report.formats import render
from slimlab.results.file import COMPRESSED, RECIPE_NAME, RESULTS_NAME, Results
from slimlab.results.last_run import mark_finished, mark_unfinished
from slimlab.stages.base import CHECKPOINT_NAME
from slimlab.training.ranks import rank

TABLE_NAME = "table.md"
PAGE_NAME = "report.html"
FIGURES_NAME = "figures"
RECIPE_HEADING = "# Builds the answer of `slimlab compress` again.\n"
# A title, a caption, each runtime's table, and the legend.
_TABLE_LAYOUT = re.compile(r"## .+\n\nAccuracy on .+\n\n(### .+\n\n(\|.+\|\n)+\n)+AP is .+\n")


@contextmanager
def unfinished_until_done(reports: Path) -> Iterator[None]:
    """Marks any earlier results in `reports` as outdated, so that the gate cannot pass on them by mistake."""
    if rank() or not (reports / RESULTS_NAME).exists():
        yield
        return
    with naming_path_errors(reports):
        mark_unfinished(reports)
    try:
        yield
    except Exception as error:
        with suppress(OSError):  # on a full disk, the marker stays without its cause
            mark_unfinished(reports, describe_failure(error))
        raise
    mark_finished(reports)


def check_outputs(plan: Plan, workdir: Path, force: bool = False, searching: bool = False) -> None:
    """Refuses, before the first step, a user's file that the run would replace. `compress` is `searching`."""
    outputs = run_outputs(plan, workdir, force)
    _check_reports(workdir / "reports" / plan.name, outputs, searching)
    _check_models(plan, workdir / "checkpoints" / plan.name, outputs, searching)


def _check_reports(reports: Path, outputs: Outputs, searching: bool) -> None:
    names = [RESULTS_NAME, TABLE_NAME, PAGE_NAME, examples.NAME]
    if searching:
        names.append(RECIPE_NAME)
    paths = [reports / name for name in names]
    paths += _recorded_figures(reports / FIGURES_NAME)
    outputs.check(*(path for path in paths if path.exists()))


def _check_models(plan: Plan, models: Path, outputs: Outputs, searching: bool) -> None:
    folders = {models / variant.name for variant in plan.variants}
    if searching:
        folders.add(models / COMPRESSED)
        folders.update(folder for folder in models.glob("*") if versions_in(folder))
    for folder in sorted(folders):
        own = versioned_files(folder)
        for name in _model_names(plan):
            path = folder / name
            if path.exists() and path not in own and not outputs.is_input(path):
                outputs.check(path)


def run_outputs(plan: Plan, workdir: Path, force: bool = False) -> Outputs:
    """Knows the run's earlier reports by their content where they have no record, as after a git clone."""
    reports = workdir / "reports" / plan.name
    outputs = Outputs(COMMAND, _inputs(plan), force)
    results = earlier_results(reports)
    came_from_elsewhere = not outputs.wrote(reports / RESULTS_NAME)  # by git, and then the table did too
    if results:
        outputs.adopt(results.path)  # they are kept under a number
    _adopt_table(reports / TABLE_NAME, results, came_from_elsewhere, outputs)
    if _text(reports / RECIPE_NAME).startswith(RECIPE_HEADING):
        outputs.adopt_unrecorded(reports / RECIPE_NAME)
    if examples.holds_examples(reports / examples.NAME):
        outputs.adopt_unrecorded(reports / examples.NAME)
    _adopt_page(reports, outputs)
    return outputs


def earlier_results(reports: Path) -> Results | None:
    """None if there are none, or if they cannot be read."""
    with suppress(InputError):
        return Results.read(reports / RESULTS_NAME)
    return None


def _recorded_figures(folder: Path) -> list[Path]:
    return [folder / name for name in OutputRecord(folder).names(COMMAND)]


def _adopt_table(path: Path, results: Results | None, came_from_elsewhere: bool, outputs: Outputs) -> None:
    """A table that its results give again is proven. One that only has the layout is replaced with a copy."""
    table = _text(path)
    if results and table == render(compare_results([results]), "markdown"):
        outputs.adopt(path)
    elif _TABLE_LAYOUT.fullmatch(table) and came_from_elsewhere and not outputs.wrote(path):
        outputs.adopt(path, keep_copy=True)


def _adopt_page(reports: Path, outputs: Outputs) -> None:
    """A page holds each of its SVG figures whole, and so proves them."""
    page = _text(reports / PAGE_NAME)
    if '<div class="figures">' not in page or not page.rstrip().endswith("</html>"):
        return
    outputs.adopt_unrecorded(reports / PAGE_NAME)
    for svg in (reports / FIGURES_NAME).glob("*.svg"):
        if not svg.is_file():
            continue
        encoded = base64.b64encode(svg.read_bytes()).decode()
        if f'base64,{encoded}"' in page:
            outputs.adopt_unrecorded(svg)
            outputs.adopt_unrecorded(svg.with_suffix(".png"))


def _inputs(plan: Plan) -> list[Path]:
    files = []
    for variant in plan.variants:
        files.append(getattr(variant.stages[0], "checkpoint", None))
        files.append(variant.setting.model.pretrained)
    return [Path(file) for file in files if isinstance(file, str)]


def _model_names(plan: Plan) -> list[str]:
    dtypes = {getattr(stage, "dtype", "fp32") for variant in plan.variants for stage in variant.stages}
    names = [CHECKPOINT_NAME]
    for dtype in sorted(dtypes):
        names += exported_names(dtype)
    return names


def _text(path: Path) -> str:
    return path.read_text("utf-8", "replace") if path.is_file() else ""
