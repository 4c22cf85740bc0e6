"""A model on disk. OpenVINO's format is two files: `.xml` for the graph and `.bin` for the weights."""

from pathlib import Path

from slimlab.core.files import file_digest, value_digest


def model_parts(path: Path) -> list[Path]:
    return [path, path.with_suffix(".bin")] if path.suffix.lower() == ".xml" else [path]


def model_digest(path: Path) -> str:
    return value_digest(list(map(file_digest, model_parts(path))))


def model_size_bytes(path: Path) -> int:
    return sum(part.stat().st_size for part in model_parts(path))
