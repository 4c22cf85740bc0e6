"""A run's plan, its results and its cache, for people to read."""

import os
from itertools import groupby
from typing import TYPE_CHECKING

import click

from slimlab.cli.options import terminal_width
from slimlab.cli.tables import print_table
from slimlab.core.text import printable
from slimlab.core.units import format_duration, format_size

if TYPE_CHECKING:
    from slimlab.engine.housekeeping import Item
    from slimlab.engine.step import Step
    from slimlab.results.file import Results


def show_plan(steps: "list[Step]") -> None:
    """Prints a line for each stage of each variant, and the time that they will take."""
    print_table(["variant", "stage", "state", "options"], ["time"], [_plan_row(step) for step in steps])
    total_seconds = sum(step.estimated_seconds or 0 for step in steps)
    if total_seconds:
        duration = format_duration(total_seconds)
        click.echo(f"\nEstimated time: {duration}, from a few training steps on this machine.")
        click.echo(
            "A training without `epochs` follows the data, and can take a third or three times of that."
        )


def _plan_row(step: "Step") -> list[str]:
    if step.entry:
        state = "cached"
    elif step.estimated_seconds:
        state = "to run"
    else:
        state = "shared"
    given = step.stage.model_dump(exclude_unset=True)
    options = " ".join(f"{key}={value}" for key, value in given.items())
    duration = format_duration(step.estimated_seconds) if step.estimated_seconds else ""
    return [step.variant, step.stage.name, state, options, duration]


def show_results(results: "Results") -> None:
    """Prints a run's table, the file to ship, and where the report is."""
    from slimlab.engine.publishing.run_outputs import PAGE_NAME
    from slimlab.report.captions import gains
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
    """Prints the cache's folders. Neighbours that would read alike share a line."""
    rows = []
    for description, group in groupby(items, _describe_cache_item):
        size_bytes = sum(item.size_bytes for item in group)
        rows.append([*description, format_size(size_bytes)])
    print_table(["recipe", "variant", "what", "state"], ["size"], rows)


def _describe_cache_item(item: "Item") -> list[str]:
    if item.what.startswith("files"):
        what = item.what
    elif item.variant:
        what = "cached stages"
    elif item.recipe:
        what = "splits and measurements"
    else:
        what = item.what
    state = "needed" if item.needed else "unneeded"
    return [item.recipe or "-", item.variant or "-", what, state]
