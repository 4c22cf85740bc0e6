"""Checks model files against a size limit. It measures the files, and trusts no stored figure."""

from dataclasses import dataclass
from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.core.model_files import model_size_bytes
from slimlab.report.results import Results

MODEL_SUFFIXES = (".onnx", ".xml", ".safetensors")


@dataclass(frozen=True)
class Check:
    subject: str
    passed: bool
    detail: str


@dataclass(frozen=True)
class Verdict:
    checks: list[Check]

    @property
    def passed(self) -> bool:
        return all(check.passed for check in self.checks)


def check_sizes(target: Path, max_size_bytes: int, wanted: dict[str, str]) -> Verdict:
    """`wanted` narrows a results file to the rows with that `variant`, `dtype` or `runtime`."""
    if not target.exists():
        raise InputError(f"{target}: no such file or folder")
    if target.is_file() and target.suffix.lower() in MODEL_SUFFIXES:
        if wanted:
            raise InputError(f"{target}: --{next(iter(wanted))} picks rows of a results file, not of a model")
        return Verdict([_check(target.name, target, max_size_bytes)])

    results = Results.read(target)
    rows = [row for row in results.rows if all(getattr(row, key) == value for key, value in wanted.items())]
    if not rows:
        conditions = "".join(f", {key} '{value}'" for key, value in wanted.items()).replace(",", " with", 1)
        return Verdict([Check(str(results.path), False, f"has no row{conditions}")])
    folder = results.path.parent
    return Verdict(
        [_check(f"{r.variant} {r.dtype} {r.runtime}", folder / r.file, max_size_bytes) for r in rows]
    )


def _check(subject: str, path: Path, max_size_bytes: int) -> Check:
    try:
        size = model_size_bytes(path)
    except OSError as error:
        return Check(subject, False, f"{error.filename}: {error.strerror}")
    if size == 0 or not path.is_file():
        return Check(subject, False, f"{path}: holds no model")
    return Check(subject, size <= max_size_bytes, f"{size:,} bytes, limit {max_size_bytes:,}")
