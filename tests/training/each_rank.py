"""What each process of test_ranks.py does: python each_rank.py DATA RECIPE FOLDER."""

import sys
from pathlib import Path

import torch

import slimlab
from slimlab.data.resized import ResizedDataset
from slimlab.data.sources import open_dataset
from slimlab.pipeline import workers
from slimlab.stages.base import Job
from slimlab.training import ranks
from slimlab.training.loop import Trainer
from slimlab.training.options import LoopOptions
from tests.helpers import new_model

CASES = [
    ({"width": 0.25}, {}),
    ({"width": 0.25}, {"mini_batches": 2, "cmbn": True}),
    ({"name": "yolo11n", "width": 0.25}, {}),
    ({"name": "retinanet-r50-ghm", "backbone": "resnet18", "width": 0.1}, {}),
]


def gradients(data):
    """Of the first batch, in each case."""
    images, found = ResizedDataset(open_dataset(data)).get("train", 64), []
    for spec, options in CASES:
        trainer = Trainer(
            model := new_model(**spec),
            images,
            images,
            LoopOptions(precision="fp32", **options),
            cpu := torch.device("cpu"),
        )
        trainer.objective.backward(*next(trainer.batches.stream(0, cpu)), trainer.scaler)
        found.append(torch.cat([part.grad.flatten() for part in model.parameters() if part.requires_grad]))
    return found


def main(data, recipe, folder):
    seen, save, follow = {}, Job.save, workers._follow

    def keep():
        seen["gradients"] = gradients(data)

    def saving(job, model, *rest):
        seen.setdefault("weights", []).append(model.state_dict())
        torch.save(seen, Path(folder, f"rank{ranks.rank()}.pt"))
        return save(job, model, *rest)

    class Starting(slimlab.core.progress.Progress):
        def begin(self, title):
            if not seen:
                keep()

    Job.save, workers._follow = saving, lambda *given: (keep(), follow(*given))
    slimlab.run(recipe, data=data, workdir=folder, progress=Starting())


if __name__ == "__main__":
    main(*sys.argv[1:])
