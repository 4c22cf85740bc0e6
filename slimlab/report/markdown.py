"""A comparison as Markdown, and the escaping that keeps users' names text."""

import html
import re
from collections.abc import Iterable, Sequence

from slimlab.core.text import printable
from slimlab.report.captions import caption
from slimlab.report.columns import LEGEND, TEXT_COLUMNS, Sheet, sheets
from slimlab.report.comparison import ComparedRun

_MARKUP = re.compile(
    r"""
    [\\`*\[\]|~$\#]
    | (?<![^\W_])_    # an underscore that follows no letter or digit,
    | _(?![^\W_])     # or comes before none; one inside a word is no markup
    """,
    re.VERBOSE,
)


def as_markdown(runs: Sequence[ComparedRun]) -> str:
    """A section for each run, with all the columns of its tables."""
    lines = []
    for run in runs:
        lines += [f"## {markdown_text(run.results.name)}", "", markdown_text(caption(run)), ""]
        for sheet in sheets(run):
            lines += [f"### {markdown_text(sheet.title)}", "", *_table(sheet), ""]
    return "\n".join([*lines, markdown_text(LEGEND), ""])


def _table(sheet: Sheet) -> list[str]:
    headings = sheet.headings()
    alignments = ["---" if heading in TEXT_COLUMNS else "---:" for heading in headings]
    return [markdown_row(texts) for texts in [headings, alignments, *sheet.texts(headings)]]


def markdown_row(texts: Iterable[str]) -> str:
    """One line of a table."""
    return f"| {' | '.join(map(markdown_text, texts))} |"


def markdown_text(text: str) -> str:
    """Escapes all that Markdown or HTML would read as markup."""
    escaped = _MARKUP.sub(r"\\\g<0>", printable(text))
    return html.escape(escaped, quote=False)
