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
from slimlab.core.text import counted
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
    """Writes a first recipe, whose input size and tiling suit the size of the objects in your photos.

    Args:
        data: Labelled photos in any format that slimlab reads.
        output: The recipe to write. By default it is `<the set's name>.yaml`.
        force: Allows replacing a file that is there.
        progress: Is told what was repaired or left out. By default nothing is printed.

    Returns:
        The recipe that was written, for `run`.

    Raises:
        InputError: The set has an error, or `output` is there already.

    Example:
        >>> recipe = slimlab.init("photos", "first.yaml")
    """
    progress = progress or Progress()
    dataset = open_dataset(data)
    for note in dataset.notes:
        progress.note(note)
    name = _recipe_name(dataset)
    target = Path(output or f"{name}.yaml").expanduser()
    Outputs("init").check_place(target)
    if target.is_file() and not force:  # a recipe is the user's from the moment that it is written
        raise InputError(f"{target}: is there already; name another file with -o, or replace it with --force")

    source = str(data)
    inputs = []
    if not source.startswith(BUILTIN_PREFIX):
        path = Path(data).expanduser()
        source = path.as_posix() if path.is_absolute() else relative_path(path, target.parent)
        inputs.append(path)
        if _belongs_to_set(target, path):
            inputs.append(target)

    object_share, photo_px = _measure(dataset)
    text = _RECIPE.format(
        photos=sum(map(len, dataset.splits.values())),
        classes=counted(len(dataset.classes), "class", "classes"),
        small=object_share * photo_px,
        side=photo_px,
        name=json.dumps(name, ensure_ascii=False),
        data=json.dumps(source, ensure_ascii=False),
        sizing=_sizing_lines(object_share, photo_px),
    )
    Outputs("init", inputs, force).write_text(target, text)
    return target


def _recipe_name(dataset: Dataset) -> str:
    name = re.sub(r"[^\w+-]+", "_", dataset.name.removeprefix(BUILTIN_PREFIX))
    return name.strip("_+-")[:60] or "photos"


def _belongs_to_set(file: Path, data: Path) -> bool:
    """Every file in the set's folder does, except a recipe that is kept there."""
    folder = data if data.is_dir() else data.parent
    if not file.is_file() or not file.resolve().is_relative_to(folder.resolve()):
        return False
    content = read_bytes(file)
    return bool(content) and not re.search(rb"^(data|stages|variants):", content, re.MULTILINE)


def _measure(dataset: Dataset) -> tuple[float, float]:
    """A small object's side as a share of its photo's longer side, and the median of that side in pixels."""
    photo_sides = []
    object_shares = []
    for sample in dataset.split("train"):
        photo_px = max(sample.picture.width, sample.picture.height)
        object_sides = np.sqrt(areas(sample.boxes_xyxy[~sample.ignored]))
        photo_sides.append(photo_px)
        object_shares.append(object_sides.astype(np.float64) / photo_px)
    small_share = np.quantile(np.hstack(object_shares), SMALL_QUANTILE)
    return float(small_share), float(np.median(photo_sides))


def _sizing_lines(object_share: float, photo_px: float) -> str:
    """The recipe's lines for the smallest input in which small objects show, with tiles if none will do."""
    largest_useful_px = max(photo_px, IMAGE_SIZES[0])  # enlarging a photo adds nothing
    needed_px = min(ENOUGH_PX / object_share, largest_useful_px)
    for size in IMAGE_SIZES:
        if size >= needed_px:
            return f"image_size: {size} # those objects are then {object_share * size:.0f} px"

    tile_px = 32 * math.floor(TILE_INPUT * photo_px / needed_px / 32)
    px_in_whole_photo = object_share * TILE_INPUT
    px_in_tile = object_share * photo_px * TILE_INPUT / tile_px
    return (
        f"image_size: {TILE_INPUT}\n"
        f"tiling: {{size: {tile_px}, overlap: 0.25}} "
        f"# whole photos would shrink those objects to {px_in_whole_photo:.0f} px; "
        f"in tiles they are {px_in_tile:.0f} px"
    )
