"""A comparison as tables that fit a terminal."""

import io
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from slimlab.core.text import printable
from slimlab.report.captions import caption
from slimlab.report.columns import DISPENSABLE, LEGEND, TEXT_COLUMNS, Sheet, sheets
from slimlab.report.comparison import ComparedRun

_UNLIMITED_WIDTH = 10_000


def as_terminal_text(runs: Sequence[ComparedRun], width: int) -> str:
    """Each table drops columns until it fits into `width` characters."""
    output = io.StringIO()
    console = Console(file=output, width=width, markup=False, emoji=False, highlight=False, color_system=None)
    for run in runs:
        console.print(printable(f"{run.results.name}. {caption(run)}"))
        for sheet in sheets(run):
            console.print(f"\n{printable(sheet.title)}")
            console.print(_fitting_table(sheet, console))
        console.print()
    console.print(LEGEND)
    return output.getvalue()


def _fitting_table(sheet: Sheet, console: Console) -> Table:
    """The fullest table that fits, or else the narrowest."""
    unlimited = console.options.update_width(_UNLIMITED_WIDTH)
    for dropped in range(len(DISPENSABLE) + 1):
        table = _table(sheet, sheet.headings(dropped))
        if console.measure(table, options=unlimited).maximum <= console.width:
            break
    return table


def _table(sheet: Sheet, headings: list[str]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for heading in headings:
        table.add_column(
            heading,
            justify="left" if heading in TEXT_COLUMNS else "right",
            no_wrap=heading != "variant",
            overflow="fold",
        )
    for texts in sheet.texts(headings):
        table.add_row(*map(printable, texts))
    return table
