"""`shrink`: prunes a little and trains a little in turns, until the model costs what was asked."""

import math
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field, model_validator

from slimlab.core.errors import SlimlabError
from slimlab.core.files import read_json, write_json
from slimlab.core.prices import INT8_BYTES, MACS, Prices
from slimlab.core.units import format_count, format_points
from slimlab.stages.base import Job, Outcome, Setting
from slimlab.stages.fitting import TrainingStage

if TYPE_CHECKING:
    from slimlab.models.detector import Detector

Share = Annotated[float, Field(gt=0, le=1)]
ROUND_STEPS = 30  # unless `epochs` gives the length of all rounds together
REFIT_BATCHES = 2
_ENDLESS = 10**9  # epochs, so that the learning rate never cools down


class Shrink(TrainingStage):
    name = "shrink"
    version = 1
    takes = ("checkpoint",)

    # The shares to keep.
    latency: Share | None = None
    macs: Share | None = None
    bytes: Share | None = None
    prices: Prices | None = None  # of latency; None measures them in the first of the recipe's runtimes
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
        return self

    def depends_on(self, setting: Setting) -> Any:
        from slimlab.metrics.latency import describe_machine

        return [setting.runtimes[0], describe_machine()] if self.latency and not self.prices else None

    def run(self, job: Job) -> Outcome:
        from slimlab.checkpoint.file import load_checkpoint, save_checkpoint
        from slimlab.compression.coupling import prunable_groups
        from slimlab.deploy.timing_probe import measure_prices
        from slimlab.models.blocks import use_relu
        from slimlab.training.validate import validate

        model = job.load()
        before = {group.name: group.size for group in prunable_groups(model)}
        if self.relu:
            use_relu(model)
            model.update_card(spec=model.card.spec.model_dump() | {"relu": True})
        saved = job.folder / ".rounds.json"
        state: dict[str, Any] = read_json(saved) if saved.exists() else {"rounds": 0}
        if self.latency and "prices" not in state:
            state["prices"] = (self.prices or measure_prices(job.setting.runtimes[0], 1)).model_dump()
        kinds = {"latency": Prices(**state.get("prices", {})), "macs": MACS, "bytes": INT8_BYTES}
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
            save_checkpoint(model, job.folder / f".{state['rounds']}.safetensors")
            write_json(saved, state)
            (job.folder / f".{state['rounds'] - 1}.safetensors").unlink(missing_ok=True)

        accuracy = validate(model, job.images("val", model.card))
        model.update_card(confidence=accuracy.confidence)
        after = {group.name: group.size for group in prunable_groups(model)}
        achieved = {kind: now[kind] / start[kind] for kind in asked}
        facts = state | {
            "steps": (state["rounds"] + 1) * steps,
            "epochs": round((state["rounds"] + 1) * steps / epoch_steps, 2),
            "shares_asked": asked,
            "shares_achieved": achieved,
            "val_ap50": accuracy.ap50,
            "val_ap": accuracy.ap,
            "channels_before": before,
            "channels_after": {name: after.get(name, 0) for name in before},
        }
        shares = ", ".join(f"{k} {asked[k]:.3g} asked, {achieved[k]:.3g} achieved" for k in asked)
        return job.save(model, f"{shares}, val AP50 {format_points(accuracy.ap50)} before fine-tuning", facts)

    def _round(
        self, job: Job, model: "Detector", index: int, steps: int, limits: list[tuple[Prices, float]]
    ) -> bool:
        """Trains, then cuts down to `limits`. Returns whether anything was cut."""
        from slimlab.compression import coupling, economy
        from slimlab.compression.importance import TaylorImportance
        from slimlab.compression.refit import refit

        groups = coupling.prunable_groups(model)
        importance = TaylorImportance(groups)
        endless = self.model_copy(update={"epochs": _ENDLESS, "max_steps": None})
        trainer = endless.trainer(job, model, importance)
        stream = trainer.batches.stream(index * (steps + REFIT_BATCHES), trainer.device)
        if not math.isfinite(loss := float(sum(trainer.step(*next(stream)) for _ in range(steps)))):
            raise SlimlabError(f"the loss is {loss} in round {index + 1}; lower learning_rate")

        branches = coupling.branches(model) if self.branches else []
        shapes = economy.conv_shapes(model)
        cut = economy.choose_cut(groups, importance.scores(), branches, shapes, limits, self.align)
        removals = [(group, cut.channels[group.name]) for group in groups]
        if self.refit:
            refit(model, removals, [next(stream)[0] for _ in range(REFIT_BATCHES)])
        coupling.remove_channels(model, removals, cut.branches)
        return any(cut.channels.values())


def _prices(model: "Detector", kinds: dict[str, Prices]) -> dict[str, float]:
    from slimlab.compression.economy import conv_shapes, price

    shapes = conv_shapes(model)
    return {kind: price(shapes, prices) for kind, prices in kinds.items()}
