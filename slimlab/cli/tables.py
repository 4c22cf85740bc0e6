"""A plain table on standard output."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table

from slimlab.cli.options import terminal_width
from slimlab.core.text import printable


def print_table(texts: list[str], figures: list[str], rows: Iterable[Sequence[str]]) -> None:
    columns = [Column(name, overflow="fold") for name in texts]
    columns += [Column(name, justify="right", no_wrap=True) for name in figures]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for row in rows:
        table.add_row(*map(printable, row))
    Console(width=terminal_width(), markup=False, emoji=False, highlight=False).print(table)
