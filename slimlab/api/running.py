"""Running a recipe."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from slimlab.core.errors import InputError, SlimlabError
from slimlab.core.progress import Progress
from slimlab.engine.cluster import ray_worker
from slimlab.engine.estimate import with_estimates
from slimlab.engine.publishing.publish import publish
from slimlab.engine.publishing.run_outputs import check_outputs, unfinished_until_done
from slimlab.engine.runner import Runner
from slimlab.engine.step import Step
from slimlab.engine.workers import leading
from slimlab.recipe.file import MAX_NAME_LENGTH, check_name, find_recipe, read_recipe
from slimlab.recipe.plan import Plan, make_plan, only_variants
from slimlab.recipe.smoke import SUFFIX as SMOKE_SUFFIX
from slimlab.recipe.smoke import smoke_dataset, smoke_plan
from slimlab.results.file import Results
from slimlab.training.ranks import world_size


class VariantsFailed(SlimlabError):
    def __init__(self, causes: dict[str, str], results: Results | None) -> None:
        """`results` are those of the other variants, if there are any."""
        super().__init__("; ".join(f"{variant} failed: {cause}" for variant, cause in causes.items()))
        self.causes = causes
        self.results = results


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
    retime: bool = False,
    force: bool = False,
    progress: Progress | None = None,
) -> Results:
    """Runs a recipe file or a shipped recipe, and writes `checkpoints/` and `reports/` under `workdir`.

    `changes` are what `--set` takes, like `{"image_size": 256, "prune.ratio": 0.7}`. With `smoke`, it
    only tries each stage on a few photos, under the name `<name>-smoke`. `ray` is the address of a cluster
    to run the stages on. If some variants fail, the others are published, and `VariantsFailed` is raised.
    With `retime`, the files are timed again, and the stages still come from the cache.
    With `force`, the run replaces a user's files of the same names as its own.
    """
    if ray and (smoke or world_size() > 1):
        raise InputError("--ray does not go with --smoke or torchrun")
    request = _Request(
        recipe, data, changes or {}, variants, Path(workdir).expanduser(), device, smoke, force
    )
    failed: dict[str, str] = {}
    with ExitStack() as held:
        reports = request.reports_folder()
        if reports:
            held.enter_context(unfinished_until_done(reports))
        runner, planned = request.set_up(progress)
        runner.timings.retime = retime
        held.enter_context(leading(runner.data))
        held.enter_context(runner.at_work(planned))
        with ExitStack() as connection:
            if ray:
                worker = ray_worker(ray, ray_cpus, runner.store, planned, device)
                runner.cluster = connection.enter_context(worker)
            steps = runner.execute(planned, failed)
        if not steps:
            raise VariantsFailed(failed, None)
        results = publish(runner, planned, steps, failed=failed, force=force)
    if failed:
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
    force: bool = False,
    progress: Progress | None = None,
) -> list[Step]:
    """Checks all that `run` would, and lists its steps. A step with an `entry` is cached. Writes nothing."""
    request = _Request(
        recipe, data, changes or {}, variants, Path(workdir).expanduser(), device, smoke, force
    )
    runner, planned = request.set_up(progress)
    return with_estimates(runner, planned, runner.preview(planned))


@dataclass(frozen=True)
class _Request:
    """What `run` and `plan` are both given."""

    recipe: str | Path
    data: str | Path | None
    changes: Mapping[str, Any]
    variants: Sequence[str]
    workdir: Path
    device: str
    smoke: bool
    force: bool

    def reports_folder(self) -> Path | None:
        """Known even of a recipe with a mistake in it, as long as its name can be read."""
        with suppress(InputError, ValueError):
            content = read_recipe(find_recipe(self.recipe))
            name = check_name(str(self.changes.get("name", content["name"])))
            if self.smoke:
                name = name[: MAX_NAME_LENGTH - len(SMOKE_SUFFIX)] + SMOKE_SUFFIX
            return self.workdir / "reports" / name
        return None

    def set_up(self, progress: Progress | None) -> tuple[Runner, Plan]:
        planned = only_variants(make_plan(self.recipe, self.changes, self.data), self.variants)
        if self.smoke:
            planned = smoke_plan(planned)
        check_outputs(planned, self.workdir, self.force)
        dataset = planned.open_dataset()
        if self.smoke:
            dataset = smoke_dataset(dataset)
        return Runner(dataset, self.workdir, self.device, progress or Progress()), planned
