"""Outputs that are written to and never replaced: standard output, devices and pipes."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

_STANDARD_STREAMS = (1, 2)


def status_of(path: Path) -> os.stat_result | None:
    """None if nothing is there. By way of a folder that is not there yet, `new/../a` is still `a`."""
    with suppress(FileNotFoundError):
        return path.stat()
    with suppress(FileNotFoundError):
        return path.resolve().stat()
    return None


def is_stream(status: os.stat_result | None) -> bool:
    if status is None:
        return False
    return not stat.S_ISREG(status.st_mode) or _standard_stream(status) is not None


def send(file: Path, stream: Path) -> None:
    # Opened by its name, a standard output that goes to a file would start again at its first byte.
    descriptor = _standard_stream(stream.stat())
    sys.stdout.flush()
    with os.fdopen(os.dup(descriptor), "wb") if descriptor else stream.open("wb") as target:
        target.write(file.read_bytes())


def _standard_stream(status: os.stat_result) -> int | None:
    """The descriptor of standard output or error, if that is what the file is."""
    for descriptor in _STANDARD_STREAMS:
        with suppress(OSError):
            if os.path.samestat(status, os.fstat(descriptor)):
                return descriptor
    return None
