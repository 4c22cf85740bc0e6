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
from slimlab.report.selection import to_ship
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
    return f"{row.digest} {row.runtime}"


def choose_examples(
    run: ComparedRun, samples: Sequence[Sample], boxes: Sequence[Sequence[Boxes]]
) -> Examples:
    """`boxes` has, for each row, each sample's."""
    shipped = to_ship(run) or run.rows[0]
    baseline = next(
        (r for r in run.rows if (r.variant, r.runtime) == (BASELINE, shipped.runtime)), run.rows[0]
    )
    changes = list(map(_unshared, boxes[run.rows.index(baseline)], boxes[run.rows.index(shipped)]))
    chosen = [index for index in np.argsort(changes, kind="stable")[::-1][:CHANGED] if changes[index]]
    others = [index for index, sample in enumerate(samples) if index not in chosen and len(sample.class_ids)]
    photos = []
    for index in [*chosen, *others[:: max(1, len(others) // PLAIN)][:PLAIN]]:
        sample = samples[index]
        picture = sample.picture
        view = Letterbox(picture.width, picture.height, min(SIDE_PX, max(picture.width, picture.height)))
        bgr = cv2.cvtColor(view.resize(picture.read(2 * SIDE_PX)), cv2.COLOR_RGB2BGR)
        example = Example(
            name=picture.name,
            width=picture.width,
            height=picture.height,
            jpeg=base64.b64encode(cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, 80])[1]).decode(),
            changed=changes[index] if index in chosen else 0,
            labelled=np.column_stack([sample.boxes_xyxy.round(), sample.class_ids]).astype(int).tolist(),
            found={key_of(row): own[index] for row, own in zip(run.rows, boxes, strict=True)},
        )
        photos.append(example)
    return Examples(test_fingerprint=run.results.data and run.results.data.test_fingerprint, photos=photos)


def holds_examples(path: Path) -> bool:
    return _read(path) is not None


def read_examples(results: Results) -> list[Example]:
    """None if the results have travelled without them, or they are another run's."""
    examples = _read(results.path.with_name(NAME))
    if examples and results.data and results.data.test_fingerprint == examples.test_fingerprint:
        return examples.photos
    return []


def _read(path: Path) -> Examples | None:
    try:
        return Examples.model_validate(read_json(path))
    except (InputError, ValueError):
        return None


def _unshared(ours: Boxes, theirs: Boxes) -> int:
    one = np.reshape(ours, (-1, 5))
    other = np.reshape(theirs, (-1, 5))
    same = (ious(one[:, :4], other[:, :4]) >= 0.5) & (one[:, 4:] == other[:, 4])
    return int((~same.any(axis=0)).sum() + (~same.any(axis=1)).sum())
