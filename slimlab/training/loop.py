"""The one training loop. Training, sparse training and fine-tuning differ in what they pass to it."""

import copy
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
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
from slimlab.training.record import Record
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


class Trainer:
    """Trains `model` in place on the `train` images. Call `fit` for a whole run, or `step` for one update."""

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
        if teacher:
            teacher.model.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.options = options
        self.device = device
        self.regulariser = regulariser
        self.teacher = teacher
        self.seed = seed
        self.train_images = len(train)

        self.dtype = hardware.compute_dtype(device, options.precision)
        self.batches = Batches(train, options, seed, self._has_mosaic)
        self.schedule = Schedule.plan(options, len(train), len(val))
        self.optimizers = build_optimizers(model, options, self.dtype)
        self.scaler = torch.amp.GradScaler(device.type, enabled=self.dtype == torch.float16)
        self.objective = Objective(model, teacher, self.dtype, options)
        # Scores the averaged weights. A stage may put in a function of its own.
        self.validate: Callable[[Detector], Accuracy] = partial(validate, images=val, dtype=self.dtype)

        self.record = Record()
        self.skipped = SkippedSteps()
        self.average = model if regulariser else copy.deepcopy(model)
        self._averaging = WeightAverage(self.average, model)
        self._kept_weights: dict[str, Tensor] = {}
        self._losses: list[Tensor] = []  # of the steps since the last validation
        self._frozen: Sequence[nn.Module] = ()
        self._unfreeze_step = 0

    def freeze(self, modules: Sequence[nn.Module], epochs: float) -> None:
        """Keeps their weights and statistics as they are for the first `epochs`."""
        self._set_frozen(modules)
        self._unfreeze_step = round(epochs * self.train_images / self.options.batch_size)

    def fit(self, progress: Progress, resume_file: Path | None = None, keep_start: bool = False) -> Record:
        """Trains, and leaves the model with the averaged weights that did best on validation data.

        The run saves itself to `resume_file` now and then, and goes on from there if that file exists.
        With `keep_start`, the weights that came in compete too.
        """
        state = load_state(resume_file, self.device) if resume_file else None
        if state:
            self._restore(state)
            progress.note(f"resuming from step {self.record.steps}")
        elif keep_start:
            self._validate_and_keep_best()

        self._run_schedule(progress, resume_file)
        skipped = self.skipped
        if skipped.total:
            progress.note(f"skipped {skipped.total} of {self.record.steps} steps, in which {skipped.cause}")

        if self._frozen:
            self._set_frozen(())
        self.model.load_state_dict(self._kept_weights)
        self.model.update_card(confidence=self.record.kept["confidence"])
        self.model.cpu().eval()
        return self.record

    def _run_schedule(self, progress: Progress, resume_file: Path | None) -> None:
        record = self.record
        schedule = self.schedule
        started = time.perf_counter() - record.seconds
        stream = self.batches.stream(record.steps, self.device)
        while record.steps < schedule.last_step:
            images, targets = next(stream)
            skipped_before = self.skipped.total
            loss = self.step(images, targets)
            if self.skipped.total == skipped_before:
                self._losses.append(loss)

            if schedule.checks_after(record.steps):
                self.skipped.check_share(record.steps)
                ap50 = self._validate_and_keep_best()
                schedule.record(record.steps, ap50)
            record.seconds = time.perf_counter() - started
            if resume_file and rank() == 0 and record.steps % schedule.save_every == 0:
                save_state(self._state(), resume_file)
            progress.update(record.steps, schedule.expected_steps(record.steps), self._status())

    def step(self, images: Tensor, targets: Targets) -> Tensor:
        """One update of the weights and of their average, from `images` (N, 3, H, W) in 0..1.

        Returns the loss, or 0 for a skipped step.
        """
        if self._frozen and self.record.steps >= self._unfreeze_step:
            self._set_frozen(())
        torch.manual_seed(hash((self.seed, self.record.steps, rank())))  # for dropout and sampled proposals
        restore_buffers = back_up_buffers(self.model)
        loss, gradient_norm = self._compute_gradients(images, targets)
        rate_factor = self.schedule.rate_factor(self.record.steps)
        self.record.steps += 1

        # The loss and the gradient are means over all ranks, so all decide alike.
        if (loss + gradient_norm).isfinite():
            self.skipped.in_a_row = 0
            self._update_weights(rate_factor)
            return loss
        restore_buffers()
        # In float16, overflows are how the scaler finds its scale. They are no sign of divergence.
        if loss.isfinite() and self.scaler.get_scale() > 1:
            return loss
        self.skipped.add(loss.item(), gradient_norm.item())
        return torch.zeros_like(loss)

    def _compute_gradients(self, images: Tensor, targets: Targets) -> tuple[Tensor, Tensor]:
        """Returns the loss, and the gradient's norm before it was clipped."""
        self.model.zero_grad()
        loss = self.objective.backward(images, targets, self.scaler)
        for optimizer in self.optimizers:
            self.scaler.unscale_(optimizer)
        norm = torch.nn.utils.clip_grad_norm_(self.model.parameters(), MAX_GRADIENT_NORM, foreach=True)
        self.scaler.update()
        return loss, norm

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

    def _validate_and_keep_best(self) -> float:
        """Validates the averaged weights, keeps them if they are the best yet, and returns their AP50."""
        mean_loss = torch.stack(self._losses).mean().item() if self._losses else None
        self._losses = []
        # The first rank validates, and tells the others.
        accuracy = agreed(self.validate(self.average) if rank() == 0 else None)
        assert accuracy is not None

        entry = {"step": self.record.steps, "epoch": round(self._epoch(), 2), "loss": mean_loss}
        entry.update(accuracy.headline())
        self.record.history.append(entry)
        if self.regulariser or self.record.is_best(entry):
            self.record.kept = entry
            self._kept_weights = copy.deepcopy(self.average.state_dict())
        return accuracy.ap50 or 0.0

    def _set_frozen(self, modules: Sequence[nn.Module]) -> None:
        for module in self._frozen:
            module.train().requires_grad_()
        for module in modules:
            module.eval().requires_grad_(False)
        self._frozen = modules
        self.objective = Objective(self.model, self.teacher, self.dtype, self.options)

    def _has_mosaic(self, step: int) -> bool:
        if not self.options.close_mosaic:
            return True
        return step < (1 - self.options.close_mosaic) * self.schedule.last_step

    def _epoch(self) -> float:
        return self.record.steps * self.options.batch_size / self.train_images

    def _status(self) -> str:
        status = f"epoch {self._epoch():.0f}"
        if self.record.history:
            status += f", val AP50 {100 * self.record.history[-1]['ap50']:.1f}"
        if self.schedule.min_gain is not None:
            status += ", still rising"
        return status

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
            "losses": self._losses,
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
        self._losses = state["losses"]
