"""Times the shipped recipe from an empty work folder, then its rerun and the other commands.

    python benchmarks/recipe_speed.py WORKDIR [--data PATH] [--set KEY=VALUE]...

Arguments after WORKDIR go to `slimlab run`. WORKDIR must not exist yet, and keeps the results.
"""

import argparse
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

import slimlab


def seconds(*arguments: object, repeats: int = 1, show: bool = False) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        command = [sys.executable, "-m", "slimlab", *map(str, arguments)]
        subprocess.run(command, check=True, capture_output=not show)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workdir", type=Path)
    parser.add_argument("--data", default="builtin:sugarcane")
    arguments, rest = parser.parse_known_args()
    arguments.workdir.mkdir(parents=True)

    run = ["run", "sugarcane_slim0.6", "--workdir", arguments.workdir, "--data", arguments.data, *rest]
    first = seconds(*run, show=True)
    peak_gb = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e6
    print(f"\nrun      {first:7.1f} s, peak memory {peak_gb:.2f} GB")
    results = slimlab.compare(arguments.workdir)[0].results
    checkpoint = results.path.parent / results.variants["slim0.6"].checkpoint
    for name, command in {
        "rerun": run,
        "--help": ["--help"],
        "compare": ["compare", results.path],
        "gate": ["gate", results.path, "--max-size", "1GB"],
        "eval": ["eval", checkpoint.with_name("int8.onnx"), "--data", arguments.data],
        "inspect": ["inspect", checkpoint],
        "export": ["export", checkpoint, "-o", arguments.workdir / "exported.onnx"],
    }.items():
        print(f"{name:8} {seconds(*command, repeats=3):7.2f} s")

    fp32 = {(row.variant, row.runtime): row.latency_ms for row in results.rows if row.dtype == "fp32"}
    print("\nINT8 against FP32 of the same model")
    for row in results.rows:
        if row.dtype == "int8":
            print(f"{row.variant:14} {row.runtime:12} {fp32[row.variant, row.runtime] / row.latency_ms:.2f}x")


if __name__ == "__main__":
    main()
