"""Progress on standard error: a bar with the time left on a terminal, and a line now and then in a log."""

import time
from datetime import timedelta
from typing import Self

from rich import progress as bars
from rich.console import Console

from slimlab.core.progress import Progress
from slimlab.core.text import printable

LOG_EVERY_SECONDS = 30


class TerminalProgress(Progress):
    """Use it in a `with` block, which removes the bar at its end."""

    def __init__(self) -> None:
        self._console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
        self._bars = bars.Progress(
            bars.TextColumn("{task.description}", markup=False),
            bars.BarColumn(16),
            bars.TextColumn("{task.fields[detail]}", markup=False),
            console=self._console,
            transient=True,
            redirect_stdout=False,
            refresh_per_second=2,
            disable=not self._console.is_terminal,
        )
        self._task = self._bars.add_task("", detail="", visible=False)
        self._title = ""
        self._first_update: tuple[float, int] | None = None  # its time, and how much was done
        self._logged_at = 0.0

    def __enter__(self) -> Self:
        self._bars.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._console.is_terminal:
            self._bars.stop()

    def begin(self, title: str) -> None:
        self._title = printable(title)
        self._first_update = None
        self._logged_at = time.monotonic()
        self._bars.remove_task(self._task)
        self._task = self._bars.add_task(self._title, total=None, detail="")

    def update(self, done: int, total: int, detail: str = "") -> None:
        now = time.monotonic()
        if self._first_update is None:
            self._first_update = (now, done)
        first_time, first_done = self._first_update
        if done > first_done:
            seconds_left = (total - done) * (now - first_time) / (done - first_done)
            detail += f", {timedelta(seconds=round(seconds_left))} left"
        self._bars.update(self._task, completed=done, total=total, detail=printable(detail))
        if not self._console.is_terminal and now - self._logged_at > LOG_EVERY_SECONDS:
            self._logged_at = now
            self.note(f"{self._title}: {detail}")

    def end(self, summary: str) -> None:
        self._bars.update(self._task, visible=False)
        self.note(f"{self._title}: {summary}")

    def note(self, message: str) -> None:
        self._console.print(printable(message))
