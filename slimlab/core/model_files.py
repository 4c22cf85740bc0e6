"""A model on disk. OpenVINO's format is two files: `.xml` for the graph and `.bin` for the weights."""

from pathlib import Path


def model_parts(path: Path) -> list[Path]:
    return [path, path.with_suffix(".bin")] if path.suffix.lower() == ".xml" else [path]


def model_size_bytes(path: Path) -> int:
    return sum(part.stat().st_size for part in model_parts(path))
