"""The figures of `data check`."""

from pathlib import Path

import cv2
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import NullFormatter, StrMethodFormatter
from PIL import Image

from slimlab.core.files import OUTPUT_MARK
from slimlab.core.outputs import Outputs
from slimlab.data.audit import box_counts
from slimlab.data.dataset import Dataset, Sample
from slimlab.data.photos import Photo
from slimlab.inference.letterbox import Letterbox
from slimlab.report.accuracy_figures import bars
from slimlab.report.canvas import PALETTE, as_png, figure_of, new_axes, styled
from slimlab.report.drawing import draw_boxes, write

NAMES = ("classes.png", "sizes.png", "centres.png", "photos.jpg")
MAX_DOTS = 5000
SHEET_COLUMNS = 4
SHEET_ROWS = 4
SHEET_PX = 400
_WHITE = (255, 255, 255)


def draw_dataset(dataset: Dataset, folder: Path, force: bool = False) -> list[Path]:
    """Writes the figures `NAMES` into `folder`, and returns their paths. A set without boxes gets none."""
    samples = [sample for part in dataset.splits.values() for sample in part]
    labelled = [sample for sample in samples if len(sample.class_ids)]
    if not labelled:
        return []
    photos = [sample.picture.path for sample in samples if isinstance(sample.picture, Photo)]
    outputs = Outputs("data check", photos, force)
    paths = [folder / name for name in NAMES]
    if (folder / OUTPUT_MARK).exists():
        for path in paths:
            outputs.adopt_unrecorded(path)
    outputs.check(*paths)

    *plot_paths, sheet_path = paths
    with styled():
        for path, axes in zip(plot_paths, _plots(dataset, labelled), strict=True):
            outputs.write_bytes(path, as_png(axes))
    sheet = Image.fromarray(_contact_sheet(labelled, dataset.classes))
    with outputs.writing(sheet_path) as scratch:
        sheet.save(scratch, "JPEG", quality=88)
    return paths


def _plots(dataset: Dataset, labelled: list[Sample]) -> list[Axes]:
    counts = {
        split: dict(zip(dataset.classes, row, strict=True)) for split, row in box_counts(dataset).items()
    }
    boxes_xyxy = np.vstack([sample.boxes_xyxy for sample in labelled])
    photos_wh = [(sample.picture.width, sample.picture.height) for sample in labelled]
    boxes_per_photo = [len(sample.class_ids) for sample in labelled]
    centres_xy = (boxes_xyxy[:, :2] + boxes_xyxy[:, 2:]) / 2
    return [
        bars("boxes", counts),
        _sizes(boxes_xyxy[:, 2:] - boxes_xyxy[:, :2]),
        _centres(centres_xy / np.repeat(photos_wh, boxes_per_photo, axis=0)),
    ]


def _sizes(sizes_wh: np.ndarray) -> Axes:
    axes = new_axes("box width, px", "box height, px")
    stride = 1 + len(sizes_wh) // MAX_DOTS
    widths, heights = sizes_wh[::stride].T
    axes.plot(widths, heights, ".", color=PALETTE[0], alpha=0.3, markersize=3)
    axes.set_xscale("log", base=2)
    axes.set_yscale("log", base=2)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set(major_formatter=StrMethodFormatter("{x:g}"), minor_formatter=NullFormatter())
    return axes


def _centres(shares_xy: np.ndarray) -> Axes:
    axes = new_axes("box centre, share of the width", "share of the height")
    axes.grid(False)
    xs, ys = shares_xy.T
    *_, mesh = axes.hist2d(xs, ys, bins=20, range=((0, 1), (0, 1)), cmap="Blues", vmin=0)
    figure_of(axes).colorbar(mesh, label="boxes")
    axes.invert_yaxis()
    return axes


def _contact_sheet(samples: list[Sample], classes: list[str]) -> np.ndarray:
    """A grid of photos, taken evenly through the set, and so through its splits."""
    indices = np.linspace(0, len(samples) - 1, SHEET_COLUMNS * SHEET_ROWS).astype(int)
    cells = [_sheet_cell(samples[index], classes) for index in np.unique(indices)]
    while len(cells) % SHEET_COLUMNS:
        cells.append(np.full_like(cells[0], 255))
    rows = [np.hstack(cells[start : start + SHEET_COLUMNS]) for start in range(0, len(cells), SHEET_COLUMNS)]
    return np.vstack(rows)


def _sheet_cell(sample: Sample, classes: list[str]) -> np.ndarray:
    picture = sample.picture
    letterbox = Letterbox(picture.width, picture.height, SHEET_PX)
    image = letterbox.pad(letterbox.resize(picture.read(2 * SHEET_PX)))
    offset_xyxy = np.tile(letterbox.offset_xy, 2)
    boxes_xyxy = sample.boxes_xyxy * letterbox.scale_xyxy + offset_xyxy
    labels = [classes[class_id] for class_id in sample.class_ids] if len(classes) > 1 else []
    draw_boxes(image, boxes_xyxy, sample.class_ids, labels)
    write(image, picture.name, 0, SHEET_PX, _WHITE)
    return cv2.copyMakeBorder(image, 2, 2, 2, 2, cv2.BORDER_CONSTANT, value=_WHITE)
