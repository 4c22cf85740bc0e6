"""Turning a comparison into text and figures."""

from collections.abc import Collection, Sequence
from pathlib import Path

from slimlab.core.errors import InputError, suggest
from slimlab.core.outputs import Outputs
from slimlab.report import formats
from slimlab.report.comparison import ComparedRun


def render(
    runs: Sequence[ComparedRun],
    format: str = "table",
    *,
    width: int = 120,
    output: str | Path | None = None,
    figures: str | Path | None = None,
    force: bool = False,
) -> str:
    """Writes a comparison as a table, or as a page with figures.

    Args:
        runs: What `compare` returned.
        format: 'table', 'markdown', 'csv', 'json', 'latex' or 'html'.
        width: The characters that a line of 'table' may have. Columns are dropped to fit.
        output: A file to write the text to as well.
        figures: A folder in which to save the page's figures as SVG and PNG.
        force: Allows replacing a file that this function did not write.

    Returns:
        The text.

    Raises:
        InputError: The format is unknown, or a file may not be replaced.

    Example:
        >>> text = slimlab.render(slimlab.compare("reports"), "latex", output="table.tex")
    """
    if format not in formats.FORMATS:
        raise InputError(f"unknown format '{format}'; {suggest(format, formats.FORMATS)}")
    inputs = {path for run in runs for path in run.inputs}
    outputs = Outputs("compare", inputs, force)
    if output is not None:
        outputs.check_place(Path(output))

    files: dict[Path, bytes] = {}
    page = ""
    if figures is not None or format == "html":
        figure_folder = None if figures is None else Path(figures)
        page, files = _page_and_figures(runs, figure_folder)
    text = page if format == "html" else formats.render(runs, format, width)
    if output is not None:
        _refuse_place_of_figures(output, files)
        files[Path(output)] = text.encode("utf-8", "backslashreplace")
    _write_all(files, outputs)
    return text


def _refuse_place_of_figures(output: str | Path, figure_files: Collection[Path]) -> None:
    place = Path(output).resolve()
    if any(file.resolve().is_relative_to(place) for file in figure_files):
        raise InputError(f"{output}: is needed for the figures; name another file")


def _write_all(files: dict[Path, bytes], outputs: Outputs) -> None:
    """Writes nothing unless every file may be written."""
    for path, content in files.items():
        outputs.check_place(path)
        is_unchanged = path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content
        if not is_unchanged:
            outputs.check(path)
    for path, content in files.items():
        outputs.write_bytes(path, content)


def _page_and_figures(runs: Sequence[ComparedRun], folder: Path | None) -> tuple[str, dict[Path, bytes]]:
    from slimlab.report.page import page_and_figures, render_page

    try:
        if folder is None:
            return render_page(runs), {}
        page, figures = page_and_figures(runs)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        # Each stage stores facts of its own kind, which only the figures read.
        files = ", ".join(str(source.path) for run in runs for source in run.sources)
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise InputError(f"{files}: cannot be drawn ({cause:.200}); run the recipe again") from error
    return page, {folder / name: content for name, content in figures.items()}
