"""One variant's stages: their options, and whether they can run in their order."""

from collections.abc import Mapping
from typing import Any

from slimlab.core.errors import InputError, suggest
from slimlab.models.spec import ModelSpec
from slimlab.recipe.file import (
    SHARED_TRAINING,
    with_changes,
)
from slimlab.recipe.variants import root_of
from slimlab.stages import STAGES
from slimlab.stages.base import Kind, Stage
from slimlab.stages.export import Export
from slimlab.stages.fitting import TrainingStage
from slimlab.stages.quantize import Quantize
from slimlab.training.options import LoopOptions


def parse_stage(step: Any, training: dict[str, Any], changes: Mapping[str, Any], where: str) -> Stage:
    name, options = next(iter(step.items())) if isinstance(step, dict) and len(step) == 1 else (step, None)
    if not isinstance(name, str) or not isinstance(options, dict | None):
        raise InputError(
            f"{where}: write a stage as `prune` or `{{prune: {{ratio: 0.6}}}}`, not {step!r:.80}"
        )
    if name not in STAGES:
        raise InputError(f"{where}: unknown stage '{name}'; {suggest(name, STAGES)}")
    sections = [name]
    options = options or {}
    if issubclass(STAGES[name], TrainingStage):
        LoopOptions.parse(training, f"{where}: {SHARED_TRAINING}")
        sections, options = [SHARED_TRAINING, name], _merged(training, options)
    for section in sections:
        own = {key.partition(".")[2]: value for key, value in changes.items() if root_of(key) == section}
        options = with_changes(options, own)
    return STAGES[name].parse(options, f"{where}: {name}")


def _merged(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    both = {key for key in over if isinstance(over[key], dict) and isinstance(under.get(key), dict)}
    return under | over | {key: _merged(under[key], over[key]) for key in both}


def check_used(changes: Mapping[str, Any], stages: list[Stage], where: str) -> None:
    for key in changes:
        if root_of(key) in STAGES and all(stage.name != root_of(key) for stage in stages):
            raise InputError(f"{where}: '{key}' would change nothing, as there is no {root_of(key)} stage")


def check_order(stages: list[Stage], where: str) -> None:
    held: Kind | None = None
    for stage in stages:
        if held not in (stage.takes or (None,)):
            need = f"needs a {' or '.join(stage.takes)}" if stage.takes else "must come first"
            have = f"the stages before it give a {held}" if held else "no stage comes before it"
            raise InputError(f"{where}: {stage.name} {need}, but {have}".replace("a ONNX", "an ONNX"))
        held = stage.gives or held
    if held != "ONNX file":
        raise InputError(f"{where}: nothing would be measured; add the export stage to 'finish'")
    dtypes = [stage.dtype for stage in stages if isinstance(stage, Quantize)]
    if len(set(dtypes)) < len(dtypes):
        raise InputError(f"{where}: it quantizes to one dtype twice; use a variant for each")


def check_able(model: ModelSpec, stages: list[Stage], where: str) -> None:
    """Refuses a stage that the model cannot take, and a runtime that cannot take the exported file."""
    (export,) = [stage for stage in stages if isinstance(stage, Export)]
    for stage in stages:
        if isinstance(stage, Quantize):
            export.check_runs_in(stage.runtimes or (), model)
        if model.is_comparison_only and (stage.compresses or stage.reads_origin):
            what = f"{stage.name} with a teacher" if stage.reads_origin else stage.name
            raise InputError(
                f"{where}: {model.name} is only for comparison, and cannot take {what}; "
                "it can train, fuse, export and quantize"
            )
