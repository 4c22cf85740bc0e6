"""What large sets cost: in `data check`, training, calibration and `eval`. The images are made-up textures.

    python benchmarks/data_speed.py check WORKDIR [--images 10000 100000] [--unsplit]
    python benchmarks/data_speed.py train WORKDIR [--photos 5000] [--tile 0]
    python benchmarks/data_speed.py memory WORKDIR --model FP32.onnx [--images 300 3000]

WORKDIR must not exist yet. 100,000 images take 5 GB there.
"""

import argparse
import json
import multiprocessing
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

import slimlab
from slimlab.core.parallel import parallel_map
from slimlab.data.dataset import SPLITS
from slimlab.data.resized import ResizedDataset, resize_all
from slimlab.data.sources import open_dataset
from slimlab.inference.letterbox import Tiling
from slimlab.targets.host.target import Host
from slimlab.targets.int8 import Calibration

TRAINING_STEPS = 40
TWIN_EVERY = 23
DISTINCT_PHOTOS = 20  # the others are links to these, and cost the same to read


def texture(width: int, height: int, seed: int = 0) -> np.ndarray:
    """With detail at every scale, so that it compresses like a photo."""
    rng = np.random.default_rng(seed)
    layers = (rng.integers(0, 64, (height // cell, width // cell, 3), np.uint8) for cell in (3, 12, 40, 100))
    return sum(cv2.resize(layer, (width, height)) for layer in layers)


def place(root: Path, index: int, split: str) -> Path:
    """Writes the labels, and returns where the image goes."""
    rows = np.random.default_rng(index).uniform((0.1, 0.1, 0.01, 0.01), (0.9, 0.9, 0.1, 0.1), (8, 4))
    label, image = root / f"labels/{split}/{index}.txt", root / f"images/{split}/{index}.jpg"
    for path in (label, image):
        path.parent.mkdir(parents=True, exist_ok=True)
    label.write_text("".join(f"0 {x:.5f} {y:.5f} {w:.5f} {h:.5f}\n" for x, y, w, h in rows))
    return image


def growing_set(folder: Path, counts: list[int], splits: tuple[str, ...]) -> Iterator[int]:
    """Yields each count once the set has that many images. One in `TWIN_EVERY` mirrors an earlier one."""
    made = 0

    def write(index: int) -> None:
        is_twin = index % TWIN_EVERY == TWIN_EVERY - 1
        image = texture(416, 416, index - 1)[:, ::-1] if is_twin else texture(416, 416, index)
        path = place(folder, index, splits[index % len(splits)])
        cv2.imwrite(str(path), image, [cv2.IMWRITE_JPEG_QUALITY, 85])

    for count in sorted(counts):
        list(parallel_map(write, range(made, count)))
        made = count
        yield count


def check(workdir: Path, counts: list[int], unsplit: bool) -> None:
    splits = ("all",) if unsplit else ("test", "val", *["train"] * 8)
    for _ in growing_set(workdir / "set", counts, splits):
        time_check(workdir / "set")


def memory(workdir: Path, counts: list[int], model: Path) -> None:
    """The model has one class. Each count is that of the images to calibrate on, and to score."""
    for count in growing_set(workdir / "set", [3 * count for count in counts], SPLITS):
        (workdir / "set/classes.txt").write_text(slimlab.Predictor(model).classes[0])
        for job in (calibrate, score):
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                print(f"{job.__name__}, {count // 3:,} images: {pool.apply(job, (workdir, model)):.0f} MB")


def calibrate(workdir: Path, model: Path) -> float:
    views = resize_all(
        open_dataset(workdir / "set").split("train"), slimlab.Predictor(model).session.metadata.image_size
    )
    host = Host()
    calibration = Calibration([view.padded for view in views], host.int8_scheme(reduce_range=True))
    host.converter("onnxruntime").quantize(model, workdir, calibration)
    return peak_mb()


def score(workdir: Path, model: Path) -> float:
    slimlab.evaluate(model, workdir / "set")
    return peak_mb()


def peak_mb() -> float:
    """Of this process alone: `getrusage` would count its parent's."""
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1e3


def time_check(folder: Path) -> None:
    """From the disk: a small set would otherwise be read from memory, and a large one only in part."""
    os.sync()
    for path in folder.glob("*/*/*"):
        with path.open("rb") as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    command = [sys.executable, "-m", "slimlab", "data", "check", folder.name, "--json", "-o", "figures"]
    start = time.perf_counter()
    report = json.loads(subprocess.run(command, cwd=folder.parent, check=True, capture_output=True).stdout)
    seconds = time.perf_counter() - start
    print(f"{report['images']:,} images of 416 px: {seconds:.1f} s; left out: {report['left_out']}")


def train(workdir: Path, photos: int, tile: int) -> None:
    import torch

    from slimlab.models.detector import Detector
    from slimlab.models.spec import ModelCard
    from slimlab.training.loop import Trainer
    from slimlab.training.options import LoopOptions

    source = texture(4000 + DISTINCT_PHOTOS, 3000)
    for index in range(DISTINCT_PHOTOS):
        cv2.imwrite(
            str(workdir / f"{index}.jpg"), source[:, index : index + 4000], [cv2.IMWRITE_JPEG_QUALITY, 90]
        )
    for index in range(photos):
        os.link(workdir / f"{index % DISTINCT_PHOTOS}.jpg", place(workdir / "set", index, "train"))
    for index, split in enumerate(["val", "test"] * 20, photos):
        cv2.imwrite(str(place(workdir / "set", index, split)), texture(4000, 3000, index))

    start, tiling = time.perf_counter(), Tiling(tile) if tile else None
    data = ResizedDataset(open_dataset(workdir / "set"))
    views = [data.get(split, 416, tiling) for split in ("train", "val")]
    megabytes, seconds = (workdir / "0.jpg").stat().st_size / 1e6, time.perf_counter() - start
    print(f"{photos:,} photos of {megabytes:.1f} MB, {len(views[0]):,} views: {seconds:.0f} s")

    model = Detector(ModelCard(spec="yolov4-tiny", classes=["a"], image_size=416))
    trainer = Trainer(model, *views, LoopOptions(), torch.device("cpu"))
    stream, waiting, start = trainer.batches.stream(0, trainer.device), 0.0, time.perf_counter()
    for _ in range(TRAINING_STEPS):
        asked = time.perf_counter()
        batch = next(stream)
        waiting += time.perf_counter() - asked
        trainer.step(*batch)
    peak_gb = peak_mb() / 1e3
    print(f"waits on data for {waiting / (time.perf_counter() - start):.1%} of its time, {peak_gb:.2f} GB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["check", "train", "memory"])
    parser.add_argument("workdir", type=Path)
    parser.add_argument("--images", type=int, nargs="+")
    parser.add_argument("--unsplit", action="store_true")
    parser.add_argument("--model", type=Path)
    parser.add_argument("--photos", type=int, default=5000)
    parser.add_argument("--tile", type=int, default=0)
    arguments = parser.parse_args()
    arguments.workdir.mkdir(parents=True)
    if arguments.what == "check":
        check(arguments.workdir, arguments.images or [10_000, 100_000], arguments.unsplit)
    elif arguments.what == "memory":
        memory(arguments.workdir, arguments.images or [300, 3000], arguments.model)
    else:
        train(arguments.workdir, arguments.photos, arguments.tile)


if __name__ == "__main__":
    main()
