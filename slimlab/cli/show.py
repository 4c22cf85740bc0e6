"""Plans, evaluations and inspections, for people to read."""

import shutil
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import click
from rich import box
from rich.console import Console
from rich.table import Column, Table

from slimlab.core.text import printable
from slimlab.core.units import format_count, format_points, format_size

if TYPE_CHECKING:
    from slimlab.api.evaluating import Evaluation
    from slimlab.api.inspecting import Inspection
    from slimlab.pipeline.runner import Step


def show_plan(steps: "list[Step]") -> None:
    rows = [
        (
            step.variant,
            step.stage.name,
            "cached" if step.entry else "to run",
            " ".join(f"{key}={value}" for key, value in step.stage.model_dump(exclude_unset=True).items()),
        )
        for step in steps
    ]
    _print_table(["variant", "stage", "state", "options"], [], rows)
    click.echo("Stages that variants have in common run once.")


def show_evaluation(result: "Evaluation") -> None:
    kind = "synthetic scenes" if result.synthetic else "images"
    where = f"{result.images} {result.split} {kind} of {result.data}, at {result.image_size} px"
    click.echo(printable(f"{result.model} in {result.runtime}, on {where}"))
    rows = [("all classes", result.ap50, result.ap)]
    rows += [(f"  {name}", one.ap50, one.ap) for name, one in result.per_class.items()]
    _print_table([""], ["AP50", "AP50-95"], [(name, *map(format_points, values)) for name, *values in rows])
    sizes = map(format_points, (result.ap_small, result.ap_medium, result.ap_large))
    click.echo("AP50-95 by size: small {}, medium {}, large {}".format(*sizes))
    precision, recall = format_points(result.precision), format_points(result.recall)
    click.echo(f"P {precision} and R {recall} at confidence {result.confidence:.2f}")


def show_inspection(result: "Inspection") -> None:
    def shape(sizes: list[int]) -> str:
        return "x".join(map(str, sizes[1:]))

    rows = [
        (x.name, x.kind, shape(x.input_shape), shape(x.output_shape), f"{x.params:,}", format_count(x.macs))
        for x in result.layers
    ]
    _print_table(["layer", "kind"], ["input", "output", "params", "MACs"], rows)
    click.echo()
    size = f", {format_size(result.size_bytes)}" if result.size_bytes else ""
    trained = ", trained on synthetic scenes" if result.synthetic else ""
    count = len(result.classes)
    click.echo(
        printable(f"{result.model}: {count} class{'es' * (count > 1)}, {result.image_size} px{trained}")
    )
    macs, flops = format_count(result.macs), format_count(result.flops)
    click.echo(f"{result.params:,} parameters, {macs} MACs, {flops} FLOPs{size}")


def _print_table(texts: list[str], figures: list[str], rows: Iterable[Sequence[str]]) -> None:
    columns = [Column(name, overflow="fold") for name in texts]
    columns += [Column(name, justify="right", no_wrap=True) for name in figures]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for row in rows:
        table.add_row(*map(printable, row))
    width = shutil.get_terminal_size((120, 24)).columns
    Console(width=width, markup=False, emoji=False, highlight=False).print(table)
