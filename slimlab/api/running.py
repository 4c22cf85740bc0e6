"""Running a recipe."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from slimlab.core.errors import InputError
from slimlab.core.progress import Progress
from slimlab.pipeline.plan import make_plan
from slimlab.pipeline.publish import publish
from slimlab.pipeline.runner import Runner, Step
from slimlab.report.results import Results


def run(
    recipe: str | Path,
    *,
    data: str | Path | None = None,
    changes: Mapping[str, Any] | None = None,
    workdir: str | Path = ".",
    device: str = "auto",
    progress: Progress | None = None,
) -> Results:
    """Runs a recipe file or a shipped recipe, and writes `checkpoints/` and `reports/` under `workdir`.

    `changes` are what `--set` takes, like `{"image_size": 256, "prune.ratio": 0.7}`.
    """
    folder = Path(workdir).expanduser()
    runner = Runner(make_plan(recipe, changes or {}, data), folder, device, progress or Progress())
    runner.preview()
    for output in (
        runner.store.root,
        *(folder / kind / runner.plan.name for kind in ("checkpoints", "reports")),
    ):
        try:
            output.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=output).close()
        except OSError as error:
            raise InputError(f"{output}: cannot write there: {error.strerror}") from None
    return publish(runner, runner.execute(), folder)


def plan(
    recipe: str | Path,
    *,
    data: str | Path | None = None,
    changes: Mapping[str, Any] | None = None,
    workdir: str | Path = ".",
    device: str = "auto",
    progress: Progress | None = None,
) -> list[Step]:
    """Checks all that `run` would, and lists its steps. A step with an `entry` is cached. Writes nothing."""
    folder = Path(workdir).expanduser()
    return Runner(make_plan(recipe, changes or {}, data), folder, device, progress or Progress()).preview()
