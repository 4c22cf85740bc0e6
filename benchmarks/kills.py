"""Kills a run at random moments in each of its stages, and compares its files with an undisturbed run's.

    python benchmarks/kills.py WORKDIR [--kills 30] [--seed 0]

Two signals in three are kill -9, and the third is Ctrl-C. It exits with 1 if any file differs.
"""

import argparse
import json
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

RECIPE = """
model: {name: yolov4-tiny, width: 0.25}
data: builtin:flowers
image_size: 64
runtimes: onnxruntime
latency: {rounds: 60}
training: {epochs: 3}
stages: [train, sparsify, {prune: {align: 8}}, {shrink: {macs: 0.7, align: 8}}, finetune, tune, qat]
finish: [fuse, export, quantize]
"""
MOMENTS = (
    *("train", "sparsify", "prune", "shrink", "finetune", "tune", "qat", "fuse", "export", "quantize"),
    *("accuracy", "latency", "report"),
)
SIGNALS = signal.SIGKILL, signal.SIGKILL, signal.SIGINT


def start(recipe, workdir):
    command = [sys.executable, "-m", "slimlab", "run", recipe, "--workdir", workdir]
    with workdir.with_suffix(".log").open("a") as log:
        return subprocess.Popen(command, stdout=log, stderr=log)


def moment_of(workdir):
    if unfinished := next(workdir.glob("checkpoints/.store/*.partial"), None):
        return unfinished.name.partition("-")[0]
    return "report" if any(workdir.glob("checkpoints/.store/latency-*")) else "between stages"


def finish(recipe, workdir):
    """The digests of all checkpoints and exported files, and the seconds spent in each moment."""
    seconds, process = Counter(), start(recipe, workdir)
    while process.poll() is None:
        before = time.perf_counter()
        time.sleep(0.01)
        seconds[moment_of(workdir)] += time.perf_counter() - before
    if process.returncode or not (workdir / "reports/kills/report.html").exists():
        sys.exit(f"the run in {workdir} failed")
    entries = workdir.glob("checkpoints/.store/*/entry.json")
    return {path.parent.name: json.loads(path.read_text())["digests"] for path in entries}, seconds


def interrupt(recipe, workdir, moments, delay, how):
    """Signals a new process `delay` seconds into the first of `moments`. Returns whether that ended it."""
    locks = "checkpoints/.store/locks/run-*"  # a process takes one when its stages get under way
    stale, process = set(workdir.glob(locks)), start(recipe, workdir)
    while process.poll() is None and not (set(workdir.glob(locks)) - stale and moment_of(workdir) in moments):
        time.sleep(0.005)
    time.sleep(delay)
    process.send_signal(how)
    if process.wait() not in (0, 130, -how):
        sys.exit(f"the run in {workdir} ended with {process.returncode} on {how.name}; see its log")
    return process.returncode != 0


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("workdir", type=Path)
    parser.add_argument("--kills", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    arguments.workdir.mkdir(parents=True)
    (recipe := arguments.workdir / "kills.yaml").write_text(RECIPE)
    expected, seconds = finish(recipe, arguments.workdir / "calm")

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would pass on "ignore"
    rng, hits, runs = random.Random(arguments.seed), Counter(), []
    while (left := arguments.kills - hits.total()) > 0:
        workdir = arguments.workdir / f"killed{len(runs)}"
        for aim in sorted([*rng.sample(range(len(MOMENTS)), len(MOMENTS)) * left][:left]):
            delay = rng.uniform(0, 0.9) * seconds[MOMENTS[aim]]
            if not interrupt(recipe, workdir, MOMENTS[aim:], delay, SIGNALS[hits.total() % len(SIGNALS)]):
                break
            hits[moment_of(workdir)] += 1
        runs.append(finish(recipe, workdir)[0])

    equal = all(found == expected for found in runs)
    print(f"{hits.total()} kills: {', '.join(f'{count} in {moment}' for moment, count in hits.items())}")
    files = sum(map(len, expected.values()))
    print(f"{files} files in each of {len(runs)} runs: {'all equal' if equal else 'THEY DIFFER'}")
    sys.exit(not equal)


if __name__ == "__main__":
    main()
