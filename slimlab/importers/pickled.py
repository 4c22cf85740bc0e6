"""Reading a torch pickle without running any of it."""

import pickle
import zipfile
from pathlib import Path
from typing import Any

import torch

from slimlab.core.errors import InputError

MAX_BYTES = 2**32
_EXPECTED = ("ultralytics.", "torch.", "numpy.", "pathlib.", "argparse.", "types.", "collections.")


class Inert:
    """Stands for an object of any class in the file. It keeps the attributes, and has no behaviour."""

    def __init__(self, *_: object) -> None:
        pass

    def __setstate__(self, state: object) -> None:
        self.fields: dict[str, Any] = state if isinstance(state, dict) else {}

    @property
    def kind(self) -> str:
        return type(self).__name__

    def __getitem__(self, name: str) -> Any:
        """An attribute, or a module's child, weight or buffer."""
        tables = (self.fields.get(key, {}) for key in ("_modules", "_parameters", "_buffers"))
        return next((table[name] for table in tables if name in table), self.fields.get(name))

    def children(self) -> list["Inert"]:
        return list(self.fields["_modules"].values())


def read_pickle(path: Path) -> Any:
    """By torch's restricted loader, to which each class that it does not know is an `Inert`."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
                raise InputError(f"{path}: holds more than the limit of {MAX_BYTES // 2**30} GiB")
        names = torch.serialization.get_unsafe_globals_in_checkpoint(path)
        if strange := sorted(name for name in names if not name.startswith(_EXPECTED)):
            raise InputError(
                f"{path}: it refers to the code '{strange[0]:.80}', which slimlab does not run; "
                "only stock YOLO11 and YOLOv8 detection models, or plain weights, can be read"
            )
        with torch.serialization.safe_globals([(type(n.rpartition(".")[2], (Inert,), {}), n) for n in names]):
            return torch.load(path, "cpu", weights_only=True)
    except (
        zipfile.BadZipFile,
        pickle.UnpicklingError,
        EOFError,
        KeyError,
        RuntimeError,
        TypeError,
        ValueError,
    ):
        raise InputError(f"{path}: not a readable torch file; it may be cut off, or TorchScript") from None
