"""Ctrl-C that stays Ctrl-C. In the middle of an import or an export, libraries turn it into other errors."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType


@contextmanager
def interruptible() -> Iterator[None]:
    """If Ctrl-C came during the block, it ends in KeyboardInterrupt, whatever was made of that inside."""
    earlier_handler = signal.getsignal(signal.SIGINT)
    is_main_thread = threading.current_thread() is threading.main_thread()
    if not is_main_thread or not callable(earlier_handler):
        yield
        return
    interrupted = False

    def note(number: int, frame: FrameType | None) -> None:
        nonlocal interrupted
        try:
            earlier_handler(number, frame)
        except KeyboardInterrupt:
            interrupted = True
            raise

    signal.signal(signal.SIGINT, note)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier_handler)
        if interrupted:
            raise KeyboardInterrupt
