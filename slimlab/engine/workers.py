"""Where a stage runs: here, in each process of a torchrun, or on a machine of a Ray cluster."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from slimlab.core.errors import SlimlabError
from slimlab.core.progress import Progress
from slimlab.data.resized import ResizedDataset
from slimlab.engine.library_versions import stage_versions
from slimlab.engine.step import StageRecord
from slimlab.engine.store import Entry, Store
from slimlab.models.factories import use_factory
from slimlab.stages.base import Job, Setting, Stage
from slimlab.stages.fitting import TrainingStage
from slimlab.training import ranks


@dataclass(frozen=True)
class Task:
    """All that another process needs to run a stage."""

    stage: Stage
    key: Any
    setting: Setting
    source: Path | None
    origin: Path | None
    device: str

    def job(self, folder: Path, data: ResizedDataset, progress: Progress) -> Job:
        if self.setting.model.factory:  # a plan holds only one that the user has named
            use_factory(self.setting.model.factory)
        return Job(self.setting, self.source, folder, data, self.device, progress, self.origin)


Worker = Callable[[Task], Entry]


class _Yielding(Progress):
    """Holds a training between two steps while another run in the work folder times its files."""

    def __init__(self, progress: Progress, store: Store) -> None:
        self.progress, self.timing = progress, store.timing_lock()

    def update(self, done: int, total: int, detail: str = "") -> None:
        with self.timing:
            pass
        self.progress.update(done, total, detail)

    def note(self, message: str) -> None:
        self.progress.note(message)


def run_here(store: Store, data: ResizedDataset, progress: Progress, task: Task) -> Entry:
    def work(folder: Path) -> dict[str, Any]:
        started = time.perf_counter()
        if isinstance(task.stage, TrainingStage):
            ranks.agreed((task, folder))
        outcome = task.stage.run(task.job(folder, data, _Yielding(progress, store)))
        seconds = round(time.perf_counter() - started, 1)
        versions = stage_versions(task.stage.name, outcome, task.setting.target)
        facts = outcome.facts.model_copy(update={"versions": versions})
        return StageRecord.of(replace(outcome, facts=facts), seconds).model_dump()

    return store.make(task.stage.name, task.key, work)


@contextmanager
def leading(data: ResizedDataset) -> Iterator[None]:
    """Under torchrun, only the first process enters the block. The others join its trainings, then exit."""
    with ranks.joined():
        if ranks.rank():
            _follow(data)
            raise SystemExit(0)
        try:
            yield
        except SlimlabError:  # these come between trainings, or in all processes at once
            ranks.agreed(None)
            raise
        ranks.agreed(None)


def _follow(data: ResizedDataset) -> None:
    order: tuple[Task, Path] | None = None
    while order := ranks.agreed(order):
        task, folder = order
        # A copy, from which to resume alike. The first process writes nothing before all have taken a step.
        with tempfile.TemporaryDirectory() as scratch, suppress(SlimlabError):
            task.stage.run(
                task.job(shutil.copytree(folder, Path(scratch, str(os.getpid()))), data, Progress())
            )
