"""Ctrl-C that stays Ctrl-C. In the middle of an import or an export, libraries turn it into other errors."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType


@contextmanager
def interruptible() -> Iterator[None]:
    """If Ctrl-C came during the block, it ends in KeyboardInterrupt, whatever was made of that inside."""
    earlier, came = signal.getsignal(signal.SIGINT), False
    if threading.current_thread() is not threading.main_thread() or not callable(earlier):
        yield
        return

    def note(number: int, frame: FrameType | None) -> None:
        nonlocal came
        try:
            earlier(number, frame)
        except KeyboardInterrupt:
            came = True
            raise

    signal.signal(signal.SIGINT, note)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier)
        if came:
            raise KeyboardInterrupt
