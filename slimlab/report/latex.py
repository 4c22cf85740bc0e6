"""A comparison as LaTeX tables for a paper."""

from collections.abc import Iterable, Sequence

from slimlab.core.text import printable
from slimlab.report.captions import caption
from slimlab.report.columns import TEXT_COLUMNS, Sheet, sheets
from slimlab.report.comparison import ComparedRun

_DROPPED_COLUMNS = 8  # so that the table fits a page
_ESCAPES = {char: f"\\{char}" for char in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}


def as_latex(runs: Sequence[ComparedRun]) -> str:
    """A `table*` in the style of booktabs for each run and runtime."""
    lines = [r"% Needs \usepackage{booktabs}. For Chinese names, also \usepackage{ctex} and XeLaTeX."]
    for run in runs:
        for sheet in sheets(run):
            lines += _table(sheet, f"{run.results.name}, {sheet.title}. {caption(run)}")
    return "\n".join([*lines, ""])


def _table(sheet: Sheet, title: str) -> list[str]:
    headings = sheet.headings(_DROPPED_COLUMNS)
    alignments = "".join("l" if heading in TEXT_COLUMNS else "r" for heading in headings)
    return [
        r"\begin{table*}",
        r"\centering\scriptsize\setlength{\tabcolsep}{3pt}",
        r"\caption{" + _escaped(title) + " * is the Pareto front.}",
        r"\begin{tabular}{" + alignments + "}",
        r"\toprule",
        _row(headings),
        r"\midrule",
        *map(_row, sheet.texts(headings)),
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table*}",
    ]


def _row(texts: Iterable[str]) -> str:
    """The empty group keeps a leading [ or * from being read as an argument of the row before."""
    return "{}" + " & ".join(map(_escaped, texts)) + r" \\"


def _escaped(text: str) -> str:
    return printable(text).translate(str.maketrans(_ESCAPES))
