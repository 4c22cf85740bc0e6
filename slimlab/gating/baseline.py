"""Recording accepted figures. A baseline is a results file, cut down to what a gate reads."""

import shutil
from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.core.files import read_json, write_json
from slimlab.core.outputs import Outputs
from slimlab.gating.gated_model import GatedModel, Unmeasurable
from slimlab.gating.rows import is_selected, selected_rows
from slimlab.inference.model_files import model_digest, model_parts
from slimlab.results.file import Results
from slimlab.results.gate_options import GateOptions
from slimlab.results.row import Row

_RUN_KEYS = {"format", "name", "data"}
_DROPPED_ROW_KEYS = {"per_class", "errors", "confusion"}


def claim_baseline(path: Path, outputs: Outputs) -> list[Row]:
    """Refuses a file that an update may not replace, and returns the rows that are recorded so far.

    A baseline is committed, and so comes to machines that have no record of writing it. It is known by its
    content instead.
    """
    outputs.check_place(path)
    rows = []
    if path.is_file() and _is_baseline(path):
        baseline = Results.read(path)
        rows = baseline.rows
        for own in [path, *baseline.model_files()]:
            outputs.adopt(own)
    outputs.check(path)
    return rows


def _is_baseline(path: Path) -> bool:
    """A run's results and a bench file have more keys, and the JSON of `compare` has fewer."""
    try:
        content = read_json(path)
    except InputError:
        return False
    return isinstance(content, dict) and content.keys() == _RUN_KEYS | {"rows"}


def record_baseline(path: Path, results: Results, options: GateOptions, outputs: Outputs) -> None:
    """Rows that the options do not select stay as they are. To gate latency, the model files are kept too."""
    rows = [row for row in claim_baseline(path, outputs) if not is_selected(row, options)]
    copies: dict[Path, Path] = {}  # the original of each
    for row in selected_rows(results, options):
        model = GatedModel.of(results, row)
        figures = _figures(model)
        kept = Path(f"{path.stem}.models", model_digest(model.path)[:12], model.path.name)
        rows.append(row.model_copy(update=figures | {"file": kept.as_posix()}))
        if options.max_slowdown is not None:
            copies.update(zip(model_parts(path.parent / kept), model_parts(model.path), strict=True))
    for copy, original in copies.items():
        with outputs.writing(copy) as scratch:
            shutil.copyfile(original, scratch)
    content = results.model_dump(include=_RUN_KEYS)
    content["rows"] = [row.model_dump(exclude=_DROPPED_ROW_KEYS) for row in rows]
    with outputs.writing(path) as scratch:
        write_json(scratch, content)


def _figures(model: GatedModel) -> dict[str, float]:
    try:
        if model.row and model.row.ap50 is not None:
            model.figure("ap50")  # fails if the file is no longer the one that was scored
        return {key: model.figure(key) for key in ("size_bytes", "params", "macs")}
    except Unmeasurable as error:
        raise InputError(f"cannot record {model.subject}: {error}") from None
