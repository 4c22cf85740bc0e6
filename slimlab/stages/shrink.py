"""`shrink`: prunes a little and trains a little in turns, until the model costs what was asked."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from pydantic import Field, model_validator

from slimlab.core.errors import InputError
from slimlab.core.files import file_digest, read_json, write_json
from slimlab.core.units import format_count, format_points
from slimlab.metrics.prices import INT8_BYTES, MACS, ConvShape, Prices
from slimlab.stages.base import Job, Outcome, Setting
from slimlab.stages.facts import CutFacts, EpochFacts
from slimlab.stages.fitting import TrainingStage
from slimlab.targets.table import target_named

if TYPE_CHECKING:
    from slimlab.models.detector import Detector

Share = Annotated[float, Field(gt=0, le=1)]
ROUND_STEPS = 30  # unless `epochs` gives the length of all rounds together
REFIT_BATCHES = 2
_STATE = ".rounds.json"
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
        from slimlab.checkpoint.file import load_checkpoint, save_checkpoint
        from slimlab.compression.coupling import prunable_groups
        from slimlab.models.blocks.basic import use_relu
        from slimlab.training.validate import validate

        model = job.load()
        before = {group.name: group.size for group in prunable_groups(model, needed=True)}
        if self.relu:
            use_relu(model)
            model.update_card(spec=model.card.spec.model_dump() | {"relu": True})
        state = {"rounds": _finished_rounds(job.folder)}
        kinds = {"latency": self.prices or Prices(), "macs": MACS, "bytes": INT8_BYTES}
        asked = {kind: share for kind in kinds if (share := getattr(self, kind))}
        start, steps = _prices(model, kinds), ROUND_STEPS
        rounds = 1 + math.log(min(asked.values()), 1 - self.cut)
        epoch_steps = len(job.images("train", model.card)) / self.batch_size
        if self.epochs:
            steps = math.ceil(self.epochs * epoch_steps / rounds)
        steps = min(steps, math.ceil(self.max_steps / rounds) if self.max_steps else steps)
        if state["rounds"]:
            model = load_checkpoint(job.folder / f".{state['rounds']}.safetensors")

        while True:
            now = _prices(model, kinds)
            over = {
                kind: share * start[kind] for kind, share in asked.items() if now[kind] > share * start[kind]
            }
            limits = [(kinds[kind], max(goal, (1 - self.cut) * now[kind])) for kind, goal in over.items()]
            done = min((1 - now[k] / start[k]) / (1 - asked[k] + 1e-9) for k in over) if over else 1
            job.progress.update(round(100 * done**2), 100, f"{format_count(round(now['macs']))} MACs")
            if not self._round(job, model, state["rounds"], steps, limits):
                break
            state["rounds"] += 1
            save_checkpoint(model, saved := job.folder / f".{state['rounds']}.safetensors")
            write_json(job.folder / _STATE, state | {"digest": file_digest(saved)})
            (job.folder / f".{state['rounds'] - 1}.safetensors").unlink(missing_ok=True)

        accuracy = validate(model, job.images("val", model.card))
        model.update_card(confidence=accuracy.confidence)
        after = {group.name: group.size for group in prunable_groups(model)}
        achieved = {kind: now[kind] / start[kind] for kind in asked}
        facts = ShrinkFacts(
            rounds=state["rounds"],
            augment_left_out=self.augment_left_out(job),
            steps=(state["rounds"] + 1) * steps,
            epochs=round((state["rounds"] + 1) * steps / epoch_steps, 2),
            prices=self.prices.model_dump() if self.prices else None,
            shares_asked=asked,
            shares_achieved=achieved,
            val_ap50=accuracy.ap50,
            val_ap=accuracy.ap,
            channels_before=before,
            channels_after={name: after.get(name, 0) for name in before},
        )
        shares = ", ".join(f"{k} {asked[k]:.3g} asked, {achieved[k]:.3g} achieved" for k in asked)
        return job.save(model, f"{shares}, val AP50 {format_points(accuracy.ap50)} before fine-tuning", facts)

    def _round(
        self, job: Job, model: "Detector", index: int, steps: int, limits: list[tuple[Prices, float]]
    ) -> bool:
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
        first = index * (steps + REFIT_BATCHES)
        stream = trainer.batches.stream(first, trainer.device)
        for _ in range(steps):
            trainer.step(*next(stream))
        trainer.skipped.check_share(steps)

        branches = surgery.branches(model, groups) if self.branches else []
        shapes = cost_model.conv_shapes(model)
        cut = cost_model.choose_cut(groups, agreed(importance.scores()), branches, shapes, limits, self.align)
        removals = [(group, cut.channels[group.name]) for group in groups]
        if self.refit:
            batches = (trainer.batches.get(first + steps + n, whole=True) for n in range(REFIT_BATCHES))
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


def _finished_rounds(folder: Path) -> int:
    """Of an interrupted run, if what it saved is intact."""
    try:
        state = read_json(folder / _STATE)
        return (
            state["rounds"]
            if file_digest(folder / f".{state['rounds']}.safetensors") == state["digest"]
            else 0
        )
    except (InputError, OSError, KeyError, TypeError):
        return 0


def _prices(model: "Detector", kinds: dict[str, Prices]) -> dict[str, float]:
    from slimlab.compression.cost_model import conv_shapes, price

    shapes = conv_shapes(model)
    return {kind: price(shapes, prices) for kind, prices in kinds.items()}
