"""The outcome of `data check`, for people to read."""

from collections import defaultdict
from typing import TYPE_CHECKING

import click

from slimlab.cli.tables import print_table
from slimlab.core.text import printable

if TYPE_CHECKING:
    from slimlab.api.datasets import DataReport

MAX_PLACES = 20  # of one repair; --json has them all


def show_data(report: "DataReport") -> None:
    counts = report.splits.values()
    click.echo(printable(f"{report.name}: {report.images:,} images, {report.boxes:,} boxes") + "\n")
    rows = [("images", [one.images for one in counts]), ("boxes", [one.boxes for one in counts])]
    rows += [(f"  {name}", [one.per_class[name] for one in counts]) for name in report.classes]
    print_table([""], list(report.splits), [(name, *(f"{n:,}" for n in numbers)) for name, numbers in rows])
    click.echo()

    repairs = defaultdict(list)
    for problem in report.problems:
        if problem.severity == "repair":
            repairs[problem.message].append(problem.where)
    lines = [note for note in report.notes if note.partition(": ")[0] not in repairs]
    for message, places in repairs.items():
        lines += [f"{message}: {len(places):,}", *(f"  {place}" for place in places[:MAX_PLACES])]
        lines += [f"  and {len(places) - MAX_PLACES:,} more, which --json lists"] * (len(places) > MAX_PLACES)
    for severity in ("warning", "error"):
        lines += [f"{severity}: {p.where}: {p.message}" for p in report.problems if p.severity == severity]
    lines += ["No problems."] * (not report.problems)
    lines += [f"Figures: {figure.parent}" for figure in report.figures[:1]]
    click.echo("\n".join(map(printable, lines)))
