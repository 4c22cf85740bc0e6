"""`qat`: quantization-aware training. Fuses the model, then trains it while it rounds like INT8."""

import copy
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from slimlab.data.dataset import Dataset
from slimlab.metrics.evaluate import find_objects
from slimlab.stages.base import Job, Outcome, Setting
from slimlab.stages.facts import TrainingFacts
from slimlab.stages.fitting import TrainingStage
from slimlab.stages.quantize import Quantize
from slimlab.targets.runtimes import check_convertible, runtime, with_int8

if TYPE_CHECKING:
    from slimlab.metrics.accuracy import Accuracy
    from slimlab.models.detector import Detector

IMAGES = 3000  # the default length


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
        """The runtime whose INT8 files choose the weights."""
        able = with_int8(setting.runtimes)
        return able[0] if able else "onnxruntime"

    def check(self, setting: Setting, dataset: Dataset) -> None:
        check_convertible(self.depends_on(setting))

    def run(self, job: Job) -> Outcome:
        from slimlab.compression.fake_quant import start_rounding, without_rounding
        from slimlab.compression.fuse import fuse_checked

        original, _ = fuse_checked(job.load())
        model = copy.deepcopy(original)
        start_rounding(model, self.reduce_range)
        trainer = self.lasting(IMAGES, job, model).trainer(job, model, None)

        def shipped(rounding: "Detector", step: int) -> "Detector":
            return without_rounding(rounding, original) if step else original

        # Rounding in torch is only near to a runtime's, so real files are scored, and plain quantization too.
        trainer.validate = lambda average: self._score_as_int8(job, shipped(average, trainer.record.steps))
        summary, facts = self.run_trainer(job, trainer, keep_start=True)

        kept = facts.kept
        result = shipped(model, kept.step)
        result.update_card(confidence=kept.confidence)
        runtime_name = self.depends_on(job.setting)
        summary += f" in a trial INT8 file for {runtime_name}"
        if kept.step == 0:
            summary += " (no gain, so the weights that came in are kept)"
        return job.save(result, summary, QatFacts(**facts.as_json(), scored_in=runtime_name))

    def _score_as_int8(self, job: Job, model: "Detector") -> "Accuracy":
        """On validation data, of the file that `export` and `quantize` make of `model`."""
        from slimlab.metrics.accuracy import measure_accuracy
        from slimlab.targets.onnx.export import export_onnx

        runtime_name = self.depends_on(job.setting)
        quantize = Quantize(
            runtimes=[runtime_name],
            reduce_range=self.reduce_range,
            calibration_images=self.calibration_images,
        )
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            exported = folder / "fp32.onnx"
            export_onnx(model, exported)
            (int8,) = quantize.run(replace(job, source=exported, folder=folder)).artifacts
            session = runtime(runtime_name).load(folder / int8.file, None)
            about = session.metadata
            findings = find_objects(session, job.images("val", about), about)
        return measure_accuracy(findings.samples, findings.found, about.classes, None)
