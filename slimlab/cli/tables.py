"""A plain table on standard output."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table

from slimlab.cli.options import terminal_width
from slimlab.core.text import printable


def print_table(text_columns: list[str], number_columns: list[str], rows: Iterable[Sequence[str]]) -> None:
    """Each row has its texts, which are folded to fit, and then its numbers, which align right."""
    columns = [Column(name, overflow="fold") for name in text_columns]
    columns += [Column(name, justify="right", no_wrap=True) for name in number_columns]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for row in rows:
        table.add_row(*map(printable, row))
    console = Console(width=terminal_width(), markup=False, emoji=False, highlight=False)
    console.print(table)
