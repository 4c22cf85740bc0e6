"""What each process of test_ranks.py does: python each_rank.py DATA RECIPE FOLDER."""

import sys
from pathlib import Path

import torch
from torch import nn

import slimlab
from slimlab.data.resized import ResizedDataset
from slimlab.data.sources import open_dataset
from slimlab.engine import workers
from slimlab.stages.base import Job
from slimlab.training import ranks
from slimlab.training.hardware import compute_dtype
from slimlab.training.loop import Trainer
from slimlab.training.options import LoopOptions
from tests.helpers import new_model

CASES = [
    ({"width": 0.25}, {}),
    ({"width": 0.25}, {"mini_batches": 2, "cmbn": True}),
    ({"name": "yolo11n", "width": 0.25}, {}),
    ({"name": "retinanet-r50-ghm", "backbone": "resnet18", "width": 0.1}, {}),
]
CPU = torch.device("cpu")
HAS_BF16 = compute_dtype(CPU, "auto") == torch.bfloat16


def first_gradient(model, images, **options):
    trainer = Trainer(model, images, images, LoopOptions(**options), CPU)
    trainer.objective.backward(*next(trainer.batches.stream(0, CPU)), trainer.scaler)
    return torch.cat([part.grad.flatten() for part in model.parameters() if part.requires_grad])


def gradients(images):
    """In float32, in each case."""
    return [first_gradient(new_model(**spec), images, precision="fp32", **options) for spec, options in CASES]


def smooth_gradients(images, precision):
    """Of a model without switches, on which rounding would act.

    Leaky ReLUs and max pooling turn the rounding of bfloat16 into about 30 % of an untrained model's
    gradient. Even one process differs that much from itself on a reordered batch, which would hide any fault.
    """
    found = []
    for spec, options in CASES[:2]:
        model = new_model(**spec)
        for name, layer in list(model.named_modules()):
            if isinstance(layer, nn.LeakyReLU):
                model.set_submodule(name, nn.Softplus())
            elif isinstance(layer, nn.MaxPool2d):
                model.set_submodule(name, nn.AvgPool2d(layer.kernel_size, layer.stride, layer.padding))
        found.append(first_gradient(model, images, precision=precision, **options))
    return found


def skipped_steps(images):
    """After a step in which only the second rank's gradient is not finite."""
    model = new_model(width=0.1)
    if ranks.rank() == 1:
        model.heads[0].weight.register_hook(lambda gradient: gradient * torch.nan)
    trainer = Trainer(model, images, images, LoopOptions(), CPU)
    trainer.step(*next(trainer.batches.stream(0, CPU)))
    return trainer.skipped.total


def main(data, recipe, folder):
    seen, save, follow = {}, Job.save, workers._follow

    def keep():
        images = ResizedDataset(open_dataset(data)).get("train", 64)
        seen["gradients"] = gradients(images)
        seen["skipped_steps"] = skipped_steps(images)
        if HAS_BF16:
            seen["bf16_gradients"] = smooth_gradients(images, "bf16")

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
