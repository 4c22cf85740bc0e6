"""Running a recipe."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from slimlab.core.progress import Progress
from slimlab.data.sources import open_dataset
from slimlab.pipeline.estimate import with_estimates
from slimlab.pipeline.plan import Plan, make_plan
from slimlab.pipeline.publish import publish
from slimlab.pipeline.runner import Runner, Step
from slimlab.pipeline.smoke import smoke_dataset, smoke_plan
from slimlab.report.results import Results


def run(
    recipe: str | Path,
    *,
    data: str | Path | None = None,
    changes: Mapping[str, Any] | None = None,
    workdir: str | Path = ".",
    device: str = "auto",
    smoke: bool = False,
    progress: Progress | None = None,
) -> Results:
    """Runs a recipe file or a shipped recipe, and writes `checkpoints/` and `reports/` under `workdir`.

    `changes` are what `--set` takes, like `{"image_size": 256, "prune.ratio": 0.7}`. With `smoke`, it
    only tries each stage on a few photos, under the name `<name>-smoke`.
    """
    runner, planned = _set_up(make_plan(recipe, changes or {}, data), workdir, device, smoke, progress)
    with runner.at_work(planned):
        return publish(runner, planned, runner.execute(planned))


def plan(
    recipe: str | Path,
    *,
    data: str | Path | None = None,
    changes: Mapping[str, Any] | None = None,
    workdir: str | Path = ".",
    device: str = "auto",
    smoke: bool = False,
    progress: Progress | None = None,
) -> list[Step]:
    """Checks all that `run` would, and lists its steps. A step with an `entry` is cached. Writes nothing."""
    runner, planned = _set_up(make_plan(recipe, changes or {}, data), workdir, device, smoke, progress)
    return with_estimates(runner, planned, runner.preview(planned))


def _set_up(
    planned: Plan, workdir: str | Path, device: str, smoke: bool, progress: Progress | None
) -> tuple[Runner, Plan]:
    dataset = open_dataset(planned.data, planned.split)
    if smoke:
        dataset, planned = smoke_dataset(dataset), smoke_plan(planned)
    return Runner(dataset, Path(workdir).expanduser(), device, progress or Progress()), planned
