"""The self-contained HTML report, of one run or of several."""

from collections.abc import Sequence
from typing import Any

import jinja2

from slimlab.core.text import printable
from slimlab.report import captions, columns, figures
from slimlab.report.canvas import styled
from slimlab.report.comparison import ComparedRow, ComparedRun
from slimlab.report.drawing import COLOURS
from slimlab.report.gallery import Gallery, Picture
from slimlab.report.merging import merged, why_incomparable
from slimlab.report.page_details import details
from slimlab.report.stage_effects import HEADER

# A narrow screen shows only the first columns without scrolling.
_FIRST_COLUMNS = (
    "variant",
    "dtype",
    "AP50",
    "ms",
    "size",
    "runtime",
    "faster",
    "smaller",
    "change",
    "95% interval",
)


def render_page(runs: Sequence[ComparedRun]) -> str:
    """The page, with its figures inside it."""
    return _page(runs, Gallery(keep_files=False))


def page_and_figures(runs: Sequence[ComparedRun]) -> tuple[str, dict[str, bytes]]:
    """The page, and its figures as SVG and PNG by their file names."""
    gallery = Gallery(keep_files=True)
    page = _page(runs, gallery)
    return page, gallery.files


def _page(runs: Sequence[ComparedRun], gallery: Gallery) -> str:
    """A section for each run, after an overview of them all if they can be compared."""
    whole = merged(runs)
    single_runs: list[ComparedRun] = []
    for run in runs:
        single_runs += run.parts or [run]
    has_several = len(single_runs) > 1
    answers = [why_incomparable(single_runs, key) for key in ("ap50", "latency_ms")]
    reasons_against_ranking = [reason for reason in answers if reason]

    sections = []
    with styled():
        overview = _overview(whole, gallery) if has_several and not reasons_against_ranking else None
        for run in single_runs:
            if has_several:
                gallery.name_prefix = f"{run.results.name}-"
            sections.append(_overview(run, gallery) | details(run, gallery))
    return _template().render(
        title=whole.results.name,
        overview=overview,
        reasons=reasons_against_ranking,
        sections=sections,
        legend=columns.LEGEND,
        text_columns=columns.TEXT_COLUMNS,
        stage_header=HEADER,
        colours=COLOURS,
    )


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("slimlab.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["printable"] = printable
    return environment.get_template("page.html")


def _overview(run: ComparedRun, gallery: Gallery) -> dict[str, Any]:
    """What the template shows first: the file to ship, the table and the trade-offs."""
    shipped = run.featured_row()
    return {
        "run": run,
        "caption": captions.caption(run),
        "shipped": shipped,
        "gains": captions.gains(shipped) if shipped else None,
        "table": [(row is shipped, _cells(run, row)) for row in run.rows],
        "plots": _trade_off_plots(run, gallery),
    }


def _cells(run: ComparedRun, row: ComparedRow) -> dict[str, columns.Cell]:
    cells = columns.cells(run, row, with_runtime=True)
    first_cells = {heading: cells[heading] for heading in _FIRST_COLUMNS}
    return first_cells | cells


def _trade_off_plots(run: ComparedRun, gallery: Gallery) -> list[Picture]:
    """Latency in each runtime. Size and FLOPs only in the runtime of the file to ship."""
    shipped = run.featured_row()
    plots = []
    for runtime, rows in run.rows_by_runtime().items():
        costs = [figures.LATENCY]
        if shipped and runtime == shipped.runtime:
            costs += [figures.SIZE, figures.FLOPS]
        for cost in costs:
            title = f"AP50 against {cost.title}, in {runtime}"
            axes = figures.trade_off(run, rows, cost)
            plots.append(gallery.add(f"ap50-{cost.name}-{runtime}", title, axes))
    if run.results.search:
        title = "The walk, with 95% intervals. Crosses miss the budget."
        plots.append(gallery.add("search", title, figures.search_curve(run.results.search)))
    return plots
