"""How long a training runs, and at what learning rate: warm-up, a constant rate, then a cool-down.

The constant part needs no length in advance, so it can last until validation AP50 stops rising.
"""

import math
from dataclasses import dataclass, field

from slimlab.training.options import LoopOptions

COOL_DOWN_SHARE = 0.3  # of all steps
STEP_SHARES, LOW_RATE = (0.8, 0.9), 0.1  # the step schedule's; the cosine ends at that rate too
WINDOW_SHARE = 1 / 3  # the last part of the run so far, in which AP must have risen
MIN_WINDOW_CHECKS = 4
# A model that finds next to nothing has not converged but not started, and gets this many checks.
NOT_STARTED_AP50, NOT_STARTED_CHECKS = 0.1, 20
MIN_CHECK_IMAGES = 512
MAX_FIXED_CHECKS = 20  # in a run of fixed length, validation only picks the weights to keep


@dataclass
class Schedule:
    warmup_steps: int
    check_every: int  # steps between validations
    save_every: int
    last_step: int  # comes down once AP has stopped rising
    min_gain: float | None  # None once the length is settled
    shape: str = "linear"
    cosine_from: float = 0  # the share of the run; a length that follows the data is known only late
    best_ap50s: list[float] = field(default_factory=list)  # the best so far, at each check

    @classmethod
    def plan(cls, options: LoopOptions, train_images: int, val_images: int) -> "Schedule":
        # Validating an image costs about a third of training on it.
        check_images = max(MIN_CHECK_IMAGES, 4 * val_images)
        last_step = math.ceil((options.epochs or options.max_epochs) * train_images / options.batch_size)
        last_step = min(last_step, options.max_steps or last_step)
        least = math.ceil(max(check_images, train_images) / options.batch_size)
        return cls(
            warmup_steps=min(options.warmup_steps, last_step // 4),
            check_every=max(least, last_step // MAX_FIXED_CHECKS) if options.epochs else least,
            save_every=least,
            last_step=last_step,
            min_gain=None if options.epochs else options.min_gain / 100,
            shape=options.schedule,
            cosine_from=0 if options.epochs else 1 - COOL_DOWN_SHARE,
        )

    def rate_factor(self, step: int) -> float:
        """For the step that follows `step` finished ones."""
        warming = (step + 1) / (self.warmup_steps + 1)
        done = step / self.last_step
        if self.shape == "step":
            cooling = LOW_RATE ** sum(done >= share for share in STEP_SHARES)
        elif self.shape == "cosine":
            angle = math.pi * max(0, done - self.cosine_from) / (1 - self.cosine_from)
            cooling = LOW_RATE + (1 - LOW_RATE) * (1 + math.cos(angle)) / 2
        else:
            cooling = (1 - done) / COOL_DOWN_SHARE
        return min(1.0, warming, cooling)

    def checks_after(self, step: int) -> bool:
        return step % self.check_every == 0 or step == self.last_step

    def record(self, step: int, ap50: float) -> None:
        """Takes a validation AP50, and starts the cool-down if it has stopped rising."""
        best = max([ap50, *self.best_ap50s[-1:]])
        self.best_ap50s.append(best)
        checks = len(self.best_ap50s)
        window = max(MIN_WINDOW_CHECKS, round(WINDOW_SHARE * checks))
        if self.min_gain is None or checks < MIN_WINDOW_CHECKS:
            return
        started = best >= NOT_STARTED_AP50 or checks >= NOT_STARTED_CHECKS
        stalled = checks > window and best - self.best_ap50s[-1 - window] < self.min_gain
        no_room_to_rise = best > 1 - 2 * self.min_gain
        if (started and stalled) or no_room_to_rise:
            self.last_step, self.min_gain = self._end_if_cooled_from(step), None

    def expected_steps(self, step: int) -> int:
        """The length if it is settled, or else the earliest possible end."""
        if self.min_gain is None:
            return self.last_step
        checks = max(step // self.check_every + 1, MIN_WINDOW_CHECKS)
        return self._end_if_cooled_from(checks * self.check_every)

    def _end_if_cooled_from(self, step: int) -> int:
        return min(self.last_step, math.ceil(step / (1 - COOL_DOWN_SHARE)))
