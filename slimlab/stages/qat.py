"""`qat`: quantization-aware training. Fuses the model, then trains it while it rounds like INT8."""

import copy
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from slimlab.data.dataset import Dataset
from slimlab.inference.runtimes import load_session
from slimlab.stages.base import Job, Outcome, Setting
from slimlab.stages.export import EXPORTED_NAME
from slimlab.stages.facts import TrainingFacts
from slimlab.stages.fitting import TrainingStage
from slimlab.stages.quantize import Quantize, val_accuracy
from slimlab.targets.table import target_named

if TYPE_CHECKING:
    from slimlab.metrics.accuracy import Accuracy
    from slimlab.models.detector import Detector

IMAGES = 3000  # how many it trains on by default, repeats included


class QatFacts(TrainingFacts):
    scored_in: str  # the runtime of the trial files


class Qat(TrainingStage):
    name = "qat"
    facts_type = QatFacts
    takes = ("checkpoint", "fused checkpoint")
    compresses = True
    gives = "fused checkpoint"

    optimizer: Literal["muon", "adamw", "sgd"] = "adamw"
    learning_rate: float = Field(5e-5, gt=0)  # no batch norm is left to steady it
    weight_decay: float = Field(0, ge=0)
    precision: Literal["auto", "fp32", "bf16"] = "fp32"  # bfloat16 is as coarse as the rounding
    # As in `quantize`.
    reduce_range: bool = True
    calibration_images: int = Field(100, ge=1)

    def depends_on(self, setting: Setting) -> Any:
        return [setting.target, _trial_runtime(setting)]

    def check(self, setting: Setting, dataset: Dataset) -> None:
        target_named(setting.target).check_installed(_trial_runtime(setting))

    def run(self, job: Job) -> Outcome:
        from slimlab.compression.fake_quant import start_rounding, without_rounding
        from slimlab.compression.fuse import fuse_checked

        original, _ = fuse_checked(job.load())
        model = copy.deepcopy(original)
        scheme = target_named(job.setting.target).int8_scheme(self.reduce_range)
        start_rounding(model, scheme.reduce_range, scheme.symmetric_activations, scheme.float_predictions)
        trainer = self.lasting(IMAGES, job, model).trainer(job, model, None)

        def shipped(rounding: "Detector", step: int) -> "Detector":
            """The model to export after `step` steps. Before the first, it is the one that came in."""
            if step == 0:
                return original
            return without_rounding(rounding, original)

        def validate(averaged: "Detector") -> "Accuracy":
            return self._score_as_int8(job, shipped(averaged, trainer.record.steps))

        # Rounding in torch is only near to a runtime's, so real files are scored, and plain quantization too.
        trainer.validate = validate
        summary, facts = self.run_trainer(job, trainer, keep_start=True)

        kept = facts.kept
        result = shipped(model, kept.step)
        result.update_card(confidence=kept.confidence)
        runtime = _trial_runtime(job.setting)
        summary += f" in a trial INT8 file for {runtime}"
        if kept.step == 0:
            summary += " (no gain, so the weights that came in are kept)"
        return job.save(result, summary, QatFacts(**facts.as_json(), scored_in=runtime))

    def _score_as_int8(self, job: Job, model: "Detector") -> "Accuracy":
        """On validation data, of the file that `export` and `quantize` make of `model`."""
        from slimlab.targets.onnx.export import export_onnx

        runtime = _trial_runtime(job.setting)
        quantize = Quantize(
            runtimes=[runtime],
            reduce_range=self.reduce_range,
            calibration_images=self.calibration_images,
        )
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            exported = folder / EXPORTED_NAME
            export_onnx(model, exported)
            (int8,) = quantize.run(replace(job, source=exported, folder=folder)).artifacts
            session = load_session(folder / int8.file, runtime)
            return val_accuracy(job, session.metadata, session)


def _trial_runtime(setting: Setting) -> str:
    """The runtime whose INT8 files choose the weights: the recipe's first that has any, or the target's."""
    target = target_named(setting.target)
    return target.with_int8([*setting.runtimes, *target.default_runtimes])[0]
