"""The part of the page that follows a run's table: its stages, its accuracy and how it was made."""

from collections.abc import Sequence
from typing import Any

import yaml

from slimlab.report import accuracy_figures, stage_figures
from slimlab.report.comparison import ComparedRow, ComparedRun
from slimlab.report.examples import key_of, read_examples
from slimlab.report.gallery import Gallery, Picture
from slimlab.report.stage_effects import stage_effects
from slimlab.results.file import BASELINE, Results, StageFacts
from slimlab.stages import read_facts
from slimlab.stages.facts import CutFacts, TrainingFacts
from slimlab.stages.prune import PruneFacts
from slimlab.stages.sparsify import SparsifyFacts

MAX_DETAILED = 8  # variants of a run that get figures of their own


def details(run: ComparedRun, gallery: Gallery) -> dict[str, Any]:
    """What the template shows of one run below its overview."""
    results = run.results
    rows = _detailed_rows(run)
    variants = []
    for name in dict.fromkeys(row.variant for row in rows.values()):
        if name in results.variants:
            plots = _stage_plots(name, results.variants[name].stages, gallery)
            variants.append({"name": name, "effects": stage_effects(results, name), "plots": plots})
    setting = results.model_dump(mode="json", include={"data", "machine", "versions", "latency"})
    return {
        "variants": variants,
        "accuracy": _accuracy_plots(rows, gallery) + _confusion_plots(run, rows, gallery),
        "models": {label: key_of(row) for label, row in rows.items()},
        "errors": {label: row.errors for label, row in rows.items() if row.errors},
        "examples": read_examples(results),
        "recipe": _as_yaml(_resolved_recipe(results)),
        "setting": _as_yaml(setting),
    }


def _detailed_rows(run: ComparedRun) -> dict[str, ComparedRow]:
    """By label: the baseline, the file to ship, and the smallest file of each other variant."""
    shipped = run.featured_row()
    if shipped is None:
        return {}
    rows = run.rows_by_runtime()[shipped.runtime]
    chosen = [row for row in rows if row.variant == BASELINE and row.dtype == "fp32"]
    chosen.append(shipped)
    if not run.results.search:  # whose other variants are only steps on its way
        largest_first = sorted(rows, key=lambda row: -row.size_bytes)
        smallest = {row.variant: row for row in largest_first}
        others = [row for row in rows if row.variant not in (BASELINE, shipped.variant)]
        chosen += [row for row in others if row is smallest[row.variant]]
    return {f"{row.variant} {row.dtype}": row for row in chosen[:MAX_DETAILED]}


def _stage_plots(variant: str, stages: Sequence[StageFacts], gallery: Gallery) -> list[Picture]:
    all_facts = [read_facts(stage.stage, stage.facts) for stage in stages]
    sparsify = next((facts for facts in all_facts if isinstance(facts, SparsifyFacts)), None)
    prune = next((facts for facts in all_facts if isinstance(facts, PruneFacts)), None)
    cuts = [facts for facts in all_facts if isinstance(facts, CutFacts)]
    plots = []
    if sparsify:
        plots.append(gallery.add(f"{variant}-gammas", "Gammas", stage_figures.gammas(sparsify, prune)))
    if cuts:
        channels = stage_figures.channels(cuts)
        plots.append(gallery.add(f"{variant}-channels", "Channels in each layer", channels))
    if any(isinstance(facts, TrainingFacts) for facts in all_facts):
        plots.append(gallery.add(f"{variant}-loss", "Loss", stage_figures.loss_curve(stages)))
        plots.append(gallery.add(f"{variant}-learning", "Validation AP50", stage_figures.ap50_curve(stages)))
    return plots


def _accuracy_plots(rows: dict[str, ComparedRow], gallery: Gallery) -> list[Picture]:
    has_curves = any(figures.precisions for row in rows.values() for figures in row.per_class.values())
    if not has_curves:
        return []
    return [
        gallery.add("precision-recall", "Precision against recall", accuracy_figures.precision_recall(rows)),
        gallery.add("ap-by-class", "AP by class", accuracy_figures.ap_by_class(rows)),
        gallery.add("ap-by-size", "AP by object size", accuracy_figures.ap_by_size(rows)),
    ]


def _confusion_plots(run: ComparedRun, rows: dict[str, ComparedRow], gallery: Gallery) -> list[Picture]:
    shipped = run.featured_row()
    plots = []
    for label, row in rows.items():
        if row.confusion and (row.variant == BASELINE or row is shipped):
            matrix = accuracy_figures.confusion(row)
            plots.append(gallery.add(f"confusion-{label}", f"Confusion matrix of {label}", matrix))
    return plots


def _resolved_recipe(results: Results) -> dict[str, Any]:
    variants = {}
    for name, variant in results.variants.items():
        settings = variant.model_dump(exclude={"stages", "checkpoint"})
        settings["stages"] = [{stage.stage: stage.options} for stage in variant.stages]
        variants[name] = settings
    return {"variants": variants}


def _as_yaml(content: Any) -> str:
    return yaml.safe_dump(content, sort_keys=False, allow_unicode=True, default_flow_style=None, width=100)
