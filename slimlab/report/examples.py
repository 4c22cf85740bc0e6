"""A few test photos with every file's boxes, kept beside the results so that a page can show them."""

import base64
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from pydantic import BaseModel, Field

from slimlab.core.errors import InputError
from slimlab.core.files import read_json
from slimlab.data.dataset import Sample
from slimlab.inference.detections import ious
from slimlab.inference.letterbox import Letterbox
from slimlab.report.comparison import ComparedRun
from slimlab.results.file import BASELINE, Results
from slimlab.results.row import Row

NAME = "examples.json"
CHANGED = 3  # photos on which the file to ship differs most from the baseline
PLAIN = 2  # other photos
SIDE_PX = 640
Boxes = list[tuple[int, int, int, int, int]]  # corners in pixels of the photo, and the class


class Example(BaseModel):
    name: str
    width: int
    height: int
    jpeg: str = Field(pattern="^[A-Za-z0-9+/=]*$")
    changed: int  # boxes that the baseline and the file to ship do not share
    labelled: Boxes
    found: dict[str, Boxes]  # by `key_of` the row


class Examples(BaseModel):
    format: int = 1
    test_fingerprint: str | None
    photos: list[Example]


def key_of(row: Row) -> str:
    """Names a file in a runtime by its content, so that it holds if a variant is renamed."""
    return f"{row.digest} {row.runtime}"


def choose_examples(
    run: ComparedRun, samples: Sequence[Sample], boxes: Sequence[Sequence[Boxes]]
) -> Examples:
    """The photos on which the file to ship differs most from the baseline, and a few others.

    `boxes[r][s]` are the boxes that the file of `run.rows[r]` found in `samples[s]`.
    """
    changes = _changes_by_sample(run, boxes)
    most_changed_first = np.argsort(changes, kind="stable")[::-1]
    changed = [index for index in most_changed_first[:CHANGED] if changes[index]]
    others = [index for index, sample in enumerate(samples) if index not in changed and len(sample.class_ids)]
    stride = max(1, len(others) // PLAIN)
    plain = others[::stride][:PLAIN]

    photos = []
    for index in [*changed, *plain]:
        found = {key_of(row): by_sample[index] for row, by_sample in zip(run.rows, boxes, strict=True)}
        photos.append(_example(samples[index], found, changes[index] if index in changed else 0))
    data = run.results.data
    return Examples(test_fingerprint=data.test_fingerprint if data else None, photos=photos)


def _changes_by_sample(run: ComparedRun, boxes: Sequence[Sequence[Boxes]]) -> list[int]:
    """Counts the boxes that the baseline and the file to ship do not share. The first row stands in."""
    shipped = run.featured_row() or run.rows[0]
    baselines = [row for row in run.rows if row.variant == BASELINE and row.runtime == shipped.runtime]
    baseline = baselines[0] if baselines else run.rows[0]
    baseline_boxes = boxes[run.rows.index(baseline)]
    shipped_boxes = boxes[run.rows.index(shipped)]
    return list(map(_count_unshared, baseline_boxes, shipped_boxes))


def _example(sample: Sample, found: dict[str, Boxes], changed: int) -> Example:
    picture = sample.picture
    side_px = min(SIDE_PX, max(picture.width, picture.height))
    rgb = Letterbox(picture.width, picture.height, side_px).resize(picture.read(2 * SIDE_PX))
    _, jpeg = cv2.imencode(".jpg", cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, 80])
    labelled = np.column_stack([sample.boxes_xyxy.round(), sample.class_ids]).astype(int)
    return Example(
        name=picture.name,
        width=picture.width,
        height=picture.height,
        jpeg=base64.b64encode(jpeg).decode(),
        changed=changed,
        labelled=labelled.tolist(),
        found=found,
    )


def holds_examples(path: Path) -> bool:
    """Whether `path` is a file of examples that a run wrote."""
    return _read(path) is not None


def read_examples(results: Results) -> list[Example]:
    """Empty if the results have travelled without them, or they are another run's."""
    examples = _read(results.path.with_name(NAME))
    if examples and results.data and results.data.test_fingerprint == examples.test_fingerprint:
        return examples.photos
    return []


def _read(path: Path) -> Examples | None:
    try:
        return Examples.model_validate(read_json(path))
    except (InputError, ValueError):
        return None


def _count_unshared(ours: Boxes, theirs: Boxes) -> int:
    """The boxes of either side that have no match of their class on the other."""
    one = np.reshape(ours, (-1, 5))
    other = np.reshape(theirs, (-1, 5))
    overlaps = ious(one[:, :4], other[:, :4]) >= 0.5
    same_class = one[:, 4, None] == other[None, :, 4]
    matches = overlaps & same_class
    only_ours = ~matches.any(axis=1)
    only_theirs = ~matches.any(axis=0)
    return int(only_ours.sum() + only_theirs.sum())
