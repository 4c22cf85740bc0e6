"""The commands that take one model: `predict`, `eval`, `inspect` and `export`."""

from typing import Any

import click

import slimlab
from slimlab.cli import options
from slimlab.core.text import printable


@click.command()
@click.argument("model")
@click.argument("source")
@click.option("-o", "--output", metavar="DIR", help="By default a new folder under predictions/.")
@click.option("--confidence", type=float, help="In place of the threshold that the model carries.")
@click.option("--pictures/--no-pictures", default=True, help="Write annotated copies.")
@options.runtime
def predict(model: str, source: str, **given: Any) -> None:
    """Find and count objects in an image, a video or a folder of them."""
    from slimlab.cli.progress import TerminalProgress

    with TerminalProgress() as progress:
        result = slimlab.predict(model, source, progress=progress, **given)
    for name, total in result.totals().items():
        click.echo(printable(f"{name}: {total:,}"))
    click.echo(printable(f"Boxes and counts: {result.folder}"))
    if result.unreadable:
        click.echo("\n".join(map(printable, result.unreadable)), err=True)
        raise slimlab.InputError(
            f"{len(result.unreadable)} of the files could not be read; the others are done"
        )


@click.command("eval")
@click.argument("model")
@click.option("--data", required=True, metavar="PATH", help="Labelled photos.")
@click.option("--split", default="test", show_default=True, help="train, val or test.")
@options.runtime
@options.as_json
def evaluate(model: str, as_json: bool, **given: Any) -> None:
    """Score a checkpoint or an exported file on labelled photos."""
    from slimlab.cli.progress import TerminalProgress
    from slimlab.cli.show import show_evaluation

    with TerminalProgress() as progress:
        evaluation = slimlab.evaluate(model, progress=progress, **given)
    if as_json:
        click.echo(evaluation.model_dump_json(indent=1))
    else:
        show_evaluation(evaluation)


@click.command()
@click.argument("model")
@click.option("--classes", type=int, help="Number of classes of a built-in model.  [default: 1]")
@options.image_size
@options.as_json
def inspect(model: str, as_json: bool, **given: Any) -> None:
    """List a model's layers with their shapes, parameters and MACs.

    MODEL is a built-in name such as yolov4-tiny, a checkpoint or an exported file.
    """
    from slimlab.cli.show import show_inspection

    inspection = slimlab.inspect(model, **given)
    if as_json:
        click.echo(inspection.model_dump_json(indent=1))
    else:
        show_inspection(inspection)


@click.command()
@click.argument("checkpoint")
@options.image_size
@click.option("-o", "--output", required=True, metavar="FILE", help="The .onnx file to write.")
def export(checkpoint: str, output: str, image_size: int | None) -> None:
    """Fuse a checkpoint and write it as FP32 ONNX."""
    click.echo(slimlab.export(checkpoint, output, image_size=image_size))


ALL = predict, evaluate, inspect, export
