"""`prune`: removes the channels with the lowest gammas."""

from pydantic import Field

from slimlab.core.units import format_points
from slimlab.stages.base import Job, Outcome, Stage
from slimlab.stages.facts import CutFacts


class PruneFacts(CutFacts):
    ratio_asked: float
    ratio_achieved: float
    channels_removed: int
    largest_gamma_removed: float


class Prune(Stage):
    name = "prune"
    facts_type = PruneFacts
    takes = ("checkpoint",)
    compresses = True
    gives = "checkpoint"

    ratio: float = Field(0.6, ge=0, lt=1)  # of the prunable channels
    align: int = Field(16, ge=1, le=256)  # pruned widths are multiples of this, as INT8 kernels work

    def run(self, job: Job) -> Outcome:
        from slimlab.compression.coupling import prunable_groups
        from slimlab.compression.selection import select_by_ratio
        from slimlab.compression.surgery import remove_channels
        from slimlab.training.hardware import choose_device
        from slimlab.training.validate import validate

        model = job.load()
        groups = prunable_groups(model, needed=True)
        gammas = {group.name: group.gammas().numpy() for group in groups}
        removed = select_by_ratio(gammas, self.ratio, self.align)
        remove_channels(model, [(group, removed[group.name]) for group in groups])
        accuracy = validate(model.to(choose_device(job.device)), job.images("val", model.card))
        model.update_card(confidence=accuracy.confidence)

        count = sum(len(channels) for channels in removed.values())
        total = sum(group.size for group in groups)
        largest_of_each_group = [gammas[name][channels].max(initial=0) for name, channels in removed.items()]
        facts = PruneFacts(
            ratio_asked=self.ratio,
            ratio_achieved=count / total,
            channels_removed=count,
            largest_gamma_removed=float(max(largest_of_each_group)),
            val_ap50=accuracy.ap50,
            val_ap=accuracy.ap,
            channels_before={group.name: group.size for group in groups},
            channels_after={group.name: group.size - len(removed[group.name]) for group in groups},
        )
        summary = (
            f"ratio {self.ratio:g} asked, {count / total:.3f} achieved ({count:,} of {total:,} channels), "
            f"val AP50 {format_points(accuracy.ap50)} before fine-tuning"
        )
        return job.save(model, summary, facts)
