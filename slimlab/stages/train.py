"""`train`: builds the recipe's model, fits its anchors to the data, and trains it."""

from pathlib import Path
from typing import Any

import numpy as np

from slimlab.core.errors import InputError
from slimlab.core.files import file_digest
from slimlab.data.dataset import Dataset
from slimlab.models.spec import ModelCard
from slimlab.stages.base import Job, Outcome, Setting
from slimlab.stages.fitting import TrainingStage


class Train(TrainingStage):
    name = "train"
    version = 1
    takes = ()

    fit_anchors: bool = True

    def depends_on(self, setting: Setting) -> Any:
        model = setting.model.model_dump()
        if isinstance(weights := setting.model.pretrained, str):
            if not Path(weights).is_file():
                raise InputError(f"model.pretrained: {weights}: no such file")
            model["pretrained"] = file_digest(Path(weights))
        return [model, setting.input_facts()]

    def check(self, setting: Setting, dataset: Dataset) -> None:
        if setting.model.pretrained:
            from slimlab.models.detector import Detector

            Detector(ModelCard(spec=setting.model, classes=["any"], image_size=64), load_pretrained=True)

    def run(self, job: Job) -> Outcome:
        import torch

        from slimlab.models.detector import Detector

        dataset, setting = job.data.dataset, job.setting
        torch.manual_seed(setting.seed)
        card = ModelCard(
            spec=setting.model,
            classes=dataset.classes,
            image_size=setting.image_size,
            tiling=setting.tiling,
            split=setting.split,
            synthetic=dataset.synthetic,
        )
        model = Detector(card, load_pretrained=True)
        # The card travels with the checkpoint, and should not name a folder of this machine.
        model.update_card(spec=setting.model.model_dump() | {"pretrained": bool(setting.model.pretrained)})
        if self.fit_anchors:
            boxes_xyxy = np.concatenate([image.boxes_xyxy for image in job.images("train", card)])
            model.coder.fit(boxes_xyxy[:, 2:] - boxes_xyxy[:, :2])
        summary, facts = self.fit(job, model)
        model.update_card(trained_images=facts["steps"] * self.batch_size)
        return job.save(model, summary, facts | {"trained_images": model.card.trained_images})
