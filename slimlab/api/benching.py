"""Timing a run's files on the device that will run them. It needs no torch, and no photos."""

import platform
import re
from pathlib import Path

import numpy as np

from slimlab.core.errors import InputError
from slimlab.core.files import relative_path
from slimlab.core.outputs import Outputs
from slimlab.core.progress import Progress
from slimlab.devices.latency import LatencyOptions
from slimlab.devices.this_machine import THIS_MACHINE
from slimlab.inference.model_files import model_digest, model_parts
from slimlab.inference.runtimes import check_available, runtime_for, runtime_version
from slimlab.results.file import BENCH_PREFIX, Results
from slimlab.results.row import Row

PLAIN_PHOTO_WH = 1280, 960  # where the results do not say what they timed


def bench(
    results: str | Path,
    output: str | Path | None = None,
    *,
    name: str | None = None,
    threads: int = 1,
    runtime: str | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> Results:
    """Times a run's exported files on this machine. `compare` then shows the times as a column.

    Args:
        results: A results file or its folder, with the run's `checkpoints/` where it expects them.
        output: The file to write. By default it is `bench-<name>.json` beside the results.
        name: Of this machine, for the column. By default it is its architecture.
        threads: How many the runtime may use.
        runtime: Times only this runtime's files. It can name a provider, as in 'onnxruntime:cuda'.
        force: Allows replacing a file that this function did not write.
        progress: Is told how the work goes. By default nothing is printed.

    Returns:
        The rows with this machine's times. Those whose file or runtime is not here are left out.

    Raises:
        InputError: No file can be timed here, or one is not the file that the run measured.

    Example:
        >>> timed = slimlab.bench("reports/first", name="pi4", threads=4)
    """
    progress = progress or Progress()
    run = Results.read(Path(results).expanduser())
    options = LatencyOptions.parse({"threads": threads}, "bench")
    name = name or platform.machine()
    if not re.fullmatch(r"\w[\w.+ -]{0,39}", name):
        raise InputError(f"name: use up to 40 letters, digits and . + - _, not '{name:.50}'")
    target = Path(output).expanduser() if output else run.path.with_name(f"{BENCH_PREFIX}{name}.json")
    outputs = _checked_outputs(target, run, name, force)
    if runtime:
        check_available(runtime)
    rows = [row for row in run.rows if _can_time(row, run, runtime, progress)]
    if not rows:
        where = f"here in {runtime}" if runtime else "here"
        raise InputError(f"{run.path}: none of its files can be timed {where}")

    progress.begin("timing")
    timed = _time_rows(run, rows, runtime, options, target.parent)
    timed.device = name
    progress.end(f"{len(rows)} files and runtimes")
    with outputs.writing(target) as scratch:
        timed.write(scratch)
    timed._path = target
    return timed


def _time_rows(
    run: Results, rows: list[Row], runtime: str | None, options: LatencyOptions, folder: Path
) -> Results:
    """The rows with this machine's times, and with their files' paths relative to `folder`."""
    files = []
    for row in rows:
        path = run.path.parent / row.file
        files.append((path, runtime_for(path, runtime or row.runtime)))
    width, height = rows[0].photo_wh or PLAIN_PHOTO_WH
    grey_photo = np.full((height, width, 3), 114, np.uint8)
    all_times = THIS_MACHINE.time_files(files, grey_photo, options)

    timed_rows = []
    for row, (path, _), times in zip(rows, files, all_times, strict=True):
        changes = times.model_dump() | {"file": relative_path(path, folder)}
        timed_rows.append(row.model_copy(update=changes))
    return Results(
        name=run.name,
        smoke=run.smoke,
        data=run.data,
        machine=THIS_MACHINE.describe(),
        versions={used: runtime_version(used) for _, used in files},
        latency=options.model_dump(),
        rows=timed_rows,
    )


def _checked_outputs(target: Path, run: Results, name: str, force: bool) -> Outputs:
    """Refuses a `target` that may not be replaced, before any time is spent."""
    inputs = [run.path]
    for row in run.rows:
        inputs += model_parts(run.path.parent / row.file)
    outputs = Outputs("bench", inputs, force)
    outputs.check_place(target)
    if _is_bench_of_this_machine(target, run, name):
        outputs.adopt_unrecorded(target)
    outputs.check(target)
    return outputs


def _is_bench_of_this_machine(path: Path, run: Results, name: str) -> bool:
    """Another machine's times, which were copied here, could not be taken again."""
    if not path.is_file():
        return False
    try:
        earlier = Results.read(path)
    except InputError:
        return False
    return earlier.name == run.name and earlier.device == name and earlier.machine == THIS_MACHINE.describe()


def _can_time(row: Row, run: Results, runtime: str | None, progress: Progress) -> bool:
    if runtime and runtime.partition(":")[0] != row.runtime.partition(":")[0]:
        return False
    path = run.path.parent / row.file
    try:
        check_available(runtime or row.runtime)
        if not all(part.is_file() for part in model_parts(path)):
            raise InputError(f"{path} is not here; copy checkpoints/{run.name} along with the results")
    except InputError as error:
        progress.note(f"{row.variant} {row.dtype} is left out: {error}")
        return False
    if row.digest not in (None, model_digest(path)):
        raise InputError(f"{path}: is not the file that the results measured; copy it again")
    return True
