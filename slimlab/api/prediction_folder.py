"""Where `predict` writes, and what it may replace there."""

from contextlib import suppress
from pathlib import Path

from slimlab.api.annotated_copies import copy_path
from slimlab.api.predictions import CSV_NAME, JSON_NAME, counts_csv, detections_json
from slimlab.core.errors import InputError
from slimlab.core.files import fitting_name, read_bytes, read_json
from slimlab.core.outputs import Outputs


def default_folder(source: Path) -> Path:
    """A folder under `predictions/` that is named after `source`, and is not there yet."""
    stem = source.stem or "photos"
    folder = Path("predictions", stem)
    number = 1
    while folder.exists():
        number += 1
        folder = folder.with_name(fitting_name(stem, f"-{number}"))
    return folder


def check_outputs(outputs: Outputs, folder: Path, source: Path, copied_names: list[str]) -> None:
    """Refuses a folder in which `predict` would write among the source's files, or replace a user's."""
    outputs.check_place(folder / JSON_NAME)
    real = folder.resolve()
    real_copies = [copy_path(real, name) for name in copied_names]
    beside_the_file = source.is_file() and real == source.parent
    if beside_the_file or any(path.is_relative_to(source) for path in [real, *real_copies]):
        raise InputError(
            f"{folder}: would write into the source's folder, which slimlab only reads; name another with -o"
        )
    earlier_names = _adopt_unrecorded_tables(outputs, folder)
    outputs.check(folder / JSON_NAME, folder / CSV_NAME)
    for name in copied_names:
        copy = copy_path(folder, name)
        # An earlier copy that has no record shows itself later, by having the same content.
        if copy.is_file() and name not in earlier_names:
            outputs.check(copy)


def _adopt_unrecorded_tables(outputs: Outputs, folder: Path) -> set[str]:
    """Knows earlier predictions that have no record by their content. Returns the files that they name."""
    json_path = folder / JSON_NAME
    csv_path = folder / CSV_NAME
    if not json_path.is_file() or outputs.is_recorded(json_path):
        return set()
    with suppress(InputError, KeyError, TypeError):
        content = read_json(json_path)
        table = counts_csv(content)
        if read_bytes(json_path) == detections_json(content).encode():
            outputs.adopt_unrecorded(json_path)
        if read_bytes(csv_path) == table.encode():
            outputs.adopt(csv_path)
        return {image["file"] for image in content["images"]}
    return set()
