"""A model's evaluation and its layers, for people to read."""

from typing import TYPE_CHECKING

import click

from slimlab.cli.tables import print_table
from slimlab.core.text import counted, printable
from slimlab.core.units import format_count, format_points, format_size

if TYPE_CHECKING:
    from slimlab.api.evaluating import Evaluation
    from slimlab.api.inspecting import Inspection

MAX_MATRIX_CLASSES = 12


def show_evaluation(result: "Evaluation") -> None:
    """Prints AP by class and by size, the kinds of error, and the confusion matrix."""
    click.echo(printable(_evaluation_heading(result)))
    rows = [["all classes", format_points(result.ap50), format_points(result.ap)]]
    for name, figures in result.per_class.items():
        rows.append([f"  {name}", format_points(figures.ap50), format_points(figures.ap)])
    print_table([""], ["AP50", "AP50-95"], rows)

    small = format_points(result.ap_small)
    medium = format_points(result.ap_medium)
    large = format_points(result.ap_large)
    click.echo(f"AP50-95 by size: small {small}, medium {medium}, large {large}")
    precision = format_points(result.precision)
    recall = format_points(result.recall)
    click.echo(f"P {precision} and R {recall} at confidence {result.confidence:.2f}")
    errors = [f"{count:,} {kind.replace('_', ' ')}" for kind, count in result.errors]
    click.echo(", ".join(errors) + "\n")
    _show_confusion_matrix(result)


def _evaluation_heading(result: "Evaluation") -> str:
    kind = "synthetic scenes" if result.synthetic else "images"
    images = f"{result.images} {result.split} {kind} of {result.data}"
    heading = f"{result.model} in {result.runtime}, on {images}, at {result.image_size} px"
    if result.tile_size:
        heading += f", in tiles of {result.tile_size} px"
    return heading


def _show_confusion_matrix(result: "Evaluation") -> None:
    """Columns go by the rows' numbers, because long names would not fit."""
    if len(result.classes) > MAX_MATRIX_CLASSES:
        click.echo("The confusion matrix is too wide to print; --json has it.")
        return
    numbered = list(enumerate(result.classes, 1))
    column_names = [str(number) for number, _ in numbered] + ["none"]
    row_names = [f"{name} ({number})" for number, name in numbered] + ["none"]
    rows = [[name, *map(str, counts)] for name, counts in zip(row_names, result.confusion, strict=True)]
    print_table(["labelled, and found as"], column_names, rows)


def show_inspection(result: "Inspection") -> None:
    """Prints each layer, those that pruning leaves whole, and the totals."""
    rows = []
    for layer in result.layers:
        shapes = [_shape_of_one_image(layer.input_shape), _shape_of_one_image(layer.output_shape)]
        rows.append([layer.name, layer.kind, *shapes, f"{layer.params:,}", format_count(layer.macs)])
    print_table(["layer", "kind"], ["input", "output", "params", "MACs"], rows)
    click.echo()
    if result.pinned is not None:
        print_table(["pinned layer", "why it keeps its outputs"], [], result.pinned.items())
        click.echo(f"\n{result.prunable_share:.1%} of the MACs are in layers that can be pruned.")

    classes = counted(len(result.classes), "class", "classes")
    trained = ", trained on synthetic scenes" if result.synthetic else ""
    click.echo(printable(f"{result.model}: {classes}, {result.image_size} px{trained}"))
    macs = format_count(result.macs)
    flops = format_count(result.flops)
    size = f", {format_size(result.size_bytes)}" if result.size_bytes else ""
    click.echo(f"{result.params:,} parameters, {macs} MACs, {flops} FLOPs{size}")


def _shape_of_one_image(batch_shape: list[int]) -> str:
    return "x".join(map(str, batch_shape[1:]))
