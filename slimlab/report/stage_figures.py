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
    axes = new_axes("|gamma|", "channels")
    for when, found in (("before", sparsify.gammas_before), ("after", sparsify.gammas_after)):
        edges = np.arange(len(found.histogram) + 1) * found.bin_width
        axes.stairs(found.histogram, edges, fill=True, alpha=0.6, label=f"{when} sparse training")
    if prune:
        threshold = prune.largest_gamma_removed
        axes.axvline(
            threshold, color="black", linestyle="--", linewidth=1, label=f"threshold, {threshold:.2g}"
        )
    add_legend(axes)
    return axes


def channels(cuts: Sequence[CutFacts]) -> Axes:
    before = cuts[0].channels_before
    after = cuts[-1].channels_after
    named = len(before) <= MAX_NAMED_LAYERS
    axes = new_axes("channels", "" if named else "layer", height=3.8)
    axes.barh(range(len(before)), list(before.values()), color="#ccc", label="before pruning")
    axes.barh(range(len(before)), [after.get(name, 0) for name in before], color=PALETTE[0], label="after")
    if named:
        names = [name.removeprefix("backbone.").removesuffix(".conv") for name in before]
        axes.set_yticks(range(len(before)), names, fontsize=6.5)
    axes.set_ylim(len(before), -1)
    axes.grid(False, axis="y")
    add_legend(axes)
    return axes


def learning(stages: Sequence[StageFacts], key: str) -> Axes:
    """`key` is 'loss' or 'ap50', along all the variant's trainings."""
    label, scale = ("training loss", 1) if key == "loss" else ("validation AP50", 100)
    axes, start, colours = new_axes("epoch", label), 0.0, dict[str, str]()
    for stage in stages:
        facts = read_facts(stage.stage, stage.facts)
        points = facts.history if isinstance(facts, TrainingFacts) else []
        history = [point for point in points if getattr(point, key) is not None]
        if history:
            name = None if stage.stage in colours else stage.stage
            colour = colours.setdefault(stage.stage, PALETTE[len(colours) % len(PALETTE)])
            epochs = [point.epoch for point in history]
            values = [getattr(point, key) for point in history]
            axes.plot(
                np.add(epochs, start),
                np.multiply(values, scale),
                ".-",
                color=colour,
                label=name,
                markersize=3,
            )
        if isinstance(facts, EpochFacts):
            start += facts.epochs
    add_legend(axes)
    return axes
