"""Reading a torch pickle without running any of it."""

import pickle
import zipfile
from pathlib import Path
from typing import Any

import torch

from slimlab.core.errors import InputError

MAX_BYTES = 2**32
_EXPECTED = ("ultralytics.", "torch.", "numpy.", "pathlib.", "argparse.", "types.", "collections.")
_READ_ERRORS = (
    zipfile.BadZipFile,
    pickle.UnpicklingError,
    EOFError,
    KeyError,
    RuntimeError,
    TypeError,
    ValueError,
)


class Inert:
    """Stands for an object of any class in the file. It keeps the attributes, and has no behaviour."""

    def __init__(self, *_: object) -> None:
        pass

    def __setstate__(self, state: object) -> None:
        self.fields: dict[str, Any] = state if isinstance(state, dict) else {}

    @property
    def kind(self) -> str:
        """The name of their class."""
        return type(self).__name__

    def __getitem__(self, name: str) -> Any:
        """An attribute, or a module's child, weight or buffer. None if it has none of that name."""
        for table in ("_modules", "_parameters", "_buffers"):
            if name in self.fields.get(table, {}):
                return self.fields[table][name]
        return self.fields.get(name)

    def children(self) -> list["Inert"]:
        """A module's submodules, in order."""
        return list(self.fields["_modules"].values())


def read_pickle(path: Path) -> Any:
    """By torch's restricted loader, to which each class that it does not know is an `Inert`."""
    try:
        _check_size(path)
        class_names = torch.serialization.get_unsafe_globals_in_checkpoint(path)
        _check_expected(path, class_names)
        stand_ins: list[Any] = [(_stand_in(name), name) for name in class_names]
        with torch.serialization.safe_globals(stand_ins):
            return torch.load(path, "cpu", weights_only=True)
    except _READ_ERRORS:
        raise InputError(f"{path}: not a readable torch file; it may be cut off, or TorchScript") from None


def _check_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        unpacked_bytes = sum(member.file_size for member in archive.infolist())
    if unpacked_bytes > MAX_BYTES:
        raise InputError(f"{path}: holds more than the limit of {MAX_BYTES // 2**30} GiB")


def _check_expected(path: Path, class_names: list[str]) -> None:
    strange = [name for name in class_names if not name.startswith(_EXPECTED)]
    if strange:
        raise InputError(
            f"{path}: it refers to the code '{min(strange):.80}', which slimlab does not run; "
            "only stock YOLO11 and YOLOv8 detection models, or plain weights, can be read"
        )


def _stand_in(full_name: str) -> type[Inert]:
    """A subclass of `Inert` that is named as their class is."""
    return type(full_name.rpartition(".")[2], (Inert,), {})
