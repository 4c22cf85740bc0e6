"""Compressing a model to a budget."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from slimlab.checkpoint.header import read_header
from slimlab.core.errors import InputError, suggest
from slimlab.core.progress import Progress
from slimlab.engine.publishing.run_outputs import check_outputs, unfinished_until_done
from slimlab.engine.runner import Runner
from slimlab.engine.workers import leading
from slimlab.models.spec import BUILTIN_MODELS
from slimlab.recipe.plan import Plan, check_changes_used, plan_from
from slimlab.recipe.variants import flattened
from slimlab.results.budget import Budget
from slimlab.results.file import BASELINE, Results
from slimlab.search.driver import FINISH, Compression
from slimlab.search.walk import SearchOptions
from slimlab.stages.train import Train
from slimlab.targets.host.target import Host

DEFAULT_AP_DROP = 1.0
_SEARCH = "search."
_FIXED_KEYS = ("stages", "variants", "finish", "data")
_FIXED_OPTIONS = ("shrink.latency", "shrink.macs", "shrink.bytes", "quantize.dtype", "quantize.runtimes")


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
    """Finds the best INT8 file within a budget. `model` is a checkpoint, or a built-in name to train first.

    The answer is the row of the variant `compressed`, and `results.search.met` tells whether it fits.
    `changes` are a recipe's, and the search's own, like `{"search.epochs": 40}`.
    With `retime`, the models that were found are timed again, and the answer is chosen anew among them.
    """
    limits = {
        "max_ap_drop": max_ap_drop,
        "max_size": max_size,
        "max_latency": max_latency,
        "max_macs": max_macs,
    }
    given = {key: value for key, value in limits.items() if value is not None}
    budget = Budget.parse(given or {"max_ap_drop": DEFAULT_AP_DROP}, "budget")
    changes = flattened(changes or {})
    own = {key.removeprefix(_SEARCH): changes.pop(key) for key in list(changes) if key.startswith(_SEARCH)}
    options = SearchOptions.parse(own, "search")
    for key in changes:
        if key.partition(".")[0] in _FIXED_KEYS or key in _FIXED_OPTIONS:
            raise InputError(f"--set {key}: compress decides that itself; to choose it, run a recipe")

    content = {"name": "compress", "data": str(data), "runtimes": Host.default_runtimes[0]} | _dense_model(
        model, changes
    )
    plan = _checked_plan(content, changes)
    size, tiling, split = plan.variants[0].setting.input_facts()
    content |= {
        "image_size": size,
        "tiling": tiling,
        "split": split,
    }  # for a control that starts from nothing
    work_folder = Path(workdir).expanduser()
    with unfinished_until_done(work_folder / "reports" / plan.name):
        check_outputs(plan, work_folder, force, searching=True)
        dataset = plan.open_dataset()
        first = plan.variants[0].stages[0]
        if isinstance(first, Train) and first.checkpoint:
            card, _ = read_header(Path(first.checkpoint))
            must_learn_the_data = card.untrained or dataset.unknown_to(card.classes)
            if not must_learn_the_data:
                content["stages"] = [{"load": {"checkpoint": first.checkpoint}}]
                plan = _checked_plan(content, changes)
        check_changes_used(changes, plan)
        runner = Runner(dataset, work_folder, device, progress or Progress())
        runner.timings.retime = retime
        with leading(runner.data), runner.at_work(plan):
            return Compression(runner, content, changes, budget).run(options, force)


def _checked_plan(content: dict[str, Any], changes: Mapping[str, Any]) -> Plan:
    every_stage = [{"shrink": {"macs": 0.5}}, "finetune", FINISH[0], "qat", *FINISH[1:]]
    plan = plan_from(
        content | {"variants": {BASELINE: {"then": every_stage}}, "finish": []}, changes, "compress"
    )
    if len(plan.variants[0].setting.runtimes) > 1:
        raise InputError("runtimes: compress aims at one runtime; name only that")
    return plan


def _dense_model(model: str | Path, changes: Mapping[str, Any]) -> dict[str, Any]:
    if str(model).lower() in BUILTIN_MODELS:
        return {"model": str(model)}
    if ".py:" in str(model):
        file, _, function = str(model).rpartition(":")
        return {"model": {"factory": f"{Path(file).expanduser()}:{function}"}}
    if not (path := Path(model).expanduser()).is_file():
        raise InputError(
            f"{model}: no such checkpoint or built-in model; {suggest(str(model), BUILTIN_MODELS)}"
        )
    if path.suffix.lower() in (".pt", ".cfg", ".weights"):
        raise InputError(f"{model}: make a checkpoint of it first, with `slimlab import`")
    if any(key.partition(".")[0] == "model" for key in changes):
        raise InputError(f"--set model: {model} is trained already, so its structure is fixed")
    return {"stages": [{"train": {"checkpoint": str(path)}}]}
