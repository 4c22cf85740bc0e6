"""The commands for labelled photos: `init`, and `data` with its own."""

import shlex
from pathlib import Path
from typing import Any

import click

import slimlab
from slimlab.cli import options
from slimlab.core.progress import Progress
from slimlab.core.text import printable

_seed = click.option("--seed", default=0, help="Of the split, where the set gives none.")
_group = click.option("--group", metavar="PATTERN", help="Names with the same match stay in one split.")


@click.command()
@click.argument("path", type=options.PATH)
@click.option(
    "-o", "--output", type=options.PATH, metavar="FILE", help="By default the set's name with .yaml."
)
@options.force
def init(path: str, output: str | None, force: bool) -> None:
    """Write a recipe whose input size and tiling suit your photos."""
    from slimlab.cli.progress import TerminalProgress

    with TerminalProgress() as progress:
        recipe = slimlab.init(path, output, force=force, progress=progress)
        click.echo(printable(str(recipe)))
        progress.note(f"Next: slimlab run {shlex.quote(str(recipe))} --smoke")


@click.group()
def data() -> None:
    """Check, convert or fetch labelled photos."""


@data.command()
@click.argument("path", type=options.PATH)
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    metavar="DIR",
    help="For the figures. By default under reports/, unless --json.",
)
@_seed
@_group
@options.as_json
@options.force
def check(path: str, output: str | Path | None, as_json: bool, force: bool, **split: Any) -> None:
    """Count images and boxes, list each problem, and draw the set. Exit with 2 if a run would stop."""
    from slimlab.cli.progress import TerminalProgress
    from slimlab.cli.show_data import show_data

    with TerminalProgress() as progress:
        if output is None and not as_json:
            output = _default_figure_folder(path, progress)
        report = slimlab.check_data(path, output=output, split=split, force=force, progress=progress)
    if as_json:
        click.echo(report.model_dump_json(indent=1))
    else:
        show_data(report)
    errors = [problem for problem in report.problems if problem.severity == "error"]
    if errors:
        first = errors[0]
        raise slimlab.InputError(f"{first.where}: {first.message} (errors in all: {len(errors)})")


def _default_figure_folder(data_path: str, progress: Progress) -> Path | None:
    """A folder under reports/, or None if that would lie among the user's data."""
    from slimlab.api.datasets import is_inside

    name = Path(data_path.removeprefix("builtin:")).resolve().stem
    folder = Path("reports", f"data-{name}")
    if is_inside(folder, data_path):
        progress.note("no figures, because this is the data's own folder; name one outside it with -o")
        return None
    return folder


@data.command()
@click.argument("path", type=options.PATH)
@click.option("--to", required=True, type=click.Choice(["yolo", "voc", "coco"], case_sensitive=False))
@click.option(
    "-o", "--output", required=True, type=options.PATH, metavar="DIR", help="A new or empty folder."
)
@_seed
@_group
def convert(path: str, to: str, output: str, **split: Any) -> None:
    """Write a set in another format, repaired and split as a run would use it."""
    from slimlab.cli.progress import TerminalProgress

    with TerminalProgress() as progress:
        folder = slimlab.convert_data(path, output, to=to, split=split, progress=progress)
        click.echo(printable(str(folder)))


@data.command()
@click.argument("name")
@click.option(
    "-o", "--output", type=options.PATH, metavar="DIR", help="A new or empty folder. By default NAME."
)
@click.option("--url", help="Another address of the source's archive.")
def get(name: str, **given: Any) -> None:
    """Download a public set and prepare it. NAME is apples."""
    from slimlab.cli.progress import TerminalProgress

    with TerminalProgress() as progress:
        folder = slimlab.get_data(name, progress=progress, **given)
        click.echo(printable(str(folder)))


COMMANDS = [init, data]
