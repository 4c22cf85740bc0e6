"""The figures that show what training and pruning did to one variant."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from slimlab.report.canvas import PALETTE, add_legend, new_axes
from slimlab.results.file import StageFacts

MAX_NAMED_LAYERS = 30


def gammas(sparsify: StageFacts, prune: StageFacts | None) -> Axes:
    axes = new_axes("|gamma|", "channels")
    for when in ("before", "after"):
        facts = sparsify.facts[f"gammas_{when}"]
        edges = np.arange(len(facts["histogram"]) + 1) * facts["bin_width"]
        axes.stairs(facts["histogram"], edges, fill=True, alpha=0.6, label=f"{when} sparse training")
    if prune:
        threshold = prune.facts["largest_gamma_removed"]
        axes.axvline(
            threshold, color="black", linestyle="--", linewidth=1, label=f"threshold, {threshold:.2g}"
        )
    add_legend(axes)
    return axes


def channels(cuts: Sequence[StageFacts]) -> Axes:
    before, after = cuts[0].facts["channels_before"], cuts[-1].facts["channels_after"]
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
        if history := [entry for entry in stage.facts.get("history", ()) if entry[key] is not None]:
            name = None if stage.stage in colours else stage.stage
            colour = colours.setdefault(stage.stage, PALETTE[len(colours) % len(PALETTE)])
            epochs, values = ([entry[part] for entry in history] for part in ("epoch", key))
            axes.plot(
                np.add(epochs, start),
                np.multiply(values, scale),
                ".-",
                color=colour,
                label=name,
                markersize=3,
            )
        start += stage.facts.get("epochs", 0)
    add_legend(axes)
    return axes
