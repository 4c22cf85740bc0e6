"""Quantities as people type and read them."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

_BYTES = {
    **dict.fromkeys(("", "b"), 1),
    **dict.fromkeys(("k", "kb"), 10**3),
    **dict.fromkeys(("m", "mb"), 10**6),
    **dict.fromkeys(("g", "gb"), 10**9),
    **dict.fromkeys(("ki", "kib"), 2**10),
    **dict.fromkeys(("mi", "mib"), 2**20),
    **dict.fromkeys(("gi", "gib"), 2**30),
}
_COUNTS = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9}
_MILLISECONDS = {"": 1, "ms": 1, "s": 1000, "us": 0.001, "µs": 0.001}
_QUANTITY = re.compile(r"\s*(?P<number>\d{1,15}(?:\.\d*)?|\.\d+)\s*(?P<unit>\D*?)\s*")
_PERCENTAGE = re.compile(r"\s*(?P<number>\d{1,9}(?:\.\d*)?)\s*%\s*")


def _with_units(kind: str, units: Mapping[str, float], whole: bool = False) -> BeforeValidator:
    """Reads a text like '2MB' as a number. `kind` ends the message about a text that is none."""

    def parse(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        match = _QUANTITY.fullmatch(value.lower())
        if not match or match["unit"] not in units:
            raise ValueError(f"'{value:.40}' is not {kind}")
        amount = float(match["number"]) * units[match["unit"]]
        return round(amount) if whole else amount

    return BeforeValidator(parse)


def _with_percent_sign(value: Any) -> str:
    """The sign is needed, as 0.02 and 2 could both mean 2 %."""
    if value in (0, "0"):
        return "0%"
    match = _PERCENTAGE.fullmatch(value) if isinstance(value, str) else None
    if not match:
        raise ValueError(f"'{value!s:.40}' is not a percentage; write it like 2%")
    return f"{float(match['number']):g}%"


def _not_a_share(points: float) -> float:
    """As a floor, 0.9 for 90 would let everything pass."""
    if 0 < points <= 1:
        raise ValueError(f"AP goes from 0 to 100; for {points:g} of 1, write {100 * points:g}")
    return points


Points = Annotated[float, Field(ge=0, le=100), AfterValidator(_not_a_share)]
Size = Annotated[
    int, _with_units("a size; write it like 500KB, 2MB or 1.5MiB", _BYTES, whole=True), Field(gt=0)
]
Count = Annotated[
    int, _with_units("a count; write it like 500K, 3M or 0.2G", _COUNTS, whole=True), Field(gt=0)
]
Milliseconds = Annotated[float, _with_units("a time; write it like 2ms or 0.1s", _MILLISECONDS), Field(gt=0)]
Percent = Annotated[str, BeforeValidator(_with_percent_sign)]


def share_of(percent: str) -> float:
    return float(percent.rstrip("%")) / 100


def format_size(size_bytes: int) -> str:
    return f"{size_bytes / 1e6:.2f} MB" if size_bytes >= 1e6 else f"{size_bytes / 1e3:.1f} KB"


def format_count(count: int) -> str:
    """With three digits, like 5.87 M."""
    for factor, prefix in ((1e9, "G"), (1e6, "M"), (1e3, "K")):
        if count >= 0.9995 * factor:  # which rounds up to 1.00
            return f"{count / factor:#.3g}".rstrip(".") + f" {prefix}"
    return str(count)


def format_duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    if seconds < 90 * 60:
        return f"{seconds / 60:.0f} min"
    return f"{seconds / 3600:.1f} h"


def format_points(share: float | None) -> str:
    """An AP, precision or recall from 0 to 1, in points."""
    return "-" if share is None else f"{100 * share:.1f}"
