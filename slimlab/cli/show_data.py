"""The outcome of `data check`, for people to read."""

from collections import Counter, defaultdict
from typing import TYPE_CHECKING

import click

from slimlab.cli.tables import print_table
from slimlab.core.text import counted, printable
from slimlab.data.problems import Severity, kind_of

if TYPE_CHECKING:
    from slimlab.api.data_report import DataProblem, DataReport

MAX_PLACES = 5  # of one kind of problem; --json has them all
# The worst comes last, where the eye lands.
_SEVERITIES: list[Severity] = ["repair", "warning", "error"]


def show_data(report: "DataReport") -> None:
    """Prints the counts of each split, and then the problems, grouped by kind."""
    click.echo(printable(f"{report.name}: {report.images:,} images, {report.boxes:,} boxes") + "\n")
    _show_counts(report)
    click.echo()

    messages = {problem.message for problem in report.problems}
    lines = [note for note in report.notes if note.partition(": ")[0] not in messages]
    for group in _groups(report.problems):
        lines += _group_lines(group)
    lines.append(_total(report.problems))
    if report.figures:
        lines.append(f"Figures: {report.figures[0].parent}")
    click.echo("\n".join(map(printable, lines)))


def _show_counts(report: "DataReport") -> None:
    splits = report.splits.values()
    rows = [
        ["images", *(f"{split.images:,}" for split in splits)],
        ["boxes", *(f"{split.boxes:,}" for split in splits)],
    ]
    for name in report.classes:
        rows.append([f"  {name}", *(f"{split.per_class[name]:,}" for split in splits)])
    print_table([""], list(report.splits), rows)


def _groups(problems: list["DataProblem"]) -> list[list["DataProblem"]]:
    messages = {problem.message for problem in problems}
    kinds = {message: kind_of(message) for message in messages}
    groups = defaultdict(list)
    for problem in problems:
        groups[problem.severity, kinds[problem.message]].append(problem)
    return sorted(groups.values(), key=lambda group: _SEVERITIES.index(group[0].severity))


def _group_lines(group: list["DataProblem"]) -> list[str]:
    first = group[0]
    shown = group[:MAX_PLACES]
    is_one_message = all(problem.message == first.message for problem in group)
    if first.severity == "repair" and is_one_message:
        lines = [f"{first.message}: {len(group):,}", *(f"  {problem.where}" for problem in shown)]
    else:
        lines = [f"{problem.severity}: {problem.where}: {problem.message}" for problem in shown]
    if len(group) > len(shown):
        lines.append(
            f"  and {len(group) - len(shown):,} more like it ({len(group):,} in all), which --json lists"
        )
    return lines


def _total(problems: list["DataProblem"]) -> str:
    if not problems:
        return "No problems."
    counts = Counter(problem.severity for problem in problems)
    parts = [counted(counts[severity], severity) for severity in reversed(_SEVERITIES) if counts[severity]]
    return f"Total: {', '.join(parts)}."
