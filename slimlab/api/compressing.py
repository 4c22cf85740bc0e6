"""Compressing a model to a budget."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

from slimlab.core.progress import Progress
from slimlab.engine.publishing.run_outputs import check_outputs, unfinished_until_done
from slimlab.engine.runner import Runner
from slimlab.engine.stored_splits import open_data
from slimlab.engine.workers import leading
from slimlab.recipe.file import check_name
from slimlab.recipe.plan import check_changes_used
from slimlab.recipe.variants import changes_under, flattened
from slimlab.results.budget import Budget
from slimlab.results.file import Results
from slimlab.search.dense_plan import DEFAULT_NAME, plan_dense_model, without_needless_training
from slimlab.search.driver import run_search
from slimlab.search.options import SearchOptions

DEFAULT_AP_DROP = 1.0


def compress(
    model: str | Path,
    data: str | Path,
    *,
    max_ap_drop: float | None = None,
    max_size: int | str | None = None,
    max_latency: float | str | None = None,
    max_macs: int | str | None = None,
    changes: Mapping[str, Any] | None = None,
    workdir: str | Path = ".",
    device: str = "auto",
    retime: bool = False,
    force: bool = False,
    progress: Progress | None = None,
) -> Results:
    """Finds the best INT8 file within a budget.

    With `max_ap_drop` the best is the fastest, and otherwise the most accurate. Without any limit,
    `max_ap_drop` is 1.

    Args:
        model: A checkpoint. Or a built-in name or a factory (`net.py:build`), which is trained first.
        data: The labelled photos.
        max_ap_drop: The validation AP50 points that the answer may lose against the dense FP32 file.
        max_size: The file's size, in bytes or as a text like `"500KB"`.
        max_latency: Its latency on this machine, in milliseconds or as a text like `"2ms"`.
        max_macs: Its multiply-accumulates, as a number or as a text like `"0.2G"`.
        changes: What `--set` takes: a recipe's keys, and the search's own, like `{"search.epochs": 40}`.
        workdir: The folder under which `checkpoints/` and `reports/` are written.
        device: Where to train: `auto`, `cpu`, `cuda` or `cuda:N`.
        retime: Times the models that were found again, and chooses the answer anew among them.
        force: Replaces a user's files that have the same names as the run's own.
        progress: Is told of each stage. Without it, nothing is printed.

    Returns:
        The results, in which the answer is the variant `compressed`. If no model fits, the answer is
        the closest one and `results.search.met` is false.

    Raises:
        InputError: If the model, the data, a limit or a change is not usable.

    Example:
        results = slimlab.compress("dense.safetensors", "photos", max_ap_drop=0.6, max_size="500KB")
        answer = next(row for row in results.rows if row.variant == "compressed")
        print(results.search.met, answer.size_bytes, answer.latency_ms)
    """
    changes = changes or {}
    work_folder = Path(workdir).expanduser()
    with _unfinished_marker(work_folder, changes):
        budget = _budget(
            max_ap_drop=max_ap_drop, max_size=max_size, max_latency=max_latency, max_macs=max_macs
        )
        options, changes = _split_off_search_options(flattened(changes))

        plan = plan_dense_model(model, data, changes)
        check_outputs(plan, work_folder, force, searching=True)
        dataset = open_data(plan, work_folder)
        plan = without_needless_training(plan, dataset, changes)
        check_changes_used(changes, plan)

        runner = Runner(dataset, work_folder, device, progress or Progress())
        runner.timings.retime = retime
        with leading(runner.data), runner.at_work(plan):
            return run_search(runner, plan, changes, budget, options, force)


def _unfinished_marker(work_folder: Path, changes: Mapping[str, Any]) -> AbstractContextManager[None]:
    """Marks the earlier results of this name as outdated, whatever else is wrong with the call."""
    try:
        name = check_name(str(changes.get("name", DEFAULT_NAME)))
    except ValueError:  # no results have such a name, and planning will tell the user
        return nullcontext()
    return unfinished_until_done(work_folder / "reports" / name)


def _budget(**limits: float | str | None) -> Budget:
    given = {key: value for key, value in limits.items() if value is not None}
    return Budget.parse(given or {"max_ap_drop": DEFAULT_AP_DROP}, "budget")


def _split_off_search_options(changes: Mapping[str, Any]) -> tuple[SearchOptions, dict[str, Any]]:
    """The search's own options, and the changes that are left for the recipe and its stages."""
    options = SearchOptions.parse(changes_under("search", changes), "search")
    others = {key: value for key, value in changes.items() if not key.startswith("search.")}
    return options, others
