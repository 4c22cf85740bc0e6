"""A comparison as text. Names that users chose stay text in every format."""

import csv
import html
import io
import json
import re
from collections.abc import Callable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from slimlab.core.text import printable
from slimlab.report.columns import COLUMNS, LEGEND, TEXT_COLUMNS, by_runtime, caption
from slimlab.report.comparison import ComparedRow, ComparedRun
from slimlab.report.results import FORMAT

_DROPPED_WHEN_NARROW = ("P", "R", "fewer", "MACs", "smaller", "params", "AP")  # in this order


def render(runs: Sequence[ComparedRun], format: str, width: int = 120) -> str:
    """`format` is 'table', 'markdown', 'csv' or 'json'. Only the table heeds `width`."""
    return _terminal(runs, width) if format == "table" else _FILE_FORMATS[format](runs)


def _terminal(runs: Sequence[ComparedRun], width: int) -> str:
    output = io.StringIO()
    console = Console(file=output, width=width, markup=False, emoji=False, highlight=False, color_system=None)
    for run in runs:
        console.print(printable(f"{run.results.name}. {caption(run)}"))
        for runtime, rows in by_runtime(run).items():
            console.print(f"\n{printable(runtime)}")
            for dropped in range(len(_DROPPED_WHEN_NARROW) + 1):
                table = _table(rows, [name for name in COLUMNS if name not in _DROPPED_WHEN_NARROW[:dropped]])
                if console.measure(table, options=console.options.update_width(10_000)).maximum <= width:
                    break
            console.print(table)
        console.print()
    console.print(LEGEND)
    return output.getvalue()


def _table(rows: list[ComparedRow], names: list[str]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for name in names:
        justify = "left" if name in TEXT_COLUMNS else "right"
        table.add_column(name, justify=justify, no_wrap=name != "variant", overflow="fold")  # type: ignore[arg-type]
    for row in rows:
        table.add_row(*(printable(COLUMNS[name](row)) for name in names))
    return table


def _markdown(runs: Sequence[ComparedRun]) -> str:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(cells)} |"

    lines = []
    for run in runs:
        lines += [f"## {_escaped(run.results.name)}", "", _escaped(caption(run)), ""]
        for runtime, rows in by_runtime(run).items():
            lines += [f"### {_escaped(runtime)}", "", line(list(COLUMNS))]
            lines.append(line(["---" if name in TEXT_COLUMNS else "---:" for name in COLUMNS]))
            lines += [line([_escaped(cell(row)) for cell in COLUMNS.values()]) for row in rows]
            lines.append("")
    return "\n".join([*lines, _escaped(LEGEND), ""])


def _escaped(text: str) -> str:
    """An underscore between letters or digits is no markup, and stays readable."""
    text = re.sub(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", printable(text))
    return html.escape(text, quote=False)


def _csv(runs: Sequence[ComparedRun]) -> str:
    names = ["run", *(name for name in ComparedRow.model_fields if name not in ("run", "per_class"))]
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(names)
    writer.writerows([_no_formula(getattr(row, name)) for name in names] for run in runs for row in run.rows)
    return output.getvalue()


def _no_formula(value: object) -> object:
    if not isinstance(value, str):
        return value
    return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + printable(value)


def _json(runs: Sequence[ComparedRun]) -> str:
    rows = [row.model_dump() for run in runs for row in run.rows]
    return json.dumps({"format": FORMAT, "rows": rows}, indent=1, ensure_ascii=False) + "\n"


_FILE_FORMATS: dict[str, Callable[[Sequence[ComparedRun]], str]] = {
    "markdown": _markdown,
    "csv": _csv,
    "json": _json,
}
