"""`fuse`: folds batch norms and RepConv branches into plain convolutions."""

from slimlab.stages.base import Job, Outcome, Stage
from slimlab.stages.facts import Facts


class FuseFacts(Facts):
    fusion_error: float  # how far fusing moved the model's outputs


class Fuse(Stage):
    name = "fuse"
    facts_type = FuseFacts
    takes = ("checkpoint", "fused checkpoint")
    gives = "fused checkpoint"

    def run(self, job: Job) -> Outcome:
        from slimlab.compression.fuse import fuse_checked

        model, error = fuse_checked(job.load())
        return job.save(model, f"outputs agree to {error:.0e}", FuseFacts(fusion_error=error))
