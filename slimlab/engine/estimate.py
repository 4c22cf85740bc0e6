"""A rough time for the stages that a dry run finds still to do."""

import time
from dataclasses import replace

from slimlab.engine.runner import Runner
from slimlab.engine.step import Step
from slimlab.models.spec import ModelCard
from slimlab.recipe.plan import Plan
from slimlab.stages.base import Setting, Stage
from slimlab.stages.fitting import TrainingStage

# A length that follows the data is not known beforehand. These are typical of `train` on real photo sets.
TYPICAL_IMAGES = 12_000
TYPICAL_EPOCHS = 12
_LENGTH_AGAINST_TRAIN = {"sparsify": 0.3, "shrink": 0.3, "finetune": 1.8, "qat": 0.25}
_SECONDS_WITHOUT_TRAINING = {"export": 8, "quantize": 6, "tune": 4}
PRUNED_STEP_SHARE = 0.45  # of the time of a dense model's step
VALIDATION_OVERHEAD = 1.15
WARM_UP_STEPS = 2


def with_estimates(runner: Runner, plan: Plan, steps: list[Step]) -> list[Step]:
    """`steps`, each with its `estimated_seconds`. A stage that variants share is charged to the first."""
    estimator = _Estimator(runner)
    charged: set[tuple[Setting, str]] = set()
    estimated = []
    for variant in plan.variants:
        own_steps = [step for step in steps if step.variant == variant.name]
        earlier: list[Stage] = []
        for step in own_steps:
            work = variant.setting, repr([*earlier, step.stage])
            is_free = step.entry is not None or work in charged
            seconds = 0 if is_free else estimator.seconds(step.stage, earlier, variant.setting)
            estimated.append(replace(step, estimated_seconds=seconds))
            charged.add(work)
            earlier.append(step.stage)
    return estimated


class _Estimator:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._seconds_per_image: dict[Setting, float] = {}

    def seconds(self, stage: Stage, earlier: list[Stage], setting: Setting) -> float:
        if not isinstance(stage, TrainingStage):
            return _SECONDS_WITHOUT_TRAINING.get(stage.name, 1)
        if setting not in self._seconds_per_image:
            self._seconds_per_image[setting] = self._time_training(setting)

        images = len(self._runner.data.get("train", setting.image_size, setting.tiling))
        train_epochs = max(TYPICAL_IMAGES / images, TYPICAL_EPOCHS)
        typical_epochs = _LENGTH_AGAINST_TRAIN.get(stage.name, 1) * train_epochs
        epochs = stage.epochs or min(stage.max_epochs, typical_epochs)
        dense_seconds = epochs * images * self._seconds_per_image[setting]
        is_pruned = any(other.name in ("prune", "shrink") for other in earlier)
        return PRUNED_STEP_SHARE * dense_seconds if is_pruned else dense_seconds

    def _time_training(self, setting: Setting) -> float:
        """The seconds for each image, from one step of a new dense model."""
        from slimlab.models.detector import Detector
        from slimlab.training.hardware import choose_device
        from slimlab.training.loop import Trainer
        from slimlab.training.options import LoopOptions

        data = self._runner.data
        card = {"spec": setting.model.portable(), "classes": data.dataset.classes}
        model = Detector(ModelCard.model_validate(card | {"image_size": setting.image_size}))
        views = data.get("train", setting.image_size, setting.tiling)
        options = LoopOptions()
        trainer = Trainer(model, views, views, options, choose_device(self._runner.device))
        stream = trainer.batches.stream(0, trainer.device)

        def take_step() -> None:
            trainer.step(*next(stream)).item()  # reading the loss waits for a GPU

        for _ in range(WARM_UP_STEPS):
            take_step()
        started = time.perf_counter()
        take_step()
        step_seconds = time.perf_counter() - started
        return VALIDATION_OVERHEAD * step_seconds / options.batch_size
