"""Writing a first recipe for a user's photos."""

import json
import math
import re
from pathlib import Path

import numpy as np

from slimlab.core.errors import InputError
from slimlab.core.files import read_bytes, relative_path
from slimlab.core.outputs import Outputs
from slimlab.core.progress import Progress
from slimlab.data.dataset import Dataset
from slimlab.data.sources import BUILTIN_PREFIX, open_dataset
from slimlab.inference.detections import areas

IMAGE_SIZES = 256, 320, 416, 512, 640
ENOUGH_PX = 14  # the side that an object needs in the input, for a model whose finest stride is 16
SMALL_QUANTILE = 0.25
TILE_INPUT = 320

_RECIPE = """\
# {photos:,} photos, {classes}. A quarter of the objects are under {small:.0f} px in a photo of {side:.0f} px.
# Try it with `slimlab run RECIPE --smoke`, and see its length with `--dry-run`.
name: {name}
data: {data}
model: yolov4-tiny # pruned, it beat the MobileNets in our benchmarks
{sizing}
# split: {{group: '^[^_]+'}} # without given splits, keeps photos whose names start alike on one side
stages: [train]
variants:
  baseline: {{}}
  slim:
    then:
      - shrink: {{latency: 0.25}} # the share of its INT8 time to keep; `slimlab compress` finds it for you
      - finetune
finish: [tune, fuse, export, quantize]
"""


def init(
    data: str | Path,
    output: str | Path | None = None,
    *,
    force: bool = False,
    progress: Progress | None = None,
) -> Path:
    """Writes a recipe whose input size and tiling suit the set, by default to `<its name>.yaml`."""
    progress = progress or Progress()
    dataset = open_dataset(data)
    for note in dataset.notes:
        progress.note(note)
    name = re.sub(r"[^\w+-]+", "_", dataset.name.removeprefix(BUILTIN_PREFIX)).strip("_+-")[:60] or "photos"
    target = Path(output or f"{name}.yaml").expanduser()
    Outputs("init").check_place(target)
    if target.is_file() and not force:  # a recipe is the user's from the moment that it is written
        raise InputError(f"{target}: is there already; name another file with -o, or replace it with --force")

    source = str(data)
    inputs = []
    if not source.startswith(BUILTIN_PREFIX):
        path = Path(data).expanduser()
        source = path.as_posix() if path.is_absolute() else relative_path(path, target.parent)
        inputs = [path, target] if _belongs_to_set(target, path) else [path]

    class_count = len(dataset.classes)
    small, side, sizing = _sizing(dataset)
    text = _RECIPE.format(
        photos=sum(map(len, dataset.splits.values())),
        classes="1 class" if class_count == 1 else f"{class_count} classes",
        small=small,
        side=side,
        name=json.dumps(name, ensure_ascii=False),
        data=json.dumps(source, ensure_ascii=False),
        sizing=sizing,
    )
    Outputs("init", inputs, force).write_text(target, text)
    return target


def _belongs_to_set(file: Path, data: Path) -> bool:
    """Every file in the set's folder does, except a recipe that is kept there."""
    folder = data if data.is_dir() else data.parent
    if not file.is_file() or not file.resolve().is_relative_to(folder.resolve()):
        return False
    content = read_bytes(file)
    return bool(content) and not re.search(rb"^(data|stages|variants):", content, re.MULTILINE)


def _sizing(dataset: Dataset) -> tuple[float, float, str]:
    """A small object's side and a photo's, in pixels, and the recipe's lines that follow from them."""
    samples = dataset.split("train")
    longest = np.array([max(s.picture.width, s.picture.height) for s in samples])
    objects = [np.sqrt(areas(s.boxes_xyxy[~s.ignored])) for s in samples]
    share = float(
        np.quantile(np.hstack([o / n for o, n in zip(objects, longest, strict=True)]), SMALL_QUANTILE)
    )
    side = float(np.median(longest))
    needed = min(ENOUGH_PX / share, max(side, IMAGE_SIZES[0]))  # enlarging a photo adds nothing
    if size := next((size for size in IMAGE_SIZES if size >= needed), None):
        return share * side, side, f"image_size: {size} # those objects are then {share * size:.0f} px"
    tile = 32 * math.floor(TILE_INPUT * side / needed / 32)
    lines = f"image_size: {TILE_INPUT}\ntiling: {{size: {tile}, overlap: 0.25}}"
    reason = f"whole photos would shrink those objects to {share * TILE_INPUT:.0f} px; in tiles they are"
    return share * side, side, f"{lines} # {reason} {share * side * TILE_INPUT / tile:.0f} px"
