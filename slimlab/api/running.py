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
from slimlab.engine.stored_splits import open_data
from slimlab.engine.workers import leading
from slimlab.recipe.file import check_name, find_recipe, read_recipe
from slimlab.recipe.plan import Plan, make_plan, only_variants
from slimlab.recipe.smoke import smoke_dataset, smoke_name, smoke_plan
from slimlab.results.file import Results
from slimlab.training.ranks import world_size


class VariantsFailed(SlimlabError):
    """Raised by `run` if some variants failed, as on a NaN loss.

    Args:
        causes: Why each of them failed, by variant. It is kept as an attribute.
        results: Those of the other variants, or None if none finished. It is kept as an attribute.

    Example:
        >>> try:
        ...     results = slimlab.run("first.yaml")
        ... except slimlab.VariantsFailed as error:
        ...     results = error.results
    """

    def __init__(self, causes: dict[str, str], results: Results | None) -> None:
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
    """Trains, compresses, exports and measures each variant of a recipe. Finished stages come from the cache.

    Args:
        recipe: A YAML file, or the name of a shipped recipe such as 'sugarcane_slim0.6'.
        data: Labelled photos, in place of the recipe's.
        changes: What `--set` takes, like `{"image_size": 256, "prune.ratio": 0.7}`.
        variants: Only these variants, and any that they take their length from.
        workdir: The folder that has `checkpoints/` and `reports/`.
        device: Where to train: 'auto', 'cpu', 'cuda' or 'cuda:N'.
        smoke: Only tries each stage on a few photos, under the name `<name>-smoke`.
        ray: The address of a Ray cluster to run the stages on.
        ray_cpus: The CPUs of that cluster for each stage. By default a whole machine's.
        retime: Times the files again, without training again.
        force: Allows replacing a user's files that have the names of the run's own.
        progress: Is told how the work goes. By default nothing is printed.

    Returns:
        The results, with a row for each exported file and runtime. They are also written to their `path`.

    Raises:
        InputError: The recipe or the data has a mistake.
        VariantsFailed: Some variants failed. The others are published first.

    Example:
        >>> results = slimlab.run("sugarcane_slim0.6", data="photos", changes={"image_size": 256})
        >>> smallest = min(results.rows, key=lambda row: row.size_bytes)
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
    """Checks all that `run` would, and lists its steps. Writes nothing.

    Args:
        recipe: A YAML file, or the name of a shipped recipe such as 'sugarcane_slim0.6'.
        data: Labelled photos, in place of the recipe's.
        changes: What `--set` takes, like `{"image_size": 256, "prune.ratio": 0.7}`.
        variants: Only these variants, and any that they take their length from.
        workdir: The folder that has `checkpoints/` and `reports/`.
        device: Where to train: 'auto', 'cpu', 'cuda' or 'cuda:N'.
        smoke: Plans a smoke run.
        force: Plans a run that may replace a user's files.
        progress: Is told how the work goes. By default nothing is printed.

    Returns:
        A step for each stage of each variant, with its `estimated_seconds`. One with an `entry` is cached.

    Raises:
        InputError: The recipe or the data has a mistake.

    Example:
        >>> steps = slimlab.plan("sugarcane_slim0.6", data="photos")
        >>> seconds = sum(step.estimated_seconds or 0 for step in steps)
    """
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
                name = smoke_name(name)
            return self.workdir / "reports" / name
        return None

    def set_up(self, progress: Progress | None) -> tuple[Runner, Plan]:
        planned = only_variants(make_plan(self.recipe, self.changes, self.data), self.variants)
        if self.smoke:
            planned = smoke_plan(planned)
        check_outputs(planned, self.workdir, self.force)
        dataset = open_data(planned, self.workdir)
        if self.smoke:
            dataset = smoke_dataset(dataset)
        return Runner(dataset, self.workdir, self.device, progress or Progress()), planned
