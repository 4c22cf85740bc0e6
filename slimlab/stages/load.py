"""`load`: starts a variant from a checkpoint, in place of `train`."""

from pathlib import Path
from typing import Any

from slimlab.checkpoint.header import read_header
from slimlab.core.errors import InputError
from slimlab.core.files import file_digest
from slimlab.data.audit import box_counts
from slimlab.data.dataset import Dataset
from slimlab.data.splits.memory import photos_seen_by, remember
from slimlab.models.spec import ModelCard
from slimlab.stages.base import Job, Outcome, Setting, Stage
from slimlab.stages.facts import FirstModelFacts

MAX_NAMED_CLASSES = 5


class Load(Stage):
    name = "load"
    facts_type = FirstModelFacts
    takes = ()
    gives = "checkpoint"

    checkpoint: str
    drop_classes: bool = False  # allows the model to lose the classes that the data does not name

    def recorded_options(self) -> dict[str, Any]:
        return self.model_dump() | {"checkpoint": Path(self.checkpoint).name}

    def depends_on(self, setting: Setting) -> Any:
        return [file_digest(Path(self.checkpoint)), setting.input_facts()]

    def check(self, setting: Setting, dataset: Dataset) -> None:
        card = check_trainable(Path(self.checkpoint), setting)
        if card.untrained:
            raise InputError(
                f"{self.checkpoint}: it has no trained weights; give it to `train` as its checkpoint"
            )
        lost = lost_classes(card, dataset.in_order_of(card.classes))
        if lost and not self.drop_classes:
            raise InputError(
                f"{self.checkpoint}: it would lose the class {lost}, which {dataset.name} does not name; "
                "label that in the data, or --set load.drop_classes=true for a model without it"
            )

    def run(self, job: Job) -> Outcome:
        from slimlab.checkpoint.file import load_checkpoint

        model = load_checkpoint(Path(self.checkpoint))
        earlier = model.card
        dataset = job.data.dataset
        places = dataset.in_order_of(earlier.classes)
        model.keep_classes(places, dataset.classes)
        model.update_card(
            image_size=job.setting.image_size,
            tiling=job.setting.tiling,
            split=job.setting.split,
            **data_fields(dataset, [earlier]),
        )

        summary = self._summary(lost_classes(earlier, places), dataset)
        return job.save(model, summary, FirstModelFacts(trained_images=model.card.trained_images))

    def _summary(self, lost: str, dataset: Dataset) -> str:
        summary = Path(self.checkpoint).name
        if lost:
            summary += f", without the class {lost}"
        counts = zip(dataset.classes, box_counts(dataset)["train"], strict=True)
        unlabelled = [name for name, count in counts if not count]
        if unlabelled:
            summary += f", and any training makes it forget {_listed(unlabelled)}, which has no box in train"
        return summary


def data_fields(dataset: Dataset, earlier: list[ModelCard]) -> dict[str, Any]:
    """What a card says of the data, once the weights of `earlier` models have trained on `dataset`."""
    seen = remember(dataset)
    for card in earlier:
        seen |= photos_seen_by(card, dataset)
    return {"seen": seen, "pixel_range": dataset.pixel_range}


def lost_classes(card: ModelCard, places: list[int]) -> str:
    """The names of the model's classes that are not among `places`. Empty if there is none."""
    kept = set(places)
    return _listed([name for place, name in enumerate(card.classes) if place not in kept])


def check_trainable(checkpoint: Path, setting: Setting) -> ModelCard:
    """Returns the checkpoint's card. It reads only the header, and builds no model."""
    card, _ = read_header(checkpoint)
    if card.fused:
        raise InputError(f"{checkpoint}: it is fused, and cannot be trained; give the one before")
    if card.split != setting.split and card.trained_images:
        raise InputError(
            f"{checkpoint}: it was trained with split.seed {card.split.seed} and split.group "
            f"{card.split.group}; set the same, so that its held-out photos stay held out"
        )
    return card


def _listed(names: list[str]) -> str:
    shown = ", ".join(f"'{name}'" for name in names[:MAX_NAMED_CLASSES])
    more = len(names) - MAX_NAMED_CLASSES
    return f"{shown} and {more} more" if more > 0 else shown
