"""The self-contained HTML report, of one run or of several."""

import base64
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import yaml
from matplotlib.axes import Axes

from slimlab.core.files import fitting_name
from slimlab.core.outputs import Outputs
from slimlab.core.text import printable
from slimlab.report import accuracy_figures, captions, columns, figures, stage_figures
from slimlab.report.canvas import as_png, as_svg, styled
from slimlab.report.comparison import ComparedRow, ComparedRun
from slimlab.report.drawing import COLOURS
from slimlab.report.examples import key_of, read_examples
from slimlab.report.merging import merged, why_incomparable
from slimlab.report.stage_effects import HEADER, stage_effects
from slimlab.results.file import BASELINE
from slimlab.stages import read_facts
from slimlab.stages.facts import CutFacts, TrainingFacts
from slimlab.stages.prune import PruneFacts
from slimlab.stages.sparsify import SparsifyFacts

MAX_DETAILED = 8  # variants of a run that get figures of their own


class Picture(NamedTuple):
    title: str
    svg_base64: str


@dataclass
class _Album:
    """Turns figures into pictures for the page and, if they are wanted, into files."""

    wants_files: bool
    prefix: str = ""
    taken: set[str] = field(default_factory=set)
    files: dict[str, bytes] = field(default_factory=dict)

    def add(self, name: str, title: str, axes: Axes) -> Picture:
        svg = as_svg(axes)
        stem = re.sub(r"[^\w.+-]+", "_", self.prefix + name).lstrip(".")[-100:]
        while stem.casefold() in self.taken:
            stem += "_"
        self.taken.add(stem.casefold())
        if self.wants_files:
            self.files[fitting_name(stem, ".svg")] = svg
            self.files[fitting_name(stem, ".png")] = as_png(axes)
        return Picture(title, base64.b64encode(svg).decode())


def render_page(
    runs: Sequence[ComparedRun], figure_folder: Path | None = None, outputs: Outputs | None = None
) -> str:
    """With `figure_folder`, each figure is also saved there as SVG and PNG, through `outputs`."""
    if figure_folder is None:
        return _draw(runs, _Album(wants_files=False))
    page, files = page_and_figures(runs)
    outputs = outputs or Outputs("compare")
    for name, content in files.items():
        outputs.write_bytes(figure_folder / name, content)
    return page


def page_and_figures(runs: Sequence[ComparedRun]) -> tuple[str, dict[str, bytes]]:
    """The page, and its figures as SVG and PNG by their file names."""
    album = _Album(wants_files=True)
    return _draw(runs, album), album.files


def _draw(runs: Sequence[ComparedRun], album: _Album) -> str:
    whole = merged(runs)
    runs = [part for run in runs for part in run.parts or [run]]
    reasons = list(filter(None, (why_incomparable(runs, key) for key in ("ap50", "latency_ms"))))
    sections = []
    with styled():
        overview = _overview(whole, album) if len(runs) > 1 and not reasons else None
        for run in runs:
            album.prefix = f"{run.results.name}-" if len(runs) > 1 else ""
            sections.append(_overview(run, album) | _details(run, album))
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("slimlab.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["printable"] = printable
    return environment.get_template("page.html").render(
        title=whole.results.name,
        overview=overview,
        reasons=reasons,
        sections=sections,
        legend=columns.LEGEND,
        text_columns=columns.TEXT_COLUMNS,
        stage_header=HEADER,
        colours=COLOURS,
    )


def _overview(run: ComparedRun, album: _Album) -> dict[str, Any]:
    shipped = run.featured_row()
    plots = []
    for runtime, rows in run.rows_by_runtime().items():
        costs = [figures.LATENCY]
        if shipped and runtime == shipped.runtime:
            costs += [figures.SIZE, figures.FLOPS]
        for cost in costs:
            title = f"AP50 against {cost.title}, in {runtime}"
            plots.append(album.add(f"ap50-{cost.name}-{runtime}", title, figures.trade_off(run, rows, cost)))
    search = run.results.search
    if search:
        title = "The walk, with 95% intervals. Crosses miss the budget."
        plots.append(album.add("search", title, figures.search_curve(search)))
    return {
        "run": run,
        "caption": captions.caption(run),
        "shipped": shipped,
        "gains": shipped and captions.gains(shipped),
        "table": [(row is shipped, _phone_first(columns.cells(run, row, True))) for row in run.rows],
        "plots": plots,
    }


def _phone_first(cells: dict[str, columns.Cell]) -> dict[str, columns.Cell]:
    """A narrow screen shows only the first columns without scrolling."""
    first = "variant", "dtype", "AP50", "ms", "size", "runtime", "faster", "smaller", "change", "95% interval"
    return {name: cells[name] for name in first} | cells


def _details(run: ComparedRun, album: _Album) -> dict[str, Any]:
    results, rows = run.results, _featured(run)
    variants = []
    for name in dict.fromkeys(row.variant for row in rows.values() if row.variant in results.variants):
        stages, drawn = results.variants[name].stages, []
        facts = [read_facts(stage.stage, stage.facts) for stage in stages]
        sparse = [one for one in facts if isinstance(one, SparsifyFacts)]
        pruned = [one for one in facts if isinstance(one, PruneFacts)]
        cuts = [one for one in facts if isinstance(one, CutFacts)]
        if sparse:
            drawn.append(("gammas", "Gammas", stage_figures.gammas(sparse[0], pruned[0] if pruned else None)))
        if cuts:
            drawn.append(("channels", "Channels in each layer", stage_figures.channels(cuts)))
        if any(isinstance(one, TrainingFacts) for one in facts):
            drawn.append(("loss", "Loss", stage_figures.learning(stages, "loss")))
            drawn.append(("learning", "Validation AP50", stage_figures.learning(stages, "ap50")))
        pictures = [album.add(f"{name}-{kind}", title, axes) for kind, title, axes in drawn]
        variants.append({"name": name, "effects": stage_effects(results, name), "plots": pictures})

    accuracy = []
    if any(figures.precisions for row in rows.values() for figures in row.per_class.values()):
        accuracy = [
            album.add(
                "precision-recall", "Precision against recall", accuracy_figures.precision_recall(rows)
            ),
            album.add("ap-by-class", "AP by class", accuracy_figures.ap_by_class(rows)),
            album.add("ap-by-size", "AP by object size", accuracy_figures.ap_by_size(rows)),
        ]
    for name, row in rows.items():
        if row.confusion and (row.variant == BASELINE or row is run.featured_row()):
            accuracy.append(
                album.add(f"confusion-{name}", f"Confusion matrix of {name}", accuracy_figures.confusion(row))
            )

    resolved = {
        name: variant.model_dump(exclude={"stages", "checkpoint"})
        | {"stages": [{stage.stage: stage.options} for stage in variant.stages]}
        for name, variant in results.variants.items()
    }
    setting = results.model_dump(mode="json", include={"data", "machine", "versions", "latency"})
    return {
        "variants": variants,
        "accuracy": accuracy,
        "models": {name: key_of(row) for name, row in rows.items()},
        "errors": {name: row.errors for name, row in rows.items() if row.errors},
        "examples": read_examples(results),
        "recipe": _as_yaml({"variants": resolved}),
        "setting": _as_yaml(setting),
    }


def _featured(run: ComparedRun) -> dict[str, ComparedRow]:
    """By label: the baseline, the file to ship, and the smallest file of each other variant."""
    if not (shipped := run.featured_row()):
        return {}
    rows = [row for row in run.rows if row.runtime == shipped.runtime]
    smallest = {row.variant: row for row in sorted(rows, key=lambda row: -row.size_bytes)}
    others = [
        row for row in rows if smallest[row.variant] is row and row.variant not in (BASELINE, shipped.variant)
    ]
    chosen = [*(row for row in rows if (row.variant, row.dtype) == (BASELINE, "fp32")), shipped]
    chosen += [] if run.results.search else others
    return {f"{row.variant} {row.dtype}": row for row in chosen[:MAX_DETAILED]}


def _as_yaml(content: Any) -> str:
    return yaml.safe_dump(content, sort_keys=False, allow_unicode=True, default_flow_style=None, width=100)
