"""Two models that tell whether pruning did the work, or only the extra training."""

from typing import TYPE_CHECKING, Any

from slimlab.engine.step import Step, facts_of
from slimlab.metrics.prices import Prices
from slimlab.models.spec import ModelCard
from slimlab.stages.base import Setting
from slimlab.stages.facts import EpochFacts, TrainingFacts
from slimlab.stages.fitting import TrainingStage

if TYPE_CHECKING:
    from slimlab.models.detector import Detector

WIDTHS = [sixteenths / 16 for sixteenths in range(1, 17)]


def control_variants(answer: list[Step], setting: Setting, prices: Prices) -> dict[str, dict[str, Any]]:
    """As a recipe writes them, up to `finish`.

    The dense model trains on for the answer's epochs. The narrow one is about as fast as the answer, and
    trains from scratch for the time that all of the answer's stages took after the dense model.
    """
    trained = [step for step in answer[1:] if isinstance(step.stage, TrainingStage)]
    # The pace is that of a fine-tuning without a teacher.
    plain = [step for step in trained if step.stage.name == "finetune" and not step.stage.reads_origin]
    tuned = facts_of(plain, TrainingFacts)
    if not tuned:
        return {}
    epochs = round(sum(facts.epochs for facts in facts_of(trained, EpochFacts)))
    variants = {"dense_control": {"then": [{"finetune": {"epochs": max(1, epochs), "shuffle": 1}}]}}
    if not setting.model.has_width:
        return variants

    seconds = sum(step.seconds for step in trained)
    narrow = {"train": {"epochs": max(1, round(seconds * tuned[-1].epochs / tuned[-1].seconds))}}
    own = {"width": _width_like(answer, prices), "relu": True, "name": setting.model.name}
    changes = {"model": setting.model.model_dump(exclude_defaults=True) | own}
    return variants | {"narrow_control": {"stages": [narrow], "set": changes, "then": []}}


def last_checkpoint(steps: list[Step]) -> "Detector":
    from slimlab.checkpoint.file import load_checkpoint

    last = [step for step in steps if step.stage.gives == "checkpoint"][-1]
    assert last.entry is not None
    return load_checkpoint(last.entry.folder / str(last.outcome.output))


def _width_like(answer: list[Step], prices: Prices) -> float:
    from slimlab.compression.cost_model import conv_shapes, price
    from slimlab.models.detector import Detector

    def cost(model: Detector) -> float:
        return price(conv_shapes(model), prices)

    def narrowed(card: ModelCard, width: float) -> Detector:
        return Detector(card.model_copy(update={"spec": card.spec.model_copy(update={"width": width})}))

    model = last_checkpoint(answer)
    return min(WIDTHS, key=lambda width: abs(cost(narrowed(model.card, width)) - cost(model)))
