"""Running a recipe."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from slimlab.core.errors import InputError, SlimlabError
from slimlab.core.progress import Progress
from slimlab.data.sources import open_dataset
from slimlab.pipeline.cluster import ray_worker
from slimlab.pipeline.estimate import with_estimates
from slimlab.pipeline.plan import Plan, make_plan, only_variants
from slimlab.pipeline.publish import publish
from slimlab.pipeline.runner import Runner, Step
from slimlab.pipeline.smoke import smoke_dataset, smoke_plan
from slimlab.pipeline.workers import leading
from slimlab.report.results import Results
from slimlab.training.ranks import world_size


class VariantsFailed(SlimlabError):
    def __init__(self, causes: dict[str, str], results: Results | None) -> None:
        """`results` are those of the other variants, if there are any."""
        super().__init__("; ".join(f"{variant} failed: {cause}" for variant, cause in causes.items()))
        self.causes, self.results = causes, results


def run(
    recipe: str | Path,
    *,
    data: str | Path | None = None,
    changes: Mapping[str, Any] | None = None,
    variants: Sequence[str] = (),
    workdir: str | Path = ".",
    device: str = "auto",
    smoke: bool = False,
    ray: str | None = None,
    ray_cpus: int | None = None,
    progress: Progress | None = None,
) -> Results:
    """Runs a recipe file or a shipped recipe, and writes `checkpoints/` and `reports/` under `workdir`.

    `changes` are what `--set` takes, like `{"image_size": 256, "prune.ratio": 0.7}`. With `smoke`, it
    only tries each stage on a few photos, under the name `<name>-smoke`. `ray` is the address of a cluster
    to run the stages on. If some variants fail, the others are published, and `VariantsFailed` is raised.
    """
    if ray and (smoke or world_size() > 1):
        raise InputError("--ray does not go with --smoke or torchrun")
    runner, planned = _set_up(
        make_plan(recipe, changes or {}, data), variants, workdir, device, smoke, progress
    )
    failed: dict[str, str] = {}
    with leading(runner.data), runner.at_work(planned):
        with (
            ray_worker(ray, ray_cpus, runner.store, planned.data, device)
            if ray
            else nullcontext() as runner.cluster
        ):
            steps = runner.execute(planned, failed)
        results = publish(runner, planned, steps, failed=failed) if steps else None
    if results is None or failed:
        raise VariantsFailed(failed, results)
    return results


def plan(
    recipe: str | Path,
    *,
    data: str | Path | None = None,
    changes: Mapping[str, Any] | None = None,
    variants: Sequence[str] = (),
    workdir: str | Path = ".",
    device: str = "auto",
    smoke: bool = False,
    progress: Progress | None = None,
) -> list[Step]:
    """Checks all that `run` would, and lists its steps. A step with an `entry` is cached. Writes nothing."""
    runner, planned = _set_up(
        make_plan(recipe, changes or {}, data), variants, workdir, device, smoke, progress
    )
    return with_estimates(runner, planned, runner.preview(planned))


def _set_up(
    planned: Plan,
    variants: Sequence[str],
    workdir: str | Path,
    device: str,
    smoke: bool,
    progress: Progress | None,
) -> tuple[Runner, Plan]:
    planned = only_variants(planned, variants)
    dataset = open_dataset(planned.data, planned.split)
    if smoke:
        dataset, planned = smoke_dataset(dataset), smoke_plan(planned)
    return Runner(dataset, Path(workdir).expanduser(), device, progress or Progress()), planned
