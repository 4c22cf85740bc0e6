"""The commands that take one model: `predict`, `eval`, `inspect`, `import` and `export`."""

from typing import Any

import click

import slimlab
from slimlab.cli import options
from slimlab.core.text import printable

MAX_NAMED_CLASSES = 5


@click.command()
@click.argument("model", type=options.PATH)
@click.argument("source", type=options.PATH)
@click.option(
    "-o", "--output", type=options.PATH, metavar="DIR", help="By default a new folder under predictions/."
)
@click.option("--confidence", type=float, help="In place of the threshold that the model carries.")
@click.option("--pictures/--no-pictures", default=True, help="Write annotated copies.")
@options.runtime
@options.factory
@options.force
def predict(model: str, source: str, **given: Any) -> None:
    """Find and count objects in an image, a video or a folder of them."""
    from slimlab.cli.progress import TerminalProgress
    from slimlab.cli.show_predictions import show_predictions

    with TerminalProgress() as progress:
        result = slimlab.predict(model, source, progress=progress, **given)
    show_predictions(result)
    failures = []
    if result.unreadable:
        failures.append(f"{len(result.unreadable)} of the files could not be read")
    if result.unwritten:
        failures.append(f"{len(result.unwritten)} of the annotated copies could not be written")
    if failures:
        raise slimlab.InputError(f"{' and '.join(failures)}; the rest is done")


@click.command("eval")
@click.argument("model", type=options.PATH)
@click.option("--data", required=True, type=options.PATH, metavar="PATH", help="Labelled photos.")
@click.option("--split", default="test", show_default=True, help="train, val or test.")
@options.runtime
@options.factory
@options.as_json
def evaluate(model: str, as_json: bool, **given: Any) -> None:
    """Score a checkpoint or an exported file on labelled photos."""
    from slimlab.cli.progress import TerminalProgress
    from slimlab.cli.show_model import show_evaluation

    with TerminalProgress() as progress:
        evaluation = slimlab.evaluate(model, progress=progress, **given)
    if as_json:
        click.echo(evaluation.model_dump_json(indent=1))
    else:
        show_evaluation(evaluation)


@click.command()
@click.argument("model", shell_complete=options.complete_model)
@click.option("--classes", type=int, help="Number of classes of a built-in model.  [default: 1]")
@options.image_size
@options.factory
@options.as_json
def inspect(model: str, as_json: bool, **given: Any) -> None:
    """List a model's layers with their shapes, parameters and MACs.

    MODEL is a built-in name such as yolov4-tiny, a checkpoint or an exported file.
    """
    from slimlab.cli.show_model import show_inspection

    inspection = slimlab.inspect(model, **given)
    if as_json:
        click.echo(inspection.model_dump_json(indent=1))
    else:
        show_inspection(inspection)


@click.command("import")
@click.argument("file", type=options.PATH)
@click.option(
    "--weights",
    type=options.PATH,
    metavar="FILE",
    help="Of a Darknet cfg or a factory. Without them, a model to train.",
)
@click.option("--names", type=options.PATH, metavar="FILE", help="The classes, one on each line.")
@options.image_size
@click.option(
    "-o",
    "--output",
    required=True,
    type=options.PATH,
    metavar="CHECKPOINT",
    help="The .safetensors file to write.",
)
@options.force
def import_model(file: str, output: str, **given: Any) -> None:
    """Make a checkpoint of a detector that was trained elsewhere.

    FILE is an Ultralytics YOLO11 or YOLOv8 .pt, a Darknet .cfg, or your own network as FILE.py:FUNCTION.
    """
    from slimlab.checkpoint.header import read_header

    path = slimlab.import_model(file, output, **given)
    if not path.is_file():  # a device or a pipe cannot be read back
        return
    card, _ = read_header(path)
    classes = ", ".join(card.classes[:MAX_NAMED_CLASSES])
    if len(card.classes) > MAX_NAMED_CLASSES:
        classes += f" and {len(card.classes) - MAX_NAMED_CLASSES} more"
    state = "untrained " if card.untrained else ""
    click.echo(printable(f"{state}{card.spec.name} at {card.image_size} px, for {classes}"), err=True)
    click.echo(path)


@click.command()
@click.argument("checkpoint", type=options.PATH)
@click.option(
    "--image-size", metavar="SIZE", help="Like 416, or width and height as 640x384; multiples of 32."
)
@click.option("--dynamic-batch", is_flag=True, help="Take any number of images at once.")
@click.option("--nms", is_flag=True, help="Add the output `detections`, after NMS.")
@click.option("--forget-photos", is_flag=True, help="Leave out the codes of the training photos.")
@options.factory
@click.option(
    "-o", "--output", required=True, type=options.PATH, metavar="FILE", help="The .onnx file to write."
)
@options.force
def export(checkpoint: str, output: str, **given: Any) -> None:
    """Fuse a checkpoint and write it as FP32 ONNX."""
    click.echo(slimlab.export(checkpoint, output, **given))


COMMANDS = [predict, evaluate, inspect, import_model, export]
