"""Quantities as people type and read them."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

_BYTES = {"": 1, "b": 1} | {
    f"{prefix}{rest}": (1024 if "i" in rest else 1000) ** power
    for power, prefix in enumerate("kmg", 1)
    for rest in ("", "b", "i", "ib")
}
_COUNTS = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9}
_MILLISECONDS = {"": 1, "ms": 1, "s": 1000, "us": 0.001, "µs": 0.001}


def _typed(kind: str, units: Mapping[str, float], whole: bool = False) -> BeforeValidator:
    def parse(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        match = re.fullmatch(r"\s*(\d{1,15}(?:\.\d*)?|\.\d+)\s*(\D*?)\s*", value.lower())
        if not match or match[2] not in units:
            raise ValueError(f"'{value:.40}' is not {kind}")
        amount = float(match[1]) * units[match[2]]
        return round(amount) if whole else amount

    return BeforeValidator(parse)


def _with_sign(value: Any) -> Any:
    """0.02 and 2 could both mean 2 %."""
    if value in (0, "0") or (isinstance(value, str) and re.fullmatch(r"\s*\d{1,9}(\.\d*)?\s*%\s*", value)):
        return f"{float(str(value).strip().rstrip('%')):g}%"
    raise ValueError(f"'{value!s:.40}' is not a percentage; write it like 2%")


def _no_share(points: float) -> float:
    """As a floor, 0.9 for 90 would let everything pass."""
    if 0 < points <= 1:
        raise ValueError(f"AP goes from 0 to 100; for {points:g} of 1, write {100 * points:g}")
    return points


Points = Annotated[float, Field(ge=0, le=100), AfterValidator(_no_share)]
Size = Annotated[int, _typed("a size; write it like 500KB, 2MB or 1.5MiB", _BYTES, True), Field(gt=0)]
Count = Annotated[int, _typed("a count; write it like 500K, 3M or 0.2G", _COUNTS, True), Field(gt=0)]
Milliseconds = Annotated[float, _typed("a time; write it like 2ms or 0.1s", _MILLISECONDS), Field(gt=0)]
Percent = Annotated[str, BeforeValidator(_with_sign)]


def share_of(percent: str) -> float:
    return float(percent.rstrip("%")) / 100


def format_size(size_bytes: int) -> str:
    return f"{size_bytes / 1e6:.2f} MB" if size_bytes >= 1e6 else f"{size_bytes / 1e3:.1f} KB"


def format_count(count: int) -> str:
    for factor, prefix in ((1e9, "G"), (1e6, "M"), (1e3, "K")):
        if count >= 0.9995 * factor:
            return f"{count / factor:#.3g}".rstrip(".") + f" {prefix}"
    return str(count)


def format_duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def format_points(share: float | None) -> str:
    """An AP, precision or recall from 0 to 1, in points."""
    return "-" if share is None else f"{100 * share:.1f}"
