"""How long a training runs, and at what learning rate: warm-up, a constant rate, then a cool-down.

The constant part needs no length in advance, so it can last until validation AP50 stops rising.
"""

import math
from dataclasses import dataclass, field

from slimlab.training.options import LoopOptions

COOL_DOWN_SHARE = 0.3  # of all steps
STEP_SHARES = (0.8, 0.9)  # of the run, after which the step schedule lowers the rate
LOW_RATE = 0.1  # the factor of each of those steps, and the one at which the cosine ends
WINDOW_SHARE = 1 / 3  # the last part of the run so far, in which AP must have risen
MIN_WINDOW_CHECKS = 4
# A model that finds next to nothing has not converged but not started, and gets this many checks.
NOT_STARTED_AP50 = 0.1
NOT_STARTED_CHECKS = 20
MIN_CHECK_IMAGES = 512
MAX_FIXED_CHECKS = 20  # in a run of fixed length, validation only picks the weights to keep


@dataclass
class Schedule:
    """The length and the learning rate of one run. A check is a validation."""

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
        """The schedule at the start of a run on that many images."""
        epochs = options.epochs or options.max_epochs
        last_step = math.ceil(epochs * train_images / options.batch_size)
        if options.max_steps:
            last_step = min(last_step, options.max_steps)
        # Validating an image costs about a third of training on it.
        images_between_checks = max(train_images, MIN_CHECK_IMAGES, 4 * val_images)
        shortest_interval = math.ceil(images_between_checks / options.batch_size)

        if options.epochs:
            check_every = max(shortest_interval, last_step // MAX_FIXED_CHECKS)
            min_gain = None
            cosine_from = 0.0
        else:
            check_every = shortest_interval
            min_gain = options.min_gain / 100
            cosine_from = 1 - COOL_DOWN_SHARE
        return cls(
            warmup_steps=min(options.warmup_steps, last_step // 4),
            check_every=check_every,
            save_every=shortest_interval,
            last_step=last_step,
            min_gain=min_gain,
            shape=options.schedule,
            cosine_from=cosine_from,
        )

    def rate_factor(self, step: int) -> float:
        """The share of the full learning rate for the step that follows `step` finished ones."""
        warming = (step + 1) / (self.warmup_steps + 1)
        share_done = step / self.last_step
        if self.shape == "step":
            passed = [share for share in STEP_SHARES if share_done >= share]
            cooling = LOW_RATE ** len(passed)
        elif self.shape == "cosine":
            angle = math.pi * max(0, share_done - self.cosine_from) / (1 - self.cosine_from)
            cooling = LOW_RATE + (1 - LOW_RATE) * (1 + math.cos(angle)) / 2
        else:
            cooling = (1 - share_done) / COOL_DOWN_SHARE
        return min(1.0, warming, cooling)

    def checks_after(self, step: int) -> bool:
        """Whether a validation is due once that many steps are done."""
        return step % self.check_every == 0 or step == self.last_step

    def record(self, step: int, ap50: float) -> None:
        """Takes a validation AP50, and starts the cool-down if it has stopped rising."""
        best = max(ap50, self.best_ap50s[-1]) if self.best_ap50s else ap50
        self.best_ap50s.append(best)
        if self.min_gain is not None and self._has_converged(self.min_gain):
            self.last_step = self._end_if_cooled_from(step)
            self.min_gain = None

    def _has_converged(self, min_gain: float) -> bool:
        checks = len(self.best_ap50s)
        if checks < MIN_WINDOW_CHECKS:
            return False
        best = self.best_ap50s[-1]
        window = max(MIN_WINDOW_CHECKS, round(WINDOW_SHARE * checks))
        started = best >= NOT_STARTED_AP50 or checks >= NOT_STARTED_CHECKS
        stalled = checks > window and best - self.best_ap50s[-1 - window] < min_gain
        no_room_to_rise = best > 1 - 2 * min_gain
        return (started and stalled) or no_room_to_rise

    def expected_steps(self, step: int) -> int:
        """The length if it is settled, or else the earliest possible end."""
        if self.min_gain is None:
            return self.last_step
        checks = max(step // self.check_every + 1, MIN_WINDOW_CHECKS)
        return self._end_if_cooled_from(checks * self.check_every)

    def _end_if_cooled_from(self, step: int) -> int:
        return min(self.last_step, math.ceil(step / (1 - COOL_DOWN_SHARE)))
