"""`train`: builds the recipe's model, or takes a checkpoint, and trains it on the data's classes."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import Field

from slimlab.checkpoint.header import cards_of
from slimlab.core.errors import InputError
from slimlab.core.files import file_digest
from slimlab.data.dataset import Dataset
from slimlab.models.spec import ModelCard
from slimlab.stages.base import Job, Outcome, Setting
from slimlab.stages.facts import FirstModelFacts, TrainingFacts
from slimlab.stages.fitting import TrainingStage
from slimlab.stages.load import check_trainable, data_fields, lost_classes

if TYPE_CHECKING:
    from slimlab.models.detector import Detector
    from slimlab.training.loop import Trainer


class TrainFacts(FirstModelFacts, TrainingFacts):
    """A training that gives the variant its first model."""


class Train(TrainingStage):
    name = "train"
    facts_type = TrainFacts
    takes = ()

    checkpoint: str | None = None  # to start from; classes that it does not know get a fresh head
    fit_anchors: bool = True  # unless the checkpoint has learned its own
    freeze_stages: int = Field(0, ge=0, le=4)  # of the backbone, with its stem
    freeze_epochs: float = Field(5, gt=0)

    def recorded_options(self) -> dict[str, Any]:
        file_name = Path(self.checkpoint).name if self.checkpoint else None
        return super().recorded_options() | {"checkpoint": file_name}

    def depends_on(self, setting: Setting) -> Any:
        files = self.checkpoint, setting.model.pretrained
        digests = [file_digest(Path(file)) for file in files if isinstance(file, str)]
        return [setting.model.portable().model_dump(), setting.input_facts(), digests]

    def check(self, setting: Setting, dataset: Dataset) -> None:
        if self.checkpoint:
            check_trainable(Path(self.checkpoint), setting)
        uses_own_files = self.checkpoint or setting.model.pretrained or setting.model.factory
        if uses_own_files or self.freeze_stages:  # a built-in model from scratch is known to work
            from slimlab.models.trial import try_model

            model, _ = self._start(setting, dataset)
            try_model(model)
            if self.freeze_stages and not model.backbone_stages():
                raise InputError(f"train.freeze_stages: a {setting.model.name} model has no stages to freeze")

    def run(self, job: Job) -> Outcome:
        model, source = self._start(job.setting, job.data.dataset)
        has_learned_anchors = self.checkpoint and not model.card.untrained
        if self.fit_anchors and not has_learned_anchors:
            boxes_xyxy = np.concatenate([image.boxes_xyxy for image in job.images("train", model.card)])
            model.coder.fit(boxes_xyxy[:, 2:] - boxes_xyxy[:, :2])
        summary, training = self.fit(job, model)

        earlier = list(cards_of(self.checkpoint, job.setting.model.pretrained).values())
        model.update_card(
            trained_images=training.steps * self.batch_size,
            untrained=False,
            **data_fields(job.data.dataset, earlier),
        )
        if source:
            summary += f", {source}"
        facts = TrainFacts(**training.as_json(), trained_images=model.card.trained_images)
        return job.save(model, summary, facts)

    def prepare(self, trainer: "Trainer") -> None:
        if self.freeze_stages:
            stem_and_stages = trainer.model.backbone_stages()[: self.freeze_stages + 1]
            trainer.freeze(stem_and_stages, self.freeze_epochs)

    def _start(self, setting: Setting, dataset: Dataset) -> tuple["Detector", str]:
        """The model, and a word on where its weights are from."""
        import torch

        from slimlab.checkpoint.file import load_checkpoint
        from slimlab.checkpoint.pretrained import new_detector

        torch.manual_seed(setting.seed)
        fields = {
            "image_size": setting.image_size,
            "tiling": setting.tiling,
            "split": setting.split,
            "synthetic": dataset.synthetic,
        }
        if not self.checkpoint:
            card = ModelCard.model_validate({"spec": setting.model, "classes": dataset.classes} | fields)
            return new_detector(card)

        model = load_checkpoint(Path(self.checkpoint))
        places = dataset.places_in(model.card.classes)
        source = f"from {Path(self.checkpoint).name} with {places.count(-1)} new classes"
        lost = lost_classes(model.card, places)
        if lost:
            source += f" and without {lost}"
        model.keep_classes(places, dataset.classes, to_learn=True)
        model.update_card(**fields)
        return model, source
