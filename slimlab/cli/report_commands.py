"""The commands that read results: `compare`, `bench` and `gate`."""

from pathlib import Path
from typing import Any

import click

import slimlab
from slimlab.cli import options
from slimlab.core.text import printable

_FORMAT_OF_SUFFIX = {".md": "markdown", ".csv": "csv", ".json": "json", ".tex": "latex", ".html": "html"}
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command(cls=options.StrictCommand)
@click.argument("results", nargs=-1, type=options.PATH)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["table", *_FORMAT_OF_SUFFIX.values()], case_sensitive=False),
    help="By default the one that the output file's name suggests, or else table.",
)
@click.option("-o", "--output", type=_FILE, help="Write to a file.")
@click.option("--figures", type=options.PATH, metavar="DIR", help="Save the figures there as SVG and PNG.")
@options.only_variant
@options.only_dtype
@options.only_runtime
@options.max_size
@options.max_latency
@options.max_macs
@options.max_ap_drop
@options.min_ap50
@click.option("--sort", metavar="KEY", help="The best first, by ap50, ap, latency, size, params or macs.")
@click.option("--best", metavar="KEY", help="Only the best row by that figure, on validation data.")
@options.force
def compare(
    results: tuple[str, ...],
    format_name: str | None,
    output: Path | None,
    figures: str | None,
    force: bool,
    **given: Any,
) -> None:
    """Show runs with their ratios to the baseline and their Pareto front.

    RESULTS are results files or folders. The default is every run under reports/.
    """
    runs = slimlab.compare(*results, **given)
    if output is None:
        width = options.terminal_width()
        text = slimlab.render(runs, format_name or "table", width=width, figures=figures, force=force)
        click.echo(text, nl=False)
    else:
        format_name = format_name or _FORMAT_OF_SUFFIX.get(output.suffix.lower(), "table")
        slimlab.render(runs, format_name, output=output, figures=figures, force=force)


@click.command(cls=options.StrictCommand)
@click.argument("results", type=options.PATH)
@click.option("--name", help="Of this device, for the column in `compare`. By default its architecture.")
@click.option("--threads", type=int, default=1, show_default=True)
@click.option("--runtime", help="Only this runtime's files. It can name a provider: onnxruntime:cuda.")
@click.option(
    "-o", "--output", type=options.PATH, metavar="FILE", help="By default bench-NAME.json beside the results."
)
@options.force
def bench(results: str, **given: Any) -> None:
    """Time a run's exported files on this machine, without torch.

    RESULTS is a results file or its folder, with the run's checkpoints/ where it expects them.
    """
    from slimlab.cli.progress import TerminalProgress

    with TerminalProgress() as progress:
        timed = slimlab.bench(results, progress=progress, **given)
    runs = slimlab.compare(timed.path)
    click.echo(slimlab.render(runs, width=options.terminal_width()))
    click.echo(printable(f"Results: {timed.path}"))


@click.command(cls=options.StrictCommand)
@click.argument("target", type=options.PATH)
@options.max_size
@click.option("--max-params", metavar="COUNT", help="Like 500K or 3M.")
@options.max_macs
@options.min_ap50
@click.option("--min-ap", metavar="POINTS", type=float, help="Of AP50-95, from 0 to 100.")
@click.option(
    "--baseline",
    type=options.PATH,
    metavar="RESULTS",
    help="The accepted figures, for the next three limits.",
)
@click.option("--max-growth", metavar="PERCENT", help="Of size, parameters and MACs, like 2%.")
@options.max_ap_drop
@click.option("--max-slowdown", metavar="PERCENT", help="Times both files together. Like 15%.")
@click.option("--update-baseline", is_flag=True, help="Record these files as the baseline.")
@options.only_variant
@options.only_dtype
@options.only_runtime
@click.option("--summary", type=_FILE, help="Write the checks as Markdown.")
@click.option("--junit", type=_FILE, help="Write the checks as JUnit XML.")
@options.force
def gate(target: str, **given: Any) -> None:
    """Exit with 1 if a model breaks a limit, has regressed or is missing.

    TARGET is a model file, or a results file or its folder. Options add to the recipe's gate block.
    """
    verdict = slimlab.gate(target, **given)
    for check in verdict.checks:
        click.echo(printable(f"{check.outcome}  {check.subject}, {check.name}: {check.detail}"))
    click.get_current_context().exit(0 if verdict.passed else 1)


COMMANDS = [compare, bench, gate]
