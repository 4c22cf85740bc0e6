"""The figures that show what training and pruning did to one variant."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from slimlab.report.canvas import PALETTE, add_legend, new_axes
from slimlab.results.file import StageFacts
from slimlab.stages import read_facts
from slimlab.stages.facts import CutFacts, EpochFacts, TrainingFacts
from slimlab.stages.prune import PruneFacts
from slimlab.stages.sparsify import SparsifyFacts

MAX_NAMED_LAYERS = 30


def gammas(sparsify: SparsifyFacts, prune: PruneFacts | None) -> Axes:
    """Histograms of the batch-norm scales before and after sparse training, and where pruning cut them."""
    axes = new_axes("|gamma|", "channels")
    for when, counts in (("before", sparsify.gammas_before), ("after", sparsify.gammas_after)):
        edges = np.arange(len(counts.histogram) + 1) * counts.bin_width
        axes.stairs(counts.histogram, edges, fill=True, alpha=0.6, label=f"{when} sparse training")
    if prune:
        threshold = prune.largest_gamma_removed
        axes.axvline(
            threshold, color="black", linestyle="--", linewidth=1, label=f"threshold, {threshold:.2g}"
        )
    add_legend(axes)
    return axes


def channels(cuts: Sequence[CutFacts]) -> Axes:
    """Each layer's channels before the first cut and after the last."""
    before = cuts[0].channels_before
    after = cuts[-1].channels_after
    names_fit = len(before) <= MAX_NAMED_LAYERS
    axes = new_axes("channels", "" if names_fit else "layer", height=3.8)
    axes.barh(range(len(before)), list(before.values()), color="#ccc", label="before pruning")
    axes.barh(range(len(before)), [after.get(name, 0) for name in before], color=PALETTE[0], label="after")
    if names_fit:
        names = [name.removeprefix("backbone.").removesuffix(".conv") for name in before]
        axes.set_yticks(range(len(before)), names, fontsize=6.5)
    axes.set_ylim(len(before), -1)
    axes.grid(False, axis="y")
    add_legend(axes)
    return axes


def loss_curve(stages: Sequence[StageFacts]) -> Axes:
    return _history_curve(stages, "loss", "training loss", scale=1)


def ap50_curve(stages: Sequence[StageFacts]) -> Axes:
    return _history_curve(stages, "ap50", "validation AP50", scale=100)


def _history_curve(stages: Sequence[StageFacts], field: str, label: str, scale: float) -> Axes:
    """One figure of the history along all of a variant's trainings, with a colour for each kind of stage."""
    axes = new_axes("epoch", label)
    colours: dict[str, str] = {}
    earlier_epochs = 0.0
    for stage in stages:
        facts = read_facts(stage.stage, stage.facts)
        history = facts.history if isinstance(facts, TrainingFacts) else []
        points = [point for point in history if getattr(point, field) is not None]
        if points:
            legend_entry = None if stage.stage in colours else stage.stage
            colour = colours.setdefault(stage.stage, PALETTE[len(colours) % len(PALETTE)])
            epochs = [earlier_epochs + point.epoch for point in points]
            values = [scale * getattr(point, field) for point in points]
            axes.plot(epochs, values, ".-", color=colour, label=legend_entry, markersize=3)
        if isinstance(facts, EpochFacts):
            earlier_epochs += facts.epochs
    add_legend(axes)
    return axes
