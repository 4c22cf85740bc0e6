"""Where an ONNX file spends its time in ONNX Runtime, by operator, and what a photo costs on top.

python benchmarks/operator_profile.py MODEL.onnx PHOTO
"""

import json
import statistics
import sys
import tempfile
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

import slimlab
from slimlab.data.photos import Photo
from slimlab.devices.latency import LatencyOptions, time_interleaved

RUNS = 100


def main(model: str, photo_path: str) -> None:
    import cv2
    import onnxruntime

    cv2.setNumThreads(1)
    predictor, photo = slimlab.Predictor(model, threads=1), Photo.open(Path(photo_path)).read()
    images = next(predictor.inputs(photo))
    with tempfile.TemporaryDirectory() as folder:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.enable_profiling = 1, True
        options.profile_file_prefix = f"{folder}/profile"
        session = onnxruntime.InferenceSession(model, options)
        for _ in range(RUNS):
            session.run(None, {"images": images})
        events = json.loads(Path(session.end_profiling()).read_text())
    durations, totals = defaultdict(list), Counter()
    for event in (event for event in events if event["cat"] == "Node"):
        durations[event["args"]["op_name"], event["name"]].append(event["dur"])
    for (operator, _), microseconds in durations.items():
        totals[operator] += statistics.median(microseconds)
    for operator, microseconds in totals.most_common(8):
        print(f"{operator:20} {microseconds / totals.total():6.1%}")

    calls = [partial(predictor.session, images), partial(predictor, photo)]
    network, whole = (time.latency_ms for time in time_interleaved(calls, LatencyOptions(rounds=RUNS)))
    found = f"{len(predictor(photo))} boxes in {photo.shape[1]} x {photo.shape[0]} px"
    print(
        f"\nnetwork {network:.2f} ms, photo to boxes {whole:.2f} ms, added {whole - network:.2f} ms ({found})"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
