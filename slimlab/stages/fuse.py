"""`fuse`: folds batch norms and RepConv branches into plain convolutions."""

from slimlab.stages.base import Job, Outcome, Stage


class Fuse(Stage):
    name = "fuse"
    takes = ("checkpoint", "fused checkpoint")
    gives = "fused checkpoint"

    def run(self, job: Job) -> Outcome:
        from slimlab.compression.fuse import fuse_checked

        model, error = fuse_checked(job.load())
        return job.save(model, f"outputs agree to {error:.0e}", {"fusion_error": error})
