"""Training speed and peak memory of slimlab's loop, beside a plain FP32 loop on the same model and batches.

    python benchmarks/training_speed.py [--image-size 256] [--batch-size 8] [--model yolov4-tiny]

Each loop has its own process, because slimlab's allocator settings would help the plain loop too.
The two take turns.
"""

import argparse
import multiprocessing
import resource
import statistics
import time
from collections.abc import Callable
from multiprocessing.connection import Connection

import torch

from slimlab.data.resized import resize_all
from slimlab.data.sources import open_dataset
from slimlab.metrics.latency import describe_machine
from slimlab.models.detector import Detector
from slimlab.models.spec import ModelCard
from slimlab.training.batches import Batches
from slimlab.training.hardware import compute_dtype
from slimlab.training.loop import Trainer
from slimlab.training.options import LoopOptions

CPU = torch.device("cpu")
ROUNDS, STEPS = 7, 4


def make_step(loop: str, arguments: argparse.Namespace) -> Callable[[], object]:
    dataset = open_dataset(arguments.data)
    images = resize_all(dataset.split("train"), arguments.image_size)
    model = Detector(
        ModelCard(spec=arguments.model, classes=dataset.classes, image_size=arguments.image_size)
    )
    options = LoopOptions(batch_size=arguments.batch_size)
    batches = Batches(images, options, 0, lambda _: True).stream(0, CPU)
    if loop == "slimlab":
        trainer = Trainer(model, images, images, options, CPU)
        return lambda: trainer.step(*next(batches))

    optimizer = torch.optim.AdamW(model.parameters())

    def plain_step() -> None:
        batch, targets = next(batches)
        optimizer.zero_grad()
        model.loss(model(batch.contiguous()), targets).backward()
        optimizer.step()

    return plain_step


def serve(loop: str, arguments: argparse.Namespace, pipe: Connection) -> None:
    step = make_step(loop, arguments)
    while pipe.recv():
        start = time.perf_counter()
        for _ in range(STEPS):
            step()
        pipe.send(STEPS * arguments.batch_size / (time.perf_counter() - start))
    pipe.send(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6)


def ask(pipe: Connection, go_on: bool) -> float:
    pipe.send(go_on)
    return pipe.recv()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="yolov4-tiny")
    parser.add_argument("--data", default="builtin:sugarcane")
    parser.add_argument("--image-size", type=int, default=256)
    parser.add_argument("--batch-size", type=int, default=LoopOptions().batch_size)
    arguments = parser.parse_args()

    context, pipes = multiprocessing.get_context("spawn"), {}
    for loop in ("plain", "slimlab"):
        pipes[loop], theirs = context.Pipe()
        context.Process(target=serve, args=(loop, arguments, theirs), daemon=True).start()
        theirs.close()
        ask(pipes[loop], True)  # warm-up
    rounds = [{loop: ask(pipe, True) for loop, pipe in pipes.items()} for _ in range(ROUNDS)]

    print(describe_machine(), f"slimlab computes in {compute_dtype(CPU, 'auto')}", sep="\n")
    for loop, pipe in pipes.items():
        rate = statistics.median(rates[loop] for rates in rounds)
        print(f"{loop:8} {rate:5.1f} images/s, peak memory {ask(pipe, False):.2f} GB")
    ratios = [rates["slimlab"] / rates["plain"] for rates in rounds]
    print(f"ratio    {statistics.median(ratios):.2f} (from {min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    main()
