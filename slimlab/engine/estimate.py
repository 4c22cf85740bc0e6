"""A rough time for the stages that a dry run finds still to do."""

import time
from dataclasses import replace
from functools import cache

from slimlab.engine.runner import Runner
from slimlab.engine.step import Step
from slimlab.models.spec import ModelCard
from slimlab.recipe.plan import Plan
from slimlab.stages.base import Setting
from slimlab.stages.fitting import TrainingStage

# A length that follows the data is not known beforehand. These are typical of real photo sets.
TYPICAL_IMAGES, TYPICAL_EPOCHS = 12_000, 12
_LENGTHS = {"train": 1, "sparsify": 0.3, "shrink": 0.3, "finetune": 1.8, "qat": 0.25}
_SECONDS = {"export": 8, "quantize": 6, "tune": 4}
PRUNED_PACE = 0.45
VALIDATION_OVERHEAD = 1.15


def with_estimates(runner: Runner, plan: Plan, steps: list[Step]) -> list[Step]:
    """A stage that variants share is charged to the first."""

    @cache
    def seconds_per_image(setting: Setting) -> float:
        from slimlab.models.detector import Detector
        from slimlab.training.hardware import choose_device
        from slimlab.training.loop import Trainer
        from slimlab.training.options import LoopOptions

        card = ModelCard.model_validate(
            {
                "spec": setting.model.portable(),
                "classes": runner.data.dataset.classes,
                "image_size": setting.image_size,
            }
        )
        views, options = runner.data.get("train", setting.image_size, setting.tiling), LoopOptions()
        trainer = Trainer(Detector(card), views, views, options, choose_device(runner.device))
        stream, ends = trainer.batches.stream(0, trainer.device), []
        for _ in range(3):
            trainer.step(*next(stream)).item()
            ends.append(time.perf_counter())
        return VALIDATION_OVERHEAD * (ends[2] - ends[1]) / options.batch_size

    estimated, charged = [], set()
    for variant in plan.variants:
        setting, chain, pace = variant.setting, "", 1.0
        for step in (step for step in steps if step.variant == variant.name):
            stage, chain = step.stage, f"{chain} {step.stage!r}"
            seconds: float = _SECONDS.get(stage.name, 1)
            if step.entry or (setting, chain) in charged:
                seconds = 0
            elif isinstance(stage, TrainingStage):
                count = len(runner.data.get("train", setting.image_size, setting.tiling))
                typical = _LENGTHS[stage.name] * max(TYPICAL_IMAGES / count, TYPICAL_EPOCHS)
                seconds = (
                    (stage.epochs or min(stage.max_epochs, typical))
                    * count
                    * pace
                    * seconds_per_image(setting)
                )
            charged.add((setting, chain))
            pace = PRUNED_PACE if stage.name in ("prune", "shrink") else pace
            estimated.append(replace(step, estimated_seconds=seconds))
    return estimated
