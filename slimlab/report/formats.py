"""A comparison as text in each format. Names that users chose stay text in all of them."""

import json
from collections.abc import Callable, Sequence

from slimlab.core.text import as_csv
from slimlab.report.comparison import ComparedRow, ComparedRun
from slimlab.report.latex import as_latex
from slimlab.report.markdown import as_markdown
from slimlab.report.terminal import as_terminal_text
from slimlab.results.file import FORMAT

# The fields of a row that do not fit into one cell of a CSV file.
_NESTED_FIELDS = (
    "per_class",
    "errors",
    "confusion",
    "ap50_change_interval",
    "ap_change_interval",
    "device_ms",
    "photo_wh",
)


def render(runs: Sequence[ComparedRun], format: str, width: int = 120) -> str:
    """`format` is one of `FORMATS`. Only 'table' heeds `width`."""
    if format == "table":
        return as_terminal_text(runs, width)
    return _FILE_FORMATS[format](runs)


def _csv(runs: Sequence[ComparedRun]) -> str:
    fields = [name for name in ComparedRow.model_fields if name not in ("run", *_NESTED_FIELDS)]
    devices = list(dict.fromkeys(device for run in runs for device in run.devices))
    header = ["run", *fields, "ap50_change_low", "ap50_change_high", "ap_change_low", "ap_change_high"]
    header += [f"latency_ms_on_{device}" for device in devices]
    lines = [_csv_values(row, fields, devices) for run in runs for row in run.rows]
    return as_csv([header, *lines])


def _csv_values(row: ComparedRow, fields: list[str], devices: list[str]) -> list[object]:
    values: list[object] = [row.run]
    values += [getattr(row, name) for name in fields]
    values += row.ap50_change_interval or (None, None)
    values += row.ap_change_interval or (None, None)
    values += [row.device_ms.get(device) for device in devices]
    return values


def _json(runs: Sequence[ComparedRun]) -> str:
    rows = [row.model_dump() for run in runs for row in run.rows]
    return json.dumps({"format": FORMAT, "rows": rows}, indent=1, ensure_ascii=False) + "\n"


def _html(runs: Sequence[ComparedRun]) -> str:
    from slimlab.report.page import render_page

    return render_page(runs)


_FILE_FORMATS: dict[str, Callable[[Sequence[ComparedRun]], str]] = {
    "markdown": as_markdown,
    "csv": _csv,
    "json": _json,
    "latex": as_latex,
    "html": _html,
}
FORMATS = ("table", *_FILE_FORMATS)
