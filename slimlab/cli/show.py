"""Plans, results, evaluations and inspections, for people to read."""

import os
from itertools import groupby
from typing import TYPE_CHECKING

import click

from slimlab.cli.options import terminal_width
from slimlab.cli.tables import print_table
from slimlab.core.text import printable
from slimlab.core.units import format_count, format_duration, format_points, format_size

if TYPE_CHECKING:
    from slimlab.api.evaluating import Evaluation
    from slimlab.api.inspecting import Inspection
    from slimlab.engine.housekeeping import Item
    from slimlab.engine.runner import Step
    from slimlab.results.file import Results

MAX_MATRIX_CLASSES = 12


def show_plan(steps: "list[Step]") -> None:
    rows = [
        (
            step.variant,
            step.stage.name,
            "cached" if step.entry else "to run" if step.estimated_seconds else "shared",
            " ".join(f"{key}={value}" for key, value in step.stage.model_dump(exclude_unset=True).items()),
            format_duration(step.estimated_seconds) if step.estimated_seconds else "",
        )
        for step in steps
    ]
    print_table(["variant", "stage", "state", "options"], ["time"], rows)
    if total := sum(step.estimated_seconds or 0 for step in steps):
        click.echo(f"\nEstimated time: {format_duration(total)}, from a few training steps on this machine.")
        click.echo(
            "A training without `epochs` follows the data, and can take a third or three times of that."
        )


def show_results(results: "Results") -> None:
    from slimlab.engine.publishing.run_outputs import PAGE_NAME
    from slimlab.report.columns import gains
    from slimlab.report.comparison import compare_results
    from slimlab.report.formats import render
    from slimlab.results.file import RECIPE_NAME

    (run,) = compare_results([results])
    click.echo(render([run], "table", terminal_width()))
    advice = run.advice
    if advice.index is None:
        lines = [advice.reason]
    else:
        row = run.rows[advice.index]
        file = os.path.normpath(results.path.parent / row.file)
        label = "Ship" if advice.within_budget else "Closest"
        lines = [f"{label}: {file} ({row.runtime})", gains(row)]
    if results.search:
        lines.append(f"Recipe: {results.path.with_name(RECIPE_NAME)}")
    lines += [f"Report: {results.path.with_name(PAGE_NAME)}", f"Results: {results.path}"]
    click.echo("\n".join(map(printable, lines)))


def show_cache(items: "list[Item]") -> None:
    def line(item: "Item") -> tuple[str, str, str, str]:
        what = "cached stages" if item.variant else "measurements" if item.recipe else item.what
        what = item.what if item.what.startswith("files") else what
        return item.recipe or "-", item.variant or "-", what, "needed" if item.needed else "unneeded"

    rows = [(*key, format_size(sum(item.size_bytes for item in own))) for key, own in groupby(items, line)]
    print_table(["recipe", "variant", "what", "state"], ["size"], rows)


def show_evaluation(result: "Evaluation") -> None:
    kind = "synthetic scenes" if result.synthetic else "images"
    where = f"{result.images} {result.split} {kind} of {result.data}, at {result.image_size} px"
    where += f", in tiles of {result.tile_size} px" if result.tile_size else ""
    click.echo(printable(f"{result.model} in {result.runtime}, on {where}"))
    rows = [("all classes", result.ap50, result.ap)]
    rows += [(f"  {name}", one.ap50, one.ap) for name, one in result.per_class.items()]
    print_table([""], ["AP50", "AP50-95"], [(name, *map(format_points, values)) for name, *values in rows])
    sizes = map(format_points, (result.ap_small, result.ap_medium, result.ap_large))
    click.echo("AP50-95 by size: small {}, medium {}, large {}".format(*sizes))
    precision, recall = format_points(result.precision), format_points(result.recall)
    click.echo(f"P {precision} and R {recall} at confidence {result.confidence:.2f}")
    click.echo(", ".join(f"{count:,} {kind.replace('_', ' ')}" for kind, count in result.errors) + "\n")
    if len(result.classes) > MAX_MATRIX_CLASSES:
        click.echo("The confusion matrix is too wide to print; --json has it.")
        return
    numbers = [*map(str, range(1, len(result.classes) + 1)), "none"]
    names = [*(f"{name} ({number})" for name, number in zip(result.classes, numbers, strict=False)), "none"]
    matrix = [(name, *map(str, row)) for name, row in zip(names, result.confusion, strict=True)]
    print_table(["labelled, and found as"], numbers, matrix)


def show_inspection(result: "Inspection") -> None:
    def shape(sizes: list[int]) -> str:
        return "x".join(map(str, sizes[1:]))

    rows = [
        (x.name, x.kind, shape(x.input_shape), shape(x.output_shape), f"{x.params:,}", format_count(x.macs))
        for x in result.layers
    ]
    print_table(["layer", "kind"], ["input", "output", "params", "MACs"], rows)
    click.echo()
    if result.pinned is not None:
        print_table(["pinned layer", "why it keeps its outputs"], [], result.pinned.items())
        click.echo(f"\n{result.prunable_share:.1%} of the MACs are in layers that can be pruned.")
    size = f", {format_size(result.size_bytes)}" if result.size_bytes else ""
    trained = ", trained on synthetic scenes" if result.synthetic else ""
    count = len(result.classes)
    click.echo(
        printable(f"{result.model}: {count} class{'es' * (count > 1)}, {result.image_size} px{trained}")
    )
    macs, flops = format_count(result.macs), format_count(result.flops)
    click.echo(f"{result.params:,} parameters, {macs} MACs, {flops} FLOPs{size}")
