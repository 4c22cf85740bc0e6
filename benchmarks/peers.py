"""Sets the answer of `slimlab compress` against its peers, each given the same training time.

    pip install ".[peers]"
    python benchmarks/peers.py RESULTS --data PATH --workdir DIR [--dense-minutes M] [--only NAME...]

RESULTS is the folder that `compress` wrote. Each peer gets the time of the whole search, and YOLO11n also
`--dense-minutes`, which the dense model took. Trained peers are kept in DIR.
All files are scored by slimlab's evaluator, and timed in turns in ONNX Runtime.
"""

import argparse
import copy
import os
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import slimlab  # before the libraries whose telemetry it switches off

# isort: split
import numpy as np
import onnxruntime
import torch
import torch_pruning

from slimlab.checkpoint.file import load_checkpoint, save_checkpoint
from slimlab.checkpoint.pretrained import new_detector
from slimlab.core.progress import Progress
from slimlab.data.resized import ResizedDataset
from slimlab.data.sources import open_dataset
from slimlab.devices.latency import LatencyOptions, time_interleaved
from slimlab.metrics.accuracy import measure_accuracy
from slimlab.metrics.bootstrap import difference_interval, resampled_aps
from slimlab.metrics.evaluate import find_objects
from slimlab.models.spec import ModelSpec
from slimlab.report.columns import interval
from slimlab.results.file import BASELINE, COMPRESSED, Results
from slimlab.training.hardware import choose_device
from slimlab.training.loop import Trainer
from slimlab.training.options import LoopOptions

SPARSE_SHARE = 0.3
TRIAL_STEPS = 12
VALIDATION_SHARE = 0.1


def train_for(seconds, model, data, regulariser=None):
    """In slimlab's loop, with as many steps as a trial says will fit."""
    views = [data.get(split, model.card.image_size, model.card.tiling) for split in ("train", "val")]
    trial = Trainer(copy.deepcopy(model), *views, LoopOptions(), device := choose_device("auto"))
    stream, ends = trial.batches.stream(0, device), []
    for _ in range(TRIAL_STEPS):
        trial.step(*next(stream)).item()
        ends.append(time.perf_counter())
    steps = max(1, round((1 - VALIDATION_SHARE) * seconds / np.median(np.diff(ends))))
    Trainer(model, *views, LoopOptions(epochs=10**6, max_steps=steps), device, 1, regulariser).fit(Progress())
    return model


def bn_scale_pruned(ratio, strength, seconds, dense, data):
    model = copy.deepcopy(dense)
    pruner = torch_pruning.pruner.BNScalePruner(
        model,
        model.example_input(),
        torch_pruning.importance.BNScaleImportance(),
        reg=strength,
        global_pruning=True,
        pruning_ratio=ratio,
        ignored_layers=list(model.heads),
        round_to=8,
    )
    penalty = SimpleNamespace(
        state={}, before_step=partial(pruner.regularize, model), after_step=lambda _: None
    )
    train_for(SPARSE_SHARE * seconds, model, data, penalty)
    pruner.step()
    return train_for((1 - SPARSE_SHARE) * seconds, model, data)


def from_scratch(spec, seconds, dense, data):
    torch.manual_seed(0)
    model = new_detector(dense.card.model_copy(update={"spec": ModelSpec(**spec)}))[0]
    model.coder.load_state_dict(dense.coder.state_dict())
    return train_for(seconds, model, data)


def through_slimlab(name, build, arguments):
    """These peers get slimlab's export, which is their fastest too."""
    if not (checkpoint := arguments.workdir / f"{name}.safetensors").exists():
        save_checkpoint(build(), checkpoint)
    recipe = arguments.workdir / f"{name}.yaml"
    recipe.write_text(f"runtimes: onnxruntime\nstages: [{{load: {{checkpoint: {checkpoint.name}}}}}]\n")
    results = slimlab.run(recipe, data=arguments.data, workdir=arguments.workdir)
    return ours(results.path.parent / results.rows[-1].file)


def ours(path):
    session = slimlab.Predictor(path, threads=1).session
    size = session.metadata.image_size
    return path, session, session.metadata, partial(session, np.zeros((1, size, size, 3), np.uint8))


def ultralytics_files(seconds, about, arguments):
    """On its defaults, from scratch. It writes into its data folder, so it gets a copy."""
    folder = arguments.workdir.resolve() / "ultralytics"
    folder.mkdir(exist_ok=True)
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_CONFIG_DIR=str(folder))
    from ultralytics import YOLO

    config, best = folder / "data/data.yaml", folder / "run/weights/best.pt"
    if not config.exists():
        slimlab.convert_data(arguments.data, config.parent, to="yolo")
    if not best.exists():
        place = {"project": folder, "name": "run", "exist_ok": True, "plots": False, "cache": True}
        YOLO(arguments.yolo).train(data=config, imgsz=about.image_size, time=seconds / 3600, **place)
    for dtype, options in {"fp32": {}, "int8": {"quantize": 8, "data": str(config)}}.items():
        if not (path := folder / f"{dtype}.onnx").exists():
            Path(YOLO(best).export(format="onnx", imgsz=about.image_size, **options)).rename(path)
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = 1
        session = onnxruntime.InferenceSession(path, settings)
        images = np.zeros((1, 3, about.image_size, about.image_size), np.float32)
        call = partial(session.run, None, {"images": images})
        yield f"yolo11n {dtype}", (path, partial(decoded, session), replace(about, nms_iou=0.5), call)


def decoded(session, images):
    (output,) = session.run(None, {"images": images.transpose(0, 3, 1, 2).astype(np.float32) / 255})
    centres, sizes, scores = np.split(output.transpose(0, 2, 1), [2, 4], axis=2)
    return np.concatenate([centres - sizes / 2, centres + sizes / 2], axis=2), scores


def report(files, data):
    times = time_interleaved([call for *_, call in files.values()], LatencyOptions(rounds=30))
    print("\n| file | KB | val AP50 | AP50 | against ours, 95% | AP50-95 | ms | ours is faster by |")
    print("|---|---:|---:|---:|---:|---:|---:|---:|")
    reference = None
    for (name, (path, network, about, _)), latency in zip(files.items(), times, strict=True):
        val, test = (
            find_objects(network, data.get(s, about.image_size, about.tiling), about) for s in ("val", "test")
        )
        on_val, on_test = (
            measure_accuracy(one.samples, one.found, about.classes, None) for one in (val, test)
        )
        reference = reference or resampled_aps(test)["ap50"]
        spread = interval(difference_interval(resampled_aps(test)["ap50"], reference))
        cells = (
            name,
            f"{path.stat().st_size / 1e3:,.0f}",
            f"{100 * on_val.ap50:.1f}",
            f"{100 * on_test.ap50:.1f}",
        )
        speed = f"{latency.latency_ms:.2f}", f"{latency.latency_ms / times[0].latency_ms:.1f}x"
        print(f"| {' | '.join([*cells, spread, f'{100 * on_test.ap:.1f}', *speed])} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("results", type=Path)
    parser.add_argument("--data", required=True)
    parser.add_argument("--workdir", type=Path, required=True)
    parser.add_argument("--dense-minutes", type=float, default=0)
    parser.add_argument("--stretch", type=float, default=1, help="peers' times, if they get fewer cores")
    parser.add_argument("--only", nargs="+", default=["torch-pruning", "mobilenet", "narrow", "ultralytics"])
    parser.add_argument("--ratios", type=float, nargs="+", default=[0.7], help="Torch-Pruning's; a run each")
    parser.add_argument("--strength", type=float, default=5e-4, help="of Torch-Pruning's penalty")
    parser.add_argument("--backbone", default="mobilenet_v3")
    parser.add_argument("--pretrained", action="store_true", help="for the MobileNet")
    parser.add_argument("--width", type=float, default=0.25, help="of the narrow control")
    parser.add_argument("--yolo", default="yolo11n.yaml", help="or the path of pretrained weights")
    arguments = parser.parse_args()
    arguments.workdir.mkdir(parents=True, exist_ok=True)

    results = Results.read(arguments.results)
    walked = (one for name, one in results.variants.items() if not name.endswith("control"))
    seconds = sum({stage.entry: stage.seconds for one in walked for stage in one.stages[1:]}.values())
    print(f"The search took {seconds / 60:.1f} minutes.")
    longer = arguments.stretch * (seconds + 60 * arguments.dense_minutes)
    seconds *= arguments.stretch
    dense = load_checkpoint(results.path.parent / results.variants[BASELINE].checkpoint)
    data = ResizedDataset(open_dataset(arguments.data, dense.card.split, models=[dense.card]))
    rows = {row.variant: row for row in reversed(results.rows)}
    files = {name: ours(results.path.parent / rows[name].file) for name in (COMPRESSED, BASELINE)}

    swap = {"backbone": arguments.backbone, "pretrained": arguments.pretrained}
    builders = {
        f"torch-pruning-{ratio}": partial(bn_scale_pruned, ratio, arguments.strength, seconds)
        for ratio in arguments.ratios
    } | {
        arguments.backbone: partial(from_scratch, swap, seconds),
        f"narrow-{arguments.width}": partial(from_scratch, {"width": arguments.width, "relu": True}, seconds),
    }
    for name, build in builders.items():
        if name.startswith(tuple(arguments.only)):
            files[f"{name} int8"] = through_slimlab(name, partial(build, dense, data), arguments)
    if "ultralytics" in arguments.only:
        files.update(ultralytics_files(longer, files[BASELINE][2], arguments))
    report(files, data)


if __name__ == "__main__":
    main()
