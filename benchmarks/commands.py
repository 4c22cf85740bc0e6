"""Times every command and its Python function, with peak memory, on a small input and one ten times larger.

    python benchmarks/commands.py WORKDIR [--models NAME...] [--only COMMAND...] [--images 20]

The inputs are drawn scenes. For `inspect` and `export`, the larger input has about ten times the pixels, and
for `import` the weights. Each command runs once in a process of its own. "function" is the part of that time
inside the Python function, with the libraries that it loads.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import cv2
import numpy as np

from slimlab.data.sources import open_dataset

OWN = f"{Path(__file__).resolve().parents[1]}/examples/own_model/centre_net.py:build"
MODELS = "yolov4-tiny", "yolov5s", "yolo11n", "retinanet", "yolov3-tiny", "ssd", "faster-rcnn", "own"
TIMED = """
import sys, time, slimlab
from slimlab.cli.main import main

name, spent = sys.argv[1], []
def timed(*given, **more):
    start = time.perf_counter()
    try:
        return slimlab.__getattr__(name)(*given, **more)
    finally:
        spent.append(time.perf_counter() - start)
setattr(slimlab, name, timed)
code = main(sys.argv[2:], standalone_mode=False)
print(f"\\n{sum(spent)}")
sys.exit(code)
"""
CFG = "[net]\nwidth=64\nheight=64\n{}[conv]\nfilters=6\nactivation=linear\n[yolo]\nanchors=9,9\nclasses=1"
CONV = "[convolutional]\nbatch_normalize=1\nfilters=512\nsize=3\npad=1\nactivation=leaky\n"


def write_scenes(folder, count):
    dataset = open_dataset("builtin:flowers")
    scenes = [sample for samples in dataset.splits.values() for sample in samples]
    for index in range(count):
        sample, split = scenes[index % len(scenes)], ("train", "train", "train", "val", "test")[index % 5]
        for kind in ("images", "labels"):
            (folder / kind / split).mkdir(parents=True, exist_ok=True)
        cv2.imwrite(str(folder / f"images/{split}/{index}.jpg"), sample.picture.read()[..., ::-1])
        low, high = np.split(sample.boxes_xyxy / sample.picture.width, 2, axis=1)
        rows = np.column_stack([sample.class_ids, (low + high) / 2, high - low])
        np.savetxt(folder / f"labels/{split}/{index}.txt", rows, "%g")
    (folder / "classes.txt").write_text("\n".join(dataset.classes))


def shared_commands(folder, scale):
    (folder / "net.cfg").write_text(CFG.format(CONV * (1 + scale)))
    return {
        "data check": ("check_data", "data", "check", "data", "--json"),
        "data convert": ("convert_data", "data", "convert", "data", "--to", "coco", "-o", "coco"),
        "init": ("init", "init", "data"),
        "import": ("import_model", "import", "net.cfg", "-o", "net.safetensors"),
    }


def model_commands(folder, scale, model, image_size):
    recipe = {
        "model": {"factory": OWN} if model == "own" else model,
        "data": "data",
        "image_size": image_size,
    }
    recipe |= {"runtimes": "onnxruntime", "training": {"epochs": 1}, "latency": {"rounds": 2}}
    (folder / f"{model}.yaml").write_text(json.dumps(recipe))
    files, side = f"checkpoints/{model}/baseline", 32 * round(image_size * scale**0.5 / 32)
    checkpoint = f"{files}/model.safetensors", *(("--factory", OWN) if model == "own" else ())
    brief = (
        "--max-ap-drop=100",
        "--set=search.max_steps=1",
        "--set=training.epochs=1",
        "--set=latency.rounds=2",
    )
    commands = {
        "run": ("run", "run", f"{model}.yaml"),
        "run, cached": ("run", "run", f"{model}.yaml"),
        "compress": ("compress", "compress", *checkpoint, "--data", "data", *brief, f"--set=name={model}-c"),
        "eval": ("evaluate", "eval", f"{files}/int8.onnx", "--data", "data"),
        "predict": ("predict", "predict", f"{files}/int8.onnx", "data/images"),
        "inspect": ("inspect", "inspect", *checkpoint, f"--image-size={side}"),
        "export": ("export", "export", *checkpoint, f"--image-size={side}", "-o", f"{model}.onnx"),
        "bench": ("bench", "bench", f"reports/{model}"),
        "compare": ("compare", "compare", *[f"reports/{model}"] * scale),
        "gate": ("gate", "gate", f"reports/{model}", "--max-macs", "1000G"),
        "cache": ("cache", "cache"),
    }
    return {name: words for name, words in commands.items() if name != "compress" or model not in MODELS[5:7]}


def measure(folder, words):
    with (folder / "output.txt").open("w+") as output, (folder / "errors.txt").open("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, "-c", TIMED, *words], cwd=folder, stdout=output, stderr=errors
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - start, status
    if status:
        sys.exit(f"{' '.join(words[1:])} failed:\n{(folder / 'errors.txt').read_text()}")
    inside = float((folder / "output.txt").read_text().split()[-1])
    return f"{seconds:.1f} | {inside:.1f} | {usage.ru_maxrss / 1e3:,.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("workdir", type=Path)
    parser.add_argument("--models", nargs="*", default=MODELS)
    parser.add_argument("--only", nargs="+", help="the model commands need `run` among them")
    parser.add_argument("--images", type=int, default=20)
    parser.add_argument("--image-size", type=int, default=64)
    arguments = parser.parse_args()
    arguments.workdir.mkdir(parents=True)
    folders = {scale: arguments.workdir / f"x{scale}" for scale in (1, 10)}
    for scale, folder in folders.items():
        write_scenes(folder / "data", scale * arguments.images)

    print("| model | command | s | function | MB | ten times: s | function | MB |\n|---|---|" + "---:|" * 6)
    for model in (None, *arguments.models):
        small, large = (
            model_commands(folder, scale, model, arguments.image_size)
            if model
            else shared_commands(folder, scale)
            for scale, folder in folders.items()
        )
        for name in (name for name in small if name in (arguments.only or small)):
            cells = measure(folders[1], small[name]), measure(folders[10], large[name])
            print(f"| {model or '-'} | {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
