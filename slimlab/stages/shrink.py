"""`shrink`: prunes a little and trains a little in turns, until the model costs what was asked."""

import math
from typing import TYPE_CHECKING, Annotated

from pydantic import Field, model_validator

from slimlab.core.errors import InputError
from slimlab.core.units import format_count, format_points
from slimlab.metrics.prices import INT8_BYTES, MACS, ConvShape, Prices
from slimlab.stages.base import Job, Outcome, Setting
from slimlab.stages.facts import CutFacts, EpochFacts
from slimlab.stages.fitting import TrainingStage
from slimlab.stages.shrink_rounds import CostGoals, Limit, SavedRounds, costs_of
from slimlab.targets.table import target_named

if TYPE_CHECKING:
    from slimlab.models.detector import Detector

Share = Annotated[float, Field(gt=0, le=1)]
ROUND_STEPS = 30  # unless `epochs` gives the length of all rounds together
REFIT_BATCHES = 2
_ANY_CONVOLUTION = ConvShape(in_channels=1, out_channels=1, taps=1, pixels=1)
_ENDLESS = 10**9  # epochs, so that the learning rate never cools down


class ShrinkFacts(CutFacts, EpochFacts):
    rounds: int
    prices: dict[str, float] | None = None  # of latency, which it pruned by
    # Of latency, macs and bytes.
    shares_asked: dict[str, float]
    shares_achieved: dict[str, float]


class Shrink(TrainingStage):
    name = "shrink"
    facts_type = ShrinkFacts
    takes = ("checkpoint",)
    compresses = True

    # The shares to keep.
    latency: Share | None = None
    macs: Share | None = None
    bytes: Share | None = None
    prices: Prices | None = None  # of latency; for None, the runner measures them
    cut: float = Field(0.12, gt=0, lt=1)  # the share that each round takes
    warmup_steps: int = Field(4, ge=0)  # of each round, whose optimiser starts afresh
    align: int = Field(16, ge=1, le=256)
    relu: bool = True
    branches: bool = True
    refit: bool = True

    @model_validator(mode="after")
    def _needs_a_target(self) -> "Shrink":
        if not (self.latency or self.macs or self.bytes):
            raise ValueError("give the share to keep of at least one of latency, macs and bytes")
        if self.prices is not None and not self.prices.of(_ANY_CONVOLUTION):
            raise ValueError("prices: a convolution would cost nothing; leave them out to have them measured")
        return self

    def run(self, job: Job) -> Outcome:
        from slimlab.compression.coupling import prunable_groups
        from slimlab.training.validate import validate

        model = job.load()
        before = {group.name: group.size for group in prunable_groups(model, needed=True)}
        if self.relu:
            model.use_relu()
        goals = self._goals(model)
        steps_per_epoch = len(job.images("train", model.card)) / self.batch_size
        round_steps = self._round_steps(goals.expected_rounds(), steps_per_epoch)
        model, rounds = self._cut_in_rounds(job, model, goals, round_steps)

        accuracy = validate(model, job.images("val", model.card))
        model.update_card(confidence=accuracy.confidence)
        after = {group.name: group.size for group in prunable_groups(model)}
        achieved = goals.shares_achieved(costs_of(model, goals.prices))
        steps = (rounds + 1) * round_steps  # one more round has trained, and cut nothing
        facts = ShrinkFacts(
            rounds=rounds,
            augment_left_out=self.augment_left_out(job),
            steps=steps,
            epochs=round(steps / steps_per_epoch, 2),
            prices=self.prices.model_dump() if self.prices else None,
            shares_asked=goals.shares,
            shares_achieved=achieved,
            val_ap50=accuracy.ap50,
            val_ap=accuracy.ap,
            channels_before=before,
            channels_after={name: after.get(name, 0) for name in before},
        )
        return job.save(model, _summary(facts), facts)

    def _goals(self, model: "Detector") -> CostGoals:
        prices = {"latency": self.prices or Prices(), "macs": MACS, "bytes": INT8_BYTES}
        shares = {"latency": self.latency, "macs": self.macs, "bytes": self.bytes}
        asked = {kind: share for kind, share in shares.items() if share}
        return CostGoals(prices, costs_of(model, prices), asked, self.cut)

    def _round_steps(self, rounds: float, steps_per_epoch: float) -> int:
        """`epochs` and `max_steps` are those of all the rounds together."""
        steps = ROUND_STEPS
        if self.epochs:
            steps = math.ceil(self.epochs * steps_per_epoch / rounds)
        if self.max_steps:
            steps = min(steps, math.ceil(self.max_steps / rounds))
        return steps

    def _cut_in_rounds(
        self, job: Job, model: "Detector", goals: CostGoals, round_steps: int
    ) -> tuple["Detector", int]:
        """Goes on until a round cuts nothing. Returns the model, and the number of rounds that did cut."""
        saved = SavedRounds(job.folder)
        if saved.count:
            model = saved.load()
        while True:
            costs = costs_of(model, goals.prices)
            percent_done = round(100 * goals.share_done(costs) ** 2)  # late rounds remove less
            job.progress.update(percent_done, 100, f"{format_count(round(costs['macs']))} MACs")
            has_cut = self._round(job, model, saved.count, round_steps, goals.next_limits(costs))
            if not has_cut:
                return model, saved.count
            saved.add(model)

    def _round(self, job: Job, model: "Detector", index: int, steps: int, limits: list[Limit]) -> bool:
        """Trains, then cuts down to `limits`. Returns whether anything was cut."""
        from slimlab.compression import cost_model, coupling, surgery
        from slimlab.compression.importance import TaylorImportance
        from slimlab.compression.refit import refit
        from slimlab.training.batches import to_device
        from slimlab.training.ranks import agreed

        groups = coupling.prunable_groups(model)
        importance = TaylorImportance(groups)
        endless = self.model_copy(update={"epochs": _ENDLESS, "max_steps": None})
        trainer = endless.trainer(job, model, importance)
        first_batch = index * (steps + REFIT_BATCHES)
        stream = trainer.batches.stream(first_batch, trainer.device)
        for _ in range(steps):
            trainer.step(*next(stream))
        trainer.skipped.check_share(steps)

        branches = surgery.branches(model, groups) if self.branches else []
        shapes = cost_model.conv_shapes(model)
        scores = agreed(importance.scores())
        cut = cost_model.choose_cut(groups, scores, branches, shapes, limits, self.align)
        removals = [(group, cut.channels[group.name]) for group in groups]
        if self.refit:
            unused_batches = range(first_batch + steps, first_batch + steps + REFIT_BATCHES)
            batches = [trainer.batches.get(number, whole=True) for number in unused_batches]
            refit(model, removals, [to_device(images, trainer.device) for images, _ in batches])
        surgery.remove_channels(model, removals, cut.branches)
        return any(cut.channels.values())


def priced_runtime(setting: Setting) -> str:
    """The runtime whose latency `shrink` aims at: the first that gets an INT8 file."""
    target = target_named(setting.target)
    able = target.with_int8(setting.runtimes)
    if not able:
        raise InputError(
            f"shrink.latency is that of the INT8 file, and slimlab makes none for {setting.runtimes[0]}; "
            f"give shrink.macs in its place, or add {target.default_runtimes[0]} to runtimes"
        )
    return able[0]


def _summary(facts: ShrinkFacts) -> str:
    parts = []
    for kind, asked in facts.shares_asked.items():
        parts.append(f"{kind} {asked:.3g} asked, {facts.shares_achieved[kind]:.3g} achieved")
    parts.append(f"val AP50 {format_points(facts.val_ap50)} before fine-tuning")
    return ", ".join(parts)
