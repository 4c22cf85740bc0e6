"""`load`: starts a variant from a checkpoint, in place of `train`."""

from pathlib import Path
from typing import Any

from slimlab.checkpoint.header import read_header
from slimlab.core.errors import InputError
from slimlab.core.files import file_digest
from slimlab.data.dataset import Dataset
from slimlab.models.spec import ModelCard
from slimlab.stages.base import Job, Outcome, Setting, Stage


class Load(Stage):
    name = "load"
    takes = ()
    gives = "checkpoint"

    checkpoint: str

    def recorded_options(self) -> dict[str, Any]:
        return {"checkpoint": Path(self.checkpoint).name}

    def depends_on(self, setting: Setting) -> Any:
        return [file_digest(Path(self.checkpoint)), setting.input_facts()]

    def check(self, setting: Setting, dataset: Dataset) -> None:
        card = check_trainable(Path(self.checkpoint), setting)
        if card.untrained:
            raise InputError(
                f"{self.checkpoint}: it has no trained weights; give it to `train` as its checkpoint"
            )
        dataset.in_order_of(card.classes)

    def run(self, job: Job) -> Outcome:
        from slimlab.checkpoint.file import load_checkpoint

        model = load_checkpoint(Path(self.checkpoint))
        dataset = job.data.dataset
        model.keep_classes(dataset.in_order_of(model.card.classes), dataset.classes)
        model.update_card(
            image_size=job.setting.image_size, tiling=job.setting.tiling, split=job.setting.split
        )
        return job.save(model, Path(self.checkpoint).name, {"trained_images": model.card.trained_images})


def check_trainable(checkpoint: Path, setting: Setting) -> ModelCard:
    card, _ = read_header(checkpoint)
    if card.fused:
        raise InputError(f"{checkpoint}: it is fused, and cannot be trained; give the one before")
    if card.split != setting.split and card.trained_images:
        raise InputError(
            f"{checkpoint}: it was trained with split.seed {card.split.seed} and split.group "
            f"{card.split.group}; set the same, or its training photos would score it"
        )
    return card
