"""Training speed and peak memory of slimlab's loop, beside other loops for the same model.

    python benchmarks/training_speed.py [--model yolov4-tiny] [--data PATH] [--against plain ultralytics]
    python benchmarks/training_speed.py --winograd [--model yolov4-tiny]

`plain` is FP32 with AdamW, on slimlab's model and batches. `ultralytics` needs the `peers` extra, a YOLO
folder and one of its models. It gets all cores; `ultralytics-spare` leaves one free, as it does by itself.
Each loop has its own process, because slimlab's allocator settings would help the others too.
They take turns.

`--winograd` instead times float32 steps with and without the Winograd route, in turns and on one thread.
To hold a newer CPU to AVX2, set
ONEDNN_MAX_CPU_ISA=AVX2 ATEN_CPU_CAPABILITY=avx2 MKL_ENABLE_INSTRUCTIONS=AVX2.
"""

import argparse
import math
import multiprocessing
import os
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import torch
from data_speed import peak_mb

import slimlab
from slimlab.data.resized import resize_all
from slimlab.data.sources import open_dataset
from slimlab.devices.this_machine import THIS_MACHINE
from slimlab.models.detector import Detector
from slimlab.models.spec import ModelCard
from slimlab.training import winograd
from slimlab.training.batches import Batches
from slimlab.training.hardware import compute_dtype
from slimlab.training.loop import Trainer
from slimlab.training.options import LoopOptions

CPU = torch.device("cpu")
ROUNDS = 7
ROUND_IMAGES = 64
WINOGRAD_PAIRS = 10


class Round(NamedTuple):
    images_per_second: float
    peak_gb: float


def set_up(arguments, precision="auto"):
    """A new model, its training images, the loop's options and an endless stream of batches."""
    dataset = open_dataset(arguments.data)
    images = resize_all(dataset.split("train"), arguments.image_size)
    card = ModelCard(spec=arguments.model, classes=dataset.classes, image_size=arguments.image_size)
    options = LoopOptions(batch_size=arguments.batch_size, precision=precision)
    batches = Batches(images, options, seed=0, has_mosaic=lambda _: True).stream(0, CPU)
    return Detector(card), images, options, batches


def ours(arguments, after_step):
    model, images, options, batches = set_up(arguments)
    trainer = Trainer(model, images, images, options, CPU)
    for batch, targets in batches:
        trainer.step(batch, targets)
        after_step(len(batch))


def plain(arguments, after_step):
    model, _, _, batches = set_up(arguments)
    optimizer = torch.optim.AdamW(model.parameters())
    for batch, targets in batches:
        optimizer.zero_grad()
        model.loss(model(batch.contiguous()), targets).backward()
        optimizer.step()
        after_step(len(batch))


def ultralytics(arguments, after_step, spare_cores=0):
    """Its own trainer and defaults, but with cached images, and without validation or warm-up."""
    folder = Path(tempfile.mkdtemp(dir=arguments.scratch))
    threads = max(1, torch.get_num_threads() - spare_cores)
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_CONFIG_DIR=str(folder))
    sys.stdout = sys.stderr = (folder / "log.txt").open("w")
    from ultralytics import YOLO

    slimlab.convert_data(arguments.data, folder / "data", to="yolo")  # it writes into its data folder
    model = YOLO(f"{arguments.model}.yaml")
    model.add_callback("on_train_start", lambda _: torch.set_num_threads(threads))
    model.add_callback("on_train_batch_end", lambda trainer: after_step(trainer.batch_size))
    quick = {"cache": True, "plots": False, "val": False, "save": False, "warmup_epochs": 0}
    model.train(data=folder / "data/data.yaml", imgsz=arguments.image_size, project=folder, **quick)


PEERS = {
    "plain": plain,
    "ultralytics": ultralytics,
    "ultralytics-spare": partial(ultralytics, spare_cores=1),
}
LOOPS = {"slimlab": ours, **PEERS}


def serve(loop, arguments, pipe):
    """Runs a loop. After each round it sends its figures, and waits to be told to go on."""
    start = time.perf_counter()
    images = 0

    def after_step(batch_size):
        nonlocal start, images
        images += batch_size
        if images < ROUND_IMAGES:
            return
        seconds = time.perf_counter() - start
        pipe.send(Round(images / seconds, peak_mb() / 1e3))
        goes_on = pipe.recv()
        if not goes_on:
            sys.exit()
        start = time.perf_counter()
        images = 0

    LOOPS[loop](arguments, after_step)


def take_turns(arguments):
    """Each loop's rounds."""
    context = multiprocessing.get_context("spawn")
    pipes = {}
    for loop in ("slimlab", *arguments.against):
        pipes[loop], their_end = context.Pipe()
        context.Process(target=serve, args=(loop, arguments, their_end), daemon=True).start()
        their_end.close()
        pipes[loop].recv()  # the warm-up round
    rounds = {loop: [] for loop in pipes}
    for _ in range(ROUNDS):
        for loop, pipe in pipes.items():
            pipe.send(True)
            rounds[loop].append(pipe.recv())
    for pipe in pipes.values():
        pipe.send(False)
    return rounds


def compare_loops(arguments):
    with tempfile.TemporaryDirectory() as scratch:
        arguments.scratch = scratch
        rounds = take_turns(arguments)
    print(f"slimlab computes in {compute_dtype(CPU, 'auto')}")
    our_rates = [one.images_per_second for one in rounds["slimlab"]]
    for loop, own_rounds in rounds.items():
        rates = [one.images_per_second for one in own_rounds]
        print(
            f"{loop:18} {statistics.median(rates):5.1f} images/s, {own_rounds[-1].peak_gb:.2f} GB;",
            f"slimlab is {speed_ratio(our_rates, rates)}",
        )


def compare_winograd(arguments):
    """It counts the thread's CPU time, which other work on the machine barely changes."""
    torch.set_num_threads(1)
    model, images, options, batches = set_up(arguments, precision="fp32")
    trainer = Trainer(model, images, images, options, CPU)
    min_channels = {"winograd": winograd.MIN_CHANNELS, "direct": math.inf}
    rates = {route: [] for route in min_channels}
    routes = list(min_channels)
    for pair in range(1 + WINOGRAD_PAIRS):
        batch, targets = next(batches)
        for route in routes:
            with mock.patch.object(winograd, "MIN_CHANNELS", min_channels[route]):
                start = time.thread_time()
                trainer.step(batch, targets)
                seconds = time.thread_time() - start
            if pair > 0:  # the first pair warms up
                rates[route].append(len(batch) / seconds)
        routes.reverse()

    print(f"torch's kernels use {torch.backends.cpu.get_cpu_capability()}")
    for route, own_rates in rates.items():
        print(f"{route:18} {statistics.median(own_rates):5.1f} images/s")
    print(f"with the Winograd route, a step is {speed_ratio(rates['winograd'], rates['direct'])}")


def speed_ratio(rates, other_rates):
    """The median and the range of the ratios, turn by turn."""
    ratios = [rate / other for rate, other in zip(rates, other_rates, strict=True)]
    return f"{statistics.median(ratios):.2f}x as fast ({min(ratios):.2f} to {max(ratios):.2f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--model", default="yolov4-tiny")
    parser.add_argument("--data", default="builtin:sugarcane")
    parser.add_argument("--image-size", type=int, default=256)
    parser.add_argument("--batch-size", type=int, default=LoopOptions().batch_size)
    parser.add_argument("--against", nargs="+", default=["plain"], choices=list(PEERS))
    parser.add_argument("--winograd", action="store_true", help="time the Winograd route instead")
    arguments = parser.parse_args()
    print(THIS_MACHINE.describe())
    if arguments.winograd:
        compare_winograd(arguments)
    else:
        compare_loops(arguments)


if __name__ == "__main__":
    main()
