"""How far the walk's next step goes: far at first, and less far after each failure."""

import math
from dataclasses import dataclass

# The shares that a cut keeps, of the latency that pruning can remove.
FIRST_SHARE = 0.2
BOLD_SHARE = 0.55
USUAL_SHARE = 0.72
GENTLEST_SHARE = 0.9
BOLD_MARGIN = 0.015  # AP50 to spare that allows a bold cut

SIDE_SHARE = 0.8  # of the input's side, that a resizing keeps
SIDE_MULTIPLE = 32


@dataclass
class CutSize:
    """The share that the next cut keeps, and the failures that led to it."""

    share: float = FIRST_SHARE
    failures: int = 0
    failed_macs: int | None = None  # of the last cut that failed

    @property
    def is_too_gentle(self) -> bool:
        """Whether a cut would gain too little to be worth its training."""
        return self.share > GENTLEST_SHARE

    def after_success(self, ap_margin: float) -> None:
        """Goes on by the AP50 left to spare. Once a cut has failed, none is bolder than the last."""
        share = BOLD_SHARE if ap_margin >= BOLD_MARGIN else USUAL_SHARE
        self.share = max(share, self.share) if self.failures else share

    def after_failure(self, macs: int) -> None:
        """Remembers the cut that lost too much AP, and makes the next one gentler."""
        self.failures += 1
        self.failed_macs = macs
        self.soften()

    def soften(self) -> None:
        """Halves the cut on a logarithmic scale."""
        self.share = math.sqrt(self.share)


def smaller_image_size(image_size: int, min_image_size: int | None) -> int | None:
    """The next input size to try, or None if the user allows no smaller one."""
    if min_image_size is None:
        return None
    smallest = SIDE_MULTIPLE * math.ceil(min_image_size / SIDE_MULTIPLE)
    if smallest >= image_size:
        return None
    scaled = SIDE_MULTIPLE * round(image_size * SIDE_SHARE / SIDE_MULTIPLE)
    smaller = min(scaled, image_size - SIDE_MULTIPLE)
    return max(smaller, smallest)
