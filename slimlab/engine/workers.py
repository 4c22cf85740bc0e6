"""Where a stage runs: here, in each process of a torchrun, or on a machine of a Ray cluster.

All three get a `Task`, and make the stage's `Job` from it in the same way.
"""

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
from slimlab.data.added_photos import WithAddedPhotos
from slimlab.data.resized import ResizedDataset
from slimlab.engine.keys import StageInputs, StageKey
from slimlab.engine.library_versions import stage_versions
from slimlab.engine.step import StageRecord
from slimlab.engine.store import Entry, Store
from slimlab.models.factories import use_factory
from slimlab.stages.base import Job, Setting, Stage
from slimlab.stages.fitting import TrainingStage
from slimlab.training import ranks


@dataclass(frozen=True)
class Task:
    """All that another process needs to run a stage, besides the run's data set."""

    stage: Stage
    key: StageKey
    setting: Setting
    inputs: StageInputs
    device: str

    def job(self, folder: Path, data: ResizedDataset, progress: Progress) -> Job:
        """`data` is the run's own. The job has it with the photos that earlier stages added."""
        if self.setting.model.factory:  # a plan holds only one that the user has named
            use_factory(self.setting.model.factory)
        if self.inputs.added_photos:
            data = WithAddedPhotos(data, [photos.path for photos in self.inputs.added_photos])
        source = self.inputs.source.path if self.inputs.source else None
        origin = self.inputs.origin.path if self.inputs.origin else None
        return Job(self.setting, source, folder, data, self.device, progress, origin)


Worker = Callable[[Task], Entry]


class PausingProgress(Progress):
    """Holds a training between two steps while another run in the work folder times its files."""

    def __init__(self, progress: Progress, store: Store) -> None:
        self._progress = progress
        self._timing_lock = store.timing_lock()

    def update(self, done: int, total: int, detail: str = "") -> None:
        with self._timing_lock:
            pass
        self._progress.update(done, total, detail)

    def note(self, message: str) -> None:
        self._progress.note(message)


def run_here(store: Store, data: ResizedDataset, progress: Progress, task: Task) -> Entry:
    """Runs the stage in this process, and puts what it gives into the store."""

    def work(folder: Path) -> dict[str, Any]:
        started = time.perf_counter()
        if isinstance(task.stage, TrainingStage):
            ranks.agreed((task, folder))  # the other processes wait for this in `_follow`
        job = task.job(folder, data, PausingProgress(progress, store))
        outcome = task.stage.run(job)
        seconds = round(time.perf_counter() - started, 1)
        versions = stage_versions(task.stage.name, outcome, task.setting.target)
        facts = outcome.facts.model_copy(update={"versions": versions})
        return StageRecord.of(replace(outcome, facts=facts), seconds).model_dump()

    return store.make(task.stage.name, task.key.as_json(), work)


@contextmanager
def leading(data: ResizedDataset) -> Iterator[None]:
    """Under torchrun, only the first process enters the block. The others join its trainings, then exit."""
    with ranks.joined():
        if ranks.rank() > 0:
            _follow(data)
            raise SystemExit(0)
        try:
            yield
        except SlimlabError:  # these come between trainings, or in all processes at once
            ranks.agreed(None)
            raise
        ranks.agreed(None)


def _follow(data: ResizedDataset) -> None:
    """Joins each training that the first process announces, until that announces None."""
    announced: tuple[Task, Path] | None = None
    while True:
        announced = ranks.agreed(announced)
        if announced is None:
            return
        task, leader_folder = announced
        # A copy, from which to resume alike. The first process writes nothing before all have taken a step.
        with tempfile.TemporaryDirectory() as scratch, suppress(SlimlabError):
            own_folder = shutil.copytree(leader_folder, Path(scratch, leader_folder.name))
            task.stage.run(task.job(own_folder, data, Progress()))
