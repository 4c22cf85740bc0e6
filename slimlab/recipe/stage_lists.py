"""One variant's stages: their options, and whether they can run in their order."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from slimlab.core.errors import InputError, suggest
from slimlab.recipe.file import SHARED_TRAINING, with_changes
from slimlab.recipe.variants import changes_under, root_of
from slimlab.stages import STAGES
from slimlab.stages.base import Kind, Setting, Stage
from slimlab.stages.export import Export
from slimlab.stages.fitting import TrainingStage
from slimlab.stages.quantize import Quantize
from slimlab.targets.table import target_named
from slimlab.training.options import LoopOptions

AnyStage = TypeVar("AnyStage", bound=Stage)


@dataclass(frozen=True)
class StageBuilder:
    """Makes a variant's stages from the options of all places.

    From the weakest to the strongest, they are the recipe's `training`, the stage's own options,
    changes to `training.OPTION`, and changes to `STAGE.OPTION`.
    """

    changes: Mapping[str, Any]
    where: str  # starts the message about a fault
    training: dict[str, Any] = field(default_factory=dict)

    def build(self, stage_type: type[AnyStage], **options: Any) -> AnyStage:
        """A stage that code asks for, as in `build(Finetune, epochs=20)`."""
        return self._with_all_options(stage_type, options)

    def parse(self, step: Any) -> Stage:
        """A stage that a recipe writes, as `prune` or as `{prune: {ratio: 0.6}}`."""
        name = step
        options = None
        if isinstance(step, dict) and len(step) == 1:
            name, options = next(iter(step.items()))
        if not isinstance(name, str) or not isinstance(options, dict | None):
            raise InputError(
                f"{self.where}: write a stage as `prune` or `{{prune: {{ratio: 0.6}}}}`, not {step!r:.80}"
            )
        if name not in STAGES:
            raise InputError(f"{self.where}: unknown stage '{name}'; {suggest(name, STAGES)}")
        return self._with_all_options(STAGES[name], options or {})

    def _with_all_options(self, stage_type: type[AnyStage], options: dict[str, Any]) -> AnyStage:
        if issubclass(stage_type, TrainingStage):
            # Checked alone first, so that a fault in `training` is not blamed on the stage.
            LoopOptions.parse(self.training, f"{self.where}: {SHARED_TRAINING}")
            options = _deep_merge(self.training, options)
            options = with_changes(options, changes_under(SHARED_TRAINING, self.changes))
        options = with_changes(options, changes_under(stage_type.name, self.changes))
        return stage_type.parse(options, f"{self.where}: {stage_type.name}")


def check_used(changes: Mapping[str, Any], stages: list[Stage], where: str) -> None:
    """Refuses a change to a stage that is not among `stages`."""
    present = {stage.name for stage in stages}
    for key in changes:
        section = root_of(key)
        if section in STAGES and section not in present:
            raise InputError(f"{where}: '{key}' would change nothing, as there is no {section} stage")


def check_order(stages: list[Stage], where: str) -> None:
    """Refuses a stage that cannot take what the ones before it give, and a list that exports nothing."""
    given: Kind | None = None
    for stage in stages:
        fits = given in stage.takes if stage.takes else given is None
        if not fits:
            raise InputError(f"{where}: {_why_misplaced(stage, given)}")
        given = stage.gives or given
    if given != "ONNX file":
        raise InputError(f"{where}: nothing would be measured; add the export stage to 'finish'")
    dtypes = [stage.dtype for stage in stages if isinstance(stage, Quantize)]
    if len(set(dtypes)) < len(dtypes):
        raise InputError(f"{where}: it quantizes to one dtype twice; use a variant for each")


def check_able(setting: Setting, stages: list[Stage], where: str) -> None:
    """Refuses a stage that the model cannot take, and a runtime that cannot take the exported file."""
    model = setting.model
    (export,) = [stage for stage in stages if isinstance(stage, Export)]
    for stage in stages:
        if isinstance(stage, Quantize):
            target_named(setting.target).check_export(stage.runtimes or (), export, model)
        if model.is_comparison_only and (stage.compresses or stage.reads_origin):
            what = f"{stage.name} with a teacher" if stage.reads_origin else stage.name
            raise InputError(
                f"{where}: {model.name} is only for comparison, and cannot take {what}; "
                "it can train, fuse, export and quantize"
            )


def _why_misplaced(stage: Stage, given: Kind | None) -> str:
    need = f"needs a {' or '.join(stage.takes)}" if stage.takes else "must come first"
    have = f"the stages before it give a {given}" if given else "no stage comes before it"
    return f"{stage.name} {need}, but {have}".replace("a ONNX", "an ONNX")


def _deep_merge(weaker: dict[str, Any], stronger: dict[str, Any]) -> dict[str, Any]:
    merged = dict(weaker)
    for key, value in stronger.items():
        if isinstance(value, dict) and isinstance(weaker.get(key), dict):
            merged[key] = _deep_merge(weaker[key], value)
        else:
            merged[key] = value
    return merged
