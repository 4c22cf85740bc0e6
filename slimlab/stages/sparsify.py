"""`sparsify`: trains on under an L1 penalty that drives the gammas of unneeded channels to zero."""

from typing import TYPE_CHECKING

import numpy as np
from pydantic import BaseModel, Field

from slimlab.metrics.prices import MACS
from slimlab.stages.base import Job, Outcome
from slimlab.stages.facts import TrainingFacts
from slimlab.stages.fitting import TrainingStage

if TYPE_CHECKING:
    from slimlab.compression.groups import ChannelGroup
    from slimlab.models.detector import Detector
    from slimlab.training.loop import Regulariser

NEAR_ZERO = 0.01
LENGTH_SHARE = 0.3  # the default length, as a share of the first training's
MIN_STEPS = 150
_BIN_EDGES = np.linspace(0, 2, 41)


class GammaHistogram(BaseModel):
    """Of the absolute batch-norm scales of all prunable channels."""

    share_near_zero: float
    histogram: list[int]  # from 0; the last bin also has all that are larger
    bin_width: float


class SparsifyFacts(TrainingFacts):
    gammas_before: GammaHistogram
    gammas_after: GammaHistogram


class Sparsify(TrainingStage):
    name = "sparsify"
    facts_type = SparsifyFacts
    takes = ("checkpoint",)
    compresses = True

    share: float = Field(0.6, gt=0, lt=1)  # of the prunable channels, to end at zero
    cost_weight: float = Field(1.0, ge=0, le=2)  # a channel's penalty grows as its MACs to this power
    strength: float | None = Field(None, gt=0)  # a fixed lambda, in place of `share` and `cost_weight`

    def run(self, job: Job) -> Outcome:
        from slimlab.compression.coupling import prunable_groups
        from slimlab.training.hardware import choose_device

        model = job.load().to(choose_device(job.device))
        groups = prunable_groups(model, needed=True)
        before = _gamma_histogram(groups)
        penalty = self._penalty(model, groups)
        # The penalty lowers AP at first, so the end of this stage cannot wait for AP to stop rising.
        images = max(LENGTH_SHARE * model.card.trained_images, MIN_STEPS * self.batch_size)
        summary, training = self.lasting(images, job, model).fit(job, model, penalty)

        after = _gamma_histogram(groups)
        summary += f", {after.share_near_zero:.0%} of gammas near zero"
        facts = SparsifyFacts(**training.as_json(), gammas_before=before, gammas_after=after)
        return job.save(model, summary, facts)

    def _penalty(self, model: "Detector", groups: "list[ChannelGroup]") -> "Regulariser":
        from slimlab.compression.cost_model import channel_price, conv_shapes
        from slimlab.compression.sparsity import FixedL1, SteeredL1

        if self.strength:
            return FixedL1(groups, self.strength)
        shapes = conv_shapes(model)
        weights = [channel_price(shapes, group, MACS) ** self.cost_weight for group in groups]
        return SteeredL1(groups, self.share, weights)


def _gamma_histogram(groups: "list[ChannelGroup]") -> GammaHistogram:
    gammas = np.concatenate([group.gammas().numpy() for group in groups])
    counts, _ = np.histogram(gammas.clip(max=_BIN_EDGES[-1]), _BIN_EDGES)
    return GammaHistogram(
        share_near_zero=float((gammas < NEAR_ZERO).mean()),
        histogram=counts.tolist(),
        bin_width=float(_BIN_EDGES[1]),
    )
