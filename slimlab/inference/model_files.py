"""A model on disk. OpenVINO and ncnn keep the weights beside the graph, and ncnn its metadata too."""

from pathlib import Path

from slimlab.core.files import file_digest, value_digest

CHECKPOINT_SUFFIX = ".safetensors"
_BESIDE = {".xml": (".bin",), ".param": (".bin", ".json")}


def model_parts(path: Path) -> list[Path]:
    return [path, *map(path.with_suffix, _BESIDE.get(path.suffix.lower(), ()))]


def model_digest(path: Path) -> str:
    return value_digest(list(map(file_digest, model_parts(path))))


def model_size_bytes(path: Path) -> int:
    return sum(part.stat().st_size for part in model_parts(path))
