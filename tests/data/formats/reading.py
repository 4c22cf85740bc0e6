"""Small sets, and what `read_labels` makes of them."""

import numpy as np

from slimlab.data.formats.detect import read_labels
from tests.helpers import put

ROW = "0 0.5 0.5 0.25 0.25\n"
BOX = [30, 15, 50, 25]  # of ROW, in pixels
VOC = (
    "<annotation><object><name>pear</name><bndbox><xmin>30</xmin><ymin>15</ymin>"
    "<xmax>50</xmax><ymax>25</ymax></bndbox></object></annotation>"
)
LABELME = (
    '{"shapes": [{"label": "pear", "shape_type": "rectangle", "points": [[30, 15], [50, 25]]}],'
    ' "imagePath": "a.png"}'
)


def photos(folder, names, labels=None, content=ROW, suffix=".txt"):
    """A photo for each letter of `names`, with its label file in `labels` or else beside it."""
    for name in names:
        put(folder / f"{name}.png", np.zeros((40, 80, 3), np.uint8))
        if content is not None:
            put((labels or folder) / f"{name}{suffix}", content)


def three_splits(root, config="train: images/train\nval: images/val\ntest: images/test\nnames: [pear]"):
    for split, names in THREE_SPLITS.items():
        photos(root / "images" / split, names, root / "labels" / split)
    if config:
        put(root / "data.yaml", config)
    return root


THREE_SPLITS = {"train": "abcd", "val": "ef", "test": "gh"}


def read(source, lenient=False):
    return read_labels(source, lenient)[1]


def splits(source):
    """The photos' letters by split."""
    return {
        split: "".join(sorted(sample.picture.path.stem for sample in samples))
        for split, samples in read(source).samples.items()
        if samples
    }


def classes_by_photo(source):
    reading = read(source)
    return {
        sample.picture.path.stem: [reading.classes[class_id] for class_id in sample.class_ids]
        for samples in reading.samples.values()
        for sample in samples
    }


def listed(source):
    """The message for each file name among the problems."""
    return {str(problem.place.file).rpartition("/")[2]: problem.message for problem in read(source).problems}
