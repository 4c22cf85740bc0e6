"""The commands that train: `run` and `compress`, and `cache` for what they leave."""

from typing import Any

import click

import slimlab
from slimlab.cli import options
from slimlab.core.text import printable

_retime = click.option("--retime", is_flag=True, help="Time the files again, without training again.")


@click.command()
@click.argument("recipe", shell_complete=options.complete_recipe)
@click.option("--data", type=options.PATH, metavar="PATH", help="Labelled photos, in place of the recipe's.")
@options.assignments
@options.workdir
@options.device
@click.option("--variant", "variants", metavar="NAME", multiple=True, help="Run only these variants.")
@click.option("--dry-run", is_flag=True, help="Check everything, and list the stages with a rough time.")
@click.option("--smoke", is_flag=True, help="Try every stage briefly, on 30 images.")
@click.option("--ray", metavar="ADDRESS", help="Run the stages on this Ray cluster: HOST:PORT or auto.")
@click.option("--ray-cpus", type=click.IntRange(1), help="For each stage. By default a whole machine's.")
@_retime
@options.factory
@options.force
def run(
    recipe: str,
    assignments: tuple[str, ...],
    dry_run: bool,
    ray: str | None,
    ray_cpus: int | None,
    retime: bool,
    **given: Any,
) -> None:
    """Train, compress, export and measure each variant of a recipe.

    RECIPE is a YAML file, or the name of a shipped recipe such as sugarcane_slim0.6.
    """
    from slimlab.cli.progress import TerminalProgress
    from slimlab.cli.show import show_plan, show_results
    from slimlab.recipe.file import parse_assignments

    with TerminalProgress() as progress:
        given["changes"] = parse_assignments(assignments)
        given["progress"] = progress
        if dry_run:
            show_plan(slimlab.plan(recipe, **given))
            return
        failure = None
        try:
            results = slimlab.run(recipe, ray=ray, ray_cpus=ray_cpus, retime=retime, **given)
        except slimlab.VariantsFailed as error:
            if error.results is None:
                raise
            results = error.results
            failure = error
    show_results(results)
    if failure:
        raise failure


@click.command()
@click.argument("model", shell_complete=options.complete_model)
@click.option("--data", required=True, type=options.PATH, metavar="PATH", help="Labelled photos.")
@options.max_ap_drop
@options.max_size
@options.max_latency
@options.max_macs
@options.assignments
@options.workdir
@options.device
@_retime
@options.factory
@options.force
def compress(model: str, assignments: tuple[str, ...], **given: Any) -> None:
    """Find the best INT8 model within a budget. Exit with 1 if none fits.

    MODEL is a checkpoint, or a built-in name such as yolov4-tiny to train first. With --max-ap-drop the
    best is the fastest, and otherwise the most accurate. Without any limit, --max-ap-drop is 1.
    """
    from slimlab.cli.progress import TerminalProgress
    from slimlab.cli.show import show_results
    from slimlab.recipe.file import parse_assignments

    with TerminalProgress() as progress:
        changes = parse_assignments(assignments)
        results = slimlab.compress(model, changes=changes, progress=progress, **given)
    show_results(results)
    if results.search and not results.search.met:
        raise slimlab.SlimlabError(f"the budget is not met: {'; '.join(results.search.misses)}")


@click.command()
@options.workdir
@click.option("--clean", is_flag=True, help="Remove what no results file refers to, after asking.")
@click.option("--yes", is_flag=True, help="Do not ask.")
@click.option(
    "--keep",
    type=options.PATH,
    metavar="RESULTS",
    multiple=True,
    help="A results file outside reports/ to respect.",
)
def cache(workdir: str, clean: bool, yes: bool, keep: tuple[str, ...]) -> None:
    """List what checkpoints/ holds, by recipe and variant."""
    from slimlab.cli.show import show_cache
    from slimlab.core.units import format_size

    items = slimlab.cache(workdir, keep=keep)
    show_cache(items)
    unneeded = [item for item in items if not item.needed]
    if not unneeded:
        click.echo("Nothing to remove.")
        return
    size_bytes = sum(item.size_bytes for item in unneeded)
    amount = f"{format_size(size_bytes)} in {len(unneeded)} folders"
    if not clean:
        click.echo(f"No results file refers to {amount}; --clean removes them.")
        return
    for item in unneeded:
        click.echo(printable(str(item.path)))
    if yes or click.confirm(f"Remove these {amount}?", err=True):
        removed = slimlab.clean_cache(unneeded, workdir, keep=keep)
        click.echo(f"Removed {len(removed)} folders.")


COMMANDS = [run, compress, cache]
