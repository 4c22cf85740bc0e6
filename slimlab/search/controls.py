"""Two models that tell whether pruning did the work, or only the extra training."""

from dataclasses import replace

from slimlab.engine.step import Step, facts_of
from slimlab.metrics.prices import Prices
from slimlab.recipe.source import Start
from slimlab.recipe.stage_lists import StageBuilder
from slimlab.search.candidate import Candidate
from slimlab.search.evaluator import last_checkpoint
from slimlab.search.moves import FineTune
from slimlab.stages.facts import EpochFacts, TrainingFacts
from slimlab.stages.finetune import Finetune
from slimlab.stages.fitting import TrainingStage
from slimlab.stages.train import Train

DENSE_CONTROL = "dense_control"
NARROW_CONTROL = "narrow_control"
WIDTHS = [sixteenths / 16 for sixteenths in range(1, 17)]


def control_candidates(
    dense: Candidate, answer: list[Step], prices: Prices, builder: StageBuilder
) -> dict[str, Candidate]:
    """The controls by name, for the model that the steps of `answer` built.

    The dense model trains on for the answer's epochs. The narrow one is about as fast as the answer, and
    trains from scratch for the time that all of the answer's stages took after the dense model.
    """
    trainings = [step for step in answer[1:] if isinstance(step.stage, TrainingStage)]
    untaught = [step for step in trainings if isinstance(step.stage, Finetune) and not step.stage.distill]
    if not untaught:
        return {}
    epochs = sum(facts.epochs for facts in facts_of(trainings, EpochFacts))
    controls = {DENSE_CONTROL: dense.then(FineTune(max(1, round(epochs))))}
    if not dense.start.setting.model.has_width:
        return controls

    seconds = sum(step.seconds for step in trainings)
    pace = facts_of(untaught, TrainingFacts)[-1]  # a teacher would slow it
    narrow_epochs = max(1, round(seconds * pace.epochs / pace.seconds))
    width = _width_as_fast_as(answer, prices)
    controls[NARROW_CONTROL] = Candidate(_narrow_start(dense.start, width, narrow_epochs, builder))
    return controls


def _narrow_start(dense: Start, width: float, epochs: int, builder: StageBuilder) -> Start:
    """It is narrow and starts from nothing, whatever the user has `--set` for the dense model."""
    train = builder.build(Train, epochs=epochs).model_copy(update={"checkpoint": None})
    model = dense.setting.model.with_switches(width=width, relu=True)
    return Start(replace(dense.setting, model=model), train)


def _width_as_fast_as(answer: list[Step], prices: Prices) -> float:
    from slimlab.compression.cost_model import conv_shapes, price
    from slimlab.models.detector import Detector

    model = last_checkpoint(answer)
    answer_latency = price(conv_shapes(model), prices)

    def latency_gap(width: float) -> float:
        spec = model.card.spec.with_switches(width=width)
        narrow = Detector(model.card.model_copy(update={"spec": spec}))
        return abs(price(conv_shapes(narrow), prices) - answer_latency)

    return min(WIDTHS, key=latency_gap)
