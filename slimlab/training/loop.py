"""The one training loop. Training, sparse training and fine-tuning differ in what they pass to it."""

import copy
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Protocol

import torch
from torch import Tensor, nn

from slimlab.core.progress import Progress
from slimlab.data.resized import Resized
from slimlab.metrics.accuracy import Accuracy
from slimlab.models.detector import Detector
from slimlab.models.losses.common import Targets
from slimlab.training import hardware
from slimlab.training.averaging import WeightAverage
from slimlab.training.batches import Batches
from slimlab.training.distill import Teacher
from slimlab.training.objective import Objective
from slimlab.training.optimizers import build_optimizers
from slimlab.training.options import LoopOptions
from slimlab.training.ranks import agreed, rank
from slimlab.training.resume import load_state, save_state
from slimlab.training.schedule import Schedule
from slimlab.training.skipping import SkippedSteps, back_up_buffers
from slimlab.training.validate import validate

MAX_GRADIENT_NORM = 10.0


class Regulariser(Protocol):
    """Pulls the weights somewhere other than the least loss. Only the run's last weights are then wanted."""

    state: dict[str, Tensor]  # saved and restored with the run

    def before_step(self) -> None:
        """May read and change the gradients."""

    def after_step(self, share_done: float) -> None:
        """May change the weights."""


@dataclass
class Record:
    """How a training went."""

    steps: int = 0
    seconds: float = 0.0
    history: list[dict[str, Any]] = field(default_factory=list)  # an entry a validation
    kept: dict[str, Any] = field(default_factory=dict)  # the entry of the weights that were returned


class Trainer:
    def __init__(
        self,
        model: Detector,
        train: Sequence[Resized],
        val: Sequence[Resized],
        options: LoopOptions,
        device: torch.device,
        seed: int = 0,
        regulariser: Regulariser | None = None,
        teacher: Teacher | None = None,
    ) -> None:
        hardware.prepare(device)
        self.model = model.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
        self.options = options
        self.device = device
        self.regulariser = regulariser
        self.teacher = teacher
        self.seed = seed
        self.train_images = len(train)
        if teacher:
            teacher.model.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.dtype = hardware.compute_dtype(device, options.precision)
        self.batches = Batches(train, options, seed, self._has_mosaic)
        self.schedule = Schedule.plan(options, len(train), len(val))
        self.optimizers = build_optimizers(model, options, self.dtype)
        self.scaler = torch.amp.GradScaler(device.type, enabled=self.dtype == torch.float16)
        self.objective = Objective(model, teacher, self.dtype, options)
        self._frozen: Sequence[nn.Module] = ()
        self._release_step = 0
        self.average = model if regulariser else copy.deepcopy(model)
        self.record = Record()
        self.skipped = SkippedSteps()
        # Scores the averaged weights. A stage may put in a function of its own.
        self.validate: Callable[[Detector], Accuracy] = partial(validate, images=val, dtype=self.dtype)
        self._kept_weights: dict[str, Tensor] = {}
        self._averaging = WeightAverage(self.average, model)

    def freeze(self, modules: Sequence[nn.Module], epochs: float) -> None:
        """Keeps their weights and statistics as they are for the first `epochs`."""
        self._set_frozen(modules)
        self._release_step = round(epochs * self.train_images / self.options.batch_size)

    def _set_frozen(self, modules: Sequence[nn.Module]) -> None:
        for module in self._frozen:
            module.train().requires_grad_()
        for module in modules:
            module.eval().requires_grad_(False)
        self._frozen = modules
        self.objective = Objective(self.model, self.teacher, self.dtype, self.options)

    def _has_mosaic(self, step: int) -> bool:
        return (
            not self.options.close_mosaic or step < (1 - self.options.close_mosaic) * self.schedule.last_step
        )

    def fit(self, progress: Progress, resume_file: Path | None = None, keep_start: bool = False) -> Record:
        """Trains, and leaves the model with the averaged weights that did best on validation data.

        With `keep_start`, the weights that came in compete too.
        """
        state = load_state(resume_file, self.device) if resume_file else None
        if state:
            self._restore(state)
            progress.note(f"resuming from step {self.record.steps}")
        elif keep_start:
            self._check([])
        record = self.record
        schedule = self.schedule
        started = time.perf_counter() - record.seconds
        stream = self.batches.stream(record.steps, self.device)
        losses = state["losses"] if state else []
        while record.steps < schedule.last_step:
            skipped_before = self.skipped.total
            loss = self.step(*next(stream))
            if self.skipped.total == skipped_before:
                losses.append(loss)
            if schedule.checks_after(record.steps):
                self.skipped.check_share(record.steps)
                schedule.record(record.steps, self._check(losses))
                losses.clear()
            record.seconds = time.perf_counter() - started
            if resume_file and not rank() and record.steps % schedule.save_every == 0:
                save_state(self._state() | {"losses": losses}, resume_file)
            progress.update(record.steps, schedule.expected_steps(record.steps), self._status())
        if self.skipped.total:
            progress.note(
                f"skipped {self.skipped.total} of {record.steps} steps, in which {self.skipped.cause}"
            )
        if self._frozen:
            self._set_frozen(())
        self.model.load_state_dict(self._kept_weights)
        self.model.update_card(confidence=record.kept["confidence"])
        self.model.cpu().eval()
        return record

    def step(self, images: Tensor, targets: Targets) -> Tensor:
        """One update of the weights and of their average. Returns the loss, or 0 for a skipped step."""
        if self._frozen and self.record.steps >= self._release_step:
            self._set_frozen(())
        torch.manual_seed(hash((self.seed, self.record.steps, rank())))  # for dropout and sampled proposals
        restore_buffers = back_up_buffers(self.model)
        self.model.zero_grad()
        loss = self.objective.backward(images, targets, self.scaler)
        for optimizer in self.optimizers:
            self.scaler.unscale_(optimizer)
        norm = torch.nn.utils.clip_grad_norm_(self.model.parameters(), MAX_GRADIENT_NORM, foreach=True)
        self.scaler.update()
        rate_factor = self.schedule.rate_factor(self.record.steps)
        self.record.steps += 1

        # The loss and the gradient are means over all ranks, so all decide alike.
        if (loss + norm).isfinite():
            self.skipped.in_a_row = 0
            self._update_weights(rate_factor)
            return loss
        restore_buffers()
        # In float16, overflows are how the scaler finds its scale. They are no sign of divergence.
        if loss.isfinite() and self.scaler.get_scale() > 1:
            return loss
        self.skipped.add(loss.item(), norm.item())
        return torch.zeros_like(loss)

    def _update_weights(self, rate_factor: float) -> None:
        if self.regulariser:
            self.regulariser.before_step()
        for optimizer in self.optimizers:
            for group in optimizer.param_groups:
                group["lr"] = group["full_lr"] * rate_factor
            optimizer.step()
        if self.regulariser:
            self.regulariser.after_step(self.record.steps / self.schedule.last_step)
        else:
            self._averaging.update(self.record.steps)

    def _check(self, losses: list[Tensor]) -> float:
        """Validates the averaged weights, keeps them if they are the best yet, and returns their AP50."""
        record = self.record
        loss = torch.stack(losses).mean().item() if losses else None
        accuracy = agreed(None if rank() else self.validate(self.average))
        assert accuracy is not None
        entry = {"step": record.steps, "epoch": round(self._epoch(), 2), "loss": loss} | accuracy.headline()
        record.history.append(entry)
        if self.regulariser or not record.kept or self._improves(entry):
            record.kept = entry
            self._kept_weights = copy.deepcopy(self.average.state_dict())
        return accuracy.ap50 or 0.0

    def _improves(self, entry: dict[str, Any]) -> bool:
        """A better score, and neither AP below that of weights that came in."""
        start = self.record.history[0]
        no_worse = start["step"] > 0 or all(entry[key] >= start[key] for key in ("ap50", "ap"))
        return no_worse and _score(entry) >= _score(self.record.kept)

    def _epoch(self) -> float:
        return self.record.steps * self.options.batch_size / self.train_images

    def _status(self) -> str:
        status = f"epoch {self._epoch():.0f}"
        if self.record.history:
            status += f", val AP50 {100 * self.record.history[-1]['ap50']:.1f}"
        return status if self.schedule.min_gain is None else f"{status}, still rising"

    def _state(self) -> dict[str, Any]:
        return {
            "scaler": self.scaler.state_dict(),
            "model": self.model.state_dict(),
            "average": self.average.state_dict(),
            "kept": self._kept_weights,
            "optimizers": [optimizer.state_dict() for optimizer in self.optimizers],
            "regulariser": self.regulariser.state if self.regulariser else {},
            "schedule": asdict(self.schedule),
            "record": asdict(self.record),
            "skipped": asdict(self.skipped),
        }

    def _restore(self, state: dict[str, Any]) -> None:
        self.scaler.load_state_dict(state["scaler"])
        self.model.load_state_dict(state["model"])
        self.average.load_state_dict(state["average"])
        self._kept_weights = state["kept"]
        for optimizer, saved in zip(self.optimizers, state["optimizers"], strict=True):
            optimizer.load_state_dict(saved)
        if self.regulariser:
            self.regulariser.state = state["regulariser"]
        self.schedule = Schedule(**state["schedule"])
        self.record = Record(**state["record"])
        self.skipped = SkippedSteps(**state["skipped"])


def _score(entry: dict[str, Any]) -> float:
    return (entry["ap50"] + entry["ap"]) / 2
