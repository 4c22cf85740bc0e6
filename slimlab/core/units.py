"""Quantities as people type and read them."""

import re

from slimlab.core.errors import InputError

_BYTES = {"b": 1, "kb": 10**3, "mb": 10**6, "gb": 10**9, "kib": 2**10, "mib": 2**20, "gib": 2**30}


def parse_size(text: str) -> int:
    """'500KB', '1.5 MiB' or '2m' in bytes. KB, MB and GB are powers of 1000."""
    match = re.fullmatch(r"\s*(\d{1,15}(?:\.\d*)?|\.\d+)\s*([kmg]i?b?|b?)\s*", text.lower())
    if not match:
        raise InputError(f"'{text}' is not a size; write it like 500KB, 2MB or 1.5MiB")
    number, unit = match.groups()
    return round(float(number) * _BYTES[unit.removesuffix("b") + "b"])


def format_size(size_bytes: int) -> str:
    return f"{size_bytes / 1e6:.2f} MB" if size_bytes >= 1e6 else f"{size_bytes / 1e3:.1f} KB"


def format_count(count: int) -> str:
    for factor, prefix in ((1e9, "G"), (1e6, "M"), (1e3, "K")):
        if count >= 0.9995 * factor:
            return f"{count / factor:#.3g}".rstrip(".") + f" {prefix}"
    return str(count)


def format_points(share: float | None) -> str:
    """An AP, precision or recall from 0 to 1, in points."""
    return "-" if share is None else f"{100 * share:.1f}"
