"""Training speed and peak memory of slimlab's loop, beside other loops for the same model.

    python benchmarks/training_speed.py [--model yolov4-tiny] [--data PATH] [--against plain ultralytics]

`plain` is FP32 with AdamW, on slimlab's model and batches. `ultralytics` needs the `peers` extra, a YOLO
folder and one of its models. It gets all cores; `ultralytics-spare` leaves one free, as it does by itself.
Each loop has its own process, because slimlab's allocator settings would help the others too.
They take turns.
"""

import argparse
import multiprocessing
import os
import resource
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import torch

import slimlab
from slimlab.data.resized import resize_all
from slimlab.data.sources import open_dataset
from slimlab.devices.this_machine import THIS_MACHINE
from slimlab.models.detector import Detector
from slimlab.models.spec import ModelCard
from slimlab.training.batches import Batches
from slimlab.training.hardware import compute_dtype
from slimlab.training.loop import Trainer
from slimlab.training.options import LoopOptions

CPU = torch.device("cpu")
ROUNDS, ROUND_IMAGES = 7, 64


def parts(arguments):
    dataset = open_dataset(arguments.data)
    images = resize_all(dataset.split("train"), arguments.image_size)
    card = ModelCard(spec=arguments.model, classes=dataset.classes, image_size=arguments.image_size)
    options = LoopOptions(batch_size=arguments.batch_size)
    return Detector(card), images, options, Batches(images, options, 0, lambda _: True).stream(0, CPU)


def ours(arguments, stepped):
    model, images, options, batches = parts(arguments)
    trainer = Trainer(model, images, images, options, CPU)
    for batch, targets in batches:
        trainer.step(batch, targets)
        stepped(len(batch))


def plain(arguments, stepped):
    model, _, _, batches = parts(arguments)
    optimizer = torch.optim.AdamW(model.parameters())
    for batch, targets in batches:
        optimizer.zero_grad()
        model.loss(model(batch.contiguous()), targets).backward()
        optimizer.step()
        stepped(len(batch))


def ultralytics(arguments, stepped, spare_cores=0):
    """Its own trainer and defaults, but with cached images, and without validation or warm-up."""
    folder, threads = (
        Path(tempfile.mkdtemp(dir=arguments.scratch)),
        max(1, torch.get_num_threads() - spare_cores),
    )
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_CONFIG_DIR=str(folder))
    sys.stdout = sys.stderr = (folder / "log.txt").open("w")
    from ultralytics import YOLO

    slimlab.convert_data(arguments.data, folder / "data", to="yolo")  # it writes into its data folder
    model = YOLO(f"{arguments.model}.yaml")
    model.add_callback("on_train_start", lambda _: torch.set_num_threads(threads))
    model.add_callback("on_train_batch_end", lambda trainer: stepped(trainer.batch_size))
    quick = {"cache": True, "plots": False, "val": False, "save": False, "warmup_epochs": 0}
    model.train(data=folder / "data/data.yaml", imgsz=arguments.image_size, project=folder, **quick)


LOOPS = {"slimlab": ours, "plain": plain, "ultralytics": ultralytics}
LOOPS["ultralytics-spare"] = partial(ultralytics, spare_cores=1)


def serve(loop, arguments, pipe):
    """After each round it sends its rate, and waits to be told to go on."""
    start, images = time.perf_counter(), 0

    def stepped(count):
        nonlocal start, images
        if (images := images + count) >= ROUND_IMAGES:
            peak_gb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
            pipe.send((images / (time.perf_counter() - start), peak_gb))
            if not pipe.recv():
                sys.exit()
            start, images = time.perf_counter(), 0

    LOOPS[loop](arguments, stepped)


def take_turns(arguments):
    context, pipes = multiprocessing.get_context("spawn"), {}
    for loop in ("slimlab", *arguments.against):
        pipes[loop], theirs = context.Pipe()
        context.Process(target=serve, args=(loop, arguments, theirs), daemon=True).start()
        theirs.close()
        pipes[loop].recv()  # the warm-up round
    rounds = {loop: [] for loop in pipes}
    for _ in range(ROUNDS):
        for loop, pipe in pipes.items():
            pipe.send(True)
            rounds[loop].append(pipe.recv())
    for pipe in pipes.values():
        pipe.send(False)
    return rounds


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--model", default="yolov4-tiny")
    parser.add_argument("--data", default="builtin:sugarcane")
    parser.add_argument("--image-size", type=int, default=256)
    parser.add_argument("--batch-size", type=int, default=LoopOptions().batch_size)
    parser.add_argument("--against", nargs="+", default=["plain"], choices=[*LOOPS][1:])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as arguments.scratch:
        rounds = take_turns(arguments)

    print(THIS_MACHINE.describe(), f"slimlab computes in {compute_dtype(CPU, 'auto')}", sep="\n")
    for loop, own in rounds.items():
        ratios = [first[0] / second[0] for first, second in zip(rounds["slimlab"], own, strict=True)]
        print(
            f"{loop:18} {statistics.median(rate for rate, _ in own):5.1f} images/s, {own[-1][1]:.2f} GB;",
            f"slimlab is {statistics.median(ratios):.2f}x as fast ({min(ratios):.2f} to {max(ratios):.2f})",
        )


if __name__ == "__main__":
    main()
