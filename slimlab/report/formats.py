"""A comparison as text. Names that users chose stay text in every format."""

import html
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from slimlab.core.text import as_csv, printable
from slimlab.report.columns import LEGEND, TEXT_COLUMNS, Sheet, caption, sheets
from slimlab.report.comparison import ComparedRow, ComparedRun
from slimlab.results.file import FORMAT

# The first to go, where a table does not fit.
_DISPENSABLE = (
    *("its interval", "AP change", "AP small", "P", "R", "fewer", "MACs", "photo ms", "params"),
    *("95% interval", "smaller", "AP"),
)
_PAGE_DROPS = 8  # for LaTeX
_NESTED = (
    "run",
    "per_class",
    "errors",
    "confusion",
    "ap50_change_interval",
    "ap_change_interval",
    "device_ms",
    "photo_wh",
)
_LATEX = {char: f"\\{char}" for char in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}


def render(runs: Sequence[ComparedRun], format: str, width: int = 120) -> str:
    """`format` is 'table', 'markdown', 'csv', 'json', 'latex' or 'html'. Only the table heeds `width`."""
    return _terminal(runs, width) if format == "table" else _FILE_FORMATS[format](runs)


def _terminal(runs: Sequence[ComparedRun], width: int) -> str:
    output = io.StringIO()
    console = Console(file=output, width=width, markup=False, emoji=False, highlight=False, color_system=None)
    for run in runs:
        console.print(printable(f"{run.results.name}. {caption(run)}"))
        for sheet in sheets(run):
            console.print(f"\n{printable(sheet.title)}")
            for dropped in range(len(_DISPENSABLE) + 1):
                table = _table(sheet, _columns(sheet, dropped))
                if console.measure(table, options=console.options.update_width(10_000)).maximum <= width:
                    break
            console.print(table)
        console.print()
    console.print(LEGEND)
    return output.getvalue()


def _columns(sheet: Sheet, dropped: int = 0) -> list[str]:
    return [name for name in sheet.rows[0] if name not in _DISPENSABLE[:dropped]]


def _table(sheet: Sheet, names: list[str]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for name in names:
        justify = "left" if name in TEXT_COLUMNS else "right"
        table.add_column(name, justify=justify, no_wrap=name != "variant", overflow="fold")  # type: ignore[arg-type]
    for row in sheet.rows:
        table.add_row(*(printable(row[name].text) for name in names))
    return table


def _markdown(runs: Sequence[ComparedRun]) -> str:
    lines = []
    for run in runs:
        lines += [f"## {markdown_text(run.results.name)}", "", markdown_text(caption(run)), ""]
        for sheet in sheets(run):
            names = _columns(sheet)
            lines += [f"### {markdown_text(sheet.title)}", "", markdown_row(names)]
            lines.append(markdown_row("---" if name in TEXT_COLUMNS else "---:" for name in names))
            lines += [*(markdown_row(row[name].text for name in names) for row in sheet.rows), ""]
    return "\n".join([*lines, markdown_text(LEGEND), ""])


def markdown_row(texts: Iterable[str]) -> str:
    return f"| {' | '.join(map(markdown_text, texts))} |"


def markdown_text(text: str) -> str:
    """An underscore between letters or digits is no markup, and stays readable."""
    text = re.sub(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", printable(text))
    return html.escape(text, quote=False)


def _latex(runs: Sequence[ComparedRun]) -> str:
    def escaped(text: str) -> str:
        return printable(text).translate(str.maketrans(_LATEX))

    def line(texts: Iterable[str]) -> str:
        """The empty group keeps a leading [ or * from being read as an argument of the row before."""
        return "{}" + " & ".join(map(escaped, texts)) + r" \\"

    lines = [r"% Needs \usepackage{booktabs}. For Chinese names, also \usepackage{ctex} and XeLaTeX."]
    for run in runs:
        for sheet in sheets(run):
            names = _columns(sheet, _PAGE_DROPS)
            title = escaped(f"{run.results.name}, {sheet.title}. {caption(run)}")
            lines += [
                r"\begin{table*}",
                r"\centering\scriptsize\setlength{\tabcolsep}{3pt}",
                rf"\caption{{{title} * is the Pareto front.}}",
                rf"\begin{{tabular}}{{{''.join('l' if name in TEXT_COLUMNS else 'r' for name in names)}}}",
                r"\toprule",
                line(names),
                r"\midrule",
                *(line(row[name].text for name in names) for row in sheet.rows),
                r"\bottomrule",
                r"\end{tabular}",
                r"\end{table*}",
            ]
    return "\n".join([*lines, ""])


def _csv(runs: Sequence[ComparedRun]) -> str:
    def values(row: ComparedRow) -> list[object]:
        ends = (row.ap50_change_interval, row.ap_change_interval)
        return [
            *(getattr(row, name) for name in names),
            *(end for pair in ends for end in pair or (None, None)),
            *map(row.device_ms.get, devices),
        ]

    names = ["run", *(name for name in ComparedRow.model_fields if name not in _NESTED)]
    header = [*names, *(f"{key}_change_{end}" for key in ("ap50", "ap") for end in ("low", "high"))]
    devices = list(dict.fromkeys(device for run in runs for device in run.devices))
    header += [f"latency_ms_on_{device}" for device in devices]
    return as_csv([header, *(values(row) for run in runs for row in run.rows)])


def _json(runs: Sequence[ComparedRun]) -> str:
    rows = [row.model_dump() for run in runs for row in run.rows]
    return json.dumps({"format": FORMAT, "rows": rows}, indent=1, ensure_ascii=False) + "\n"


def _html(runs: Sequence[ComparedRun]) -> str:
    from slimlab.report.page import render_page

    return render_page(runs)


_FILE_FORMATS: dict[str, Callable[[Sequence[ComparedRun]], str]] = {
    "markdown": _markdown,
    "csv": _csv,
    "json": _json,
    "latex": _latex,
    "html": _html,
}
