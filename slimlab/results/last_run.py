"""The marker that lies beside a run's results from the start of the next run until that has published."""

from pathlib import Path

from slimlab.core.files import write_text
from slimlab.results.file import RESULTS_NAME

MARKER_NAME = ".unfinished"
_UNKNOWN_CAUSE = "it was stopped, or is still at work"


def unfinished_run(results_path: Path) -> str | None:
    """Why the last run left no results, if it did not. `results_path` is a results file or its folder.

    Only `results.json` stands for the last run: `results.1.json` and a bench file are what they are.
    """
    path = results_path.resolve()
    if not path.is_dir() and path.name != RESULTS_NAME:
        return None
    folder = path if path.is_dir() else path.parent
    marker = folder / MARKER_NAME
    if not marker.is_file():
        return None
    return marker.read_text("utf-8", "replace").strip() or _UNKNOWN_CAUSE


def mark_unfinished(folder: Path, cause: str = _UNKNOWN_CAUSE) -> None:
    """Notes that any results in `folder` are not those of the last run, and why."""
    write_text(folder / MARKER_NAME, cause + "\n")


def mark_finished(folder: Path) -> None:
    """Notes that the results in `folder` are those of the last run."""
    (folder / MARKER_NAME).unlink(missing_ok=True)
