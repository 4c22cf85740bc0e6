"""Boxes and their labels on a picture."""

from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image, ImageDraw

from slimlab.core.text import printable
from slimlab.report.fonts import font

# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = "#56b4e9", "#e69f00", "#cc79a7", "#009e73", "#0072b2", "#d55e00", "#f0e442", "#999999"
MAX_LABELS = 40  # past this many, the labels would hide the objects


def draw_boxes(
    image: np.ndarray, boxes_xyxy: np.ndarray, class_ids: np.ndarray, labels: Sequence[str]
) -> None:
    """Draws in place on RGB `image`. `labels` has a text for each box, or is empty."""
    thickness = max(1, round(max(image.shape) / 700))
    for row, (x1, y1, x2, y2) in enumerate(boxes_xyxy.round().astype(int).tolist()):
        colour = tuple(bytes.fromhex(COLOURS[class_ids[row] % len(COLOURS)][1:]))
        cv2.rectangle(image, (x1, y1), (x2, y2), colour, thickness + (len(boxes_xyxy) <= MAX_LABELS))
        if 0 < len(labels) <= MAX_LABELS:
            write(image, labels[row], x1, y1, colour)


def write(image: np.ndarray, text: str, left: int, bottom: int, ground: tuple[int, ...]) -> None:
    """Black on `ground`, moved inside the picture if need be."""
    size = max(11, min(round(max(image.shape) / 70), min(image.shape[:2]) // 4))
    text = printable(text[:200])
    label = Image.new("RGB", (round(font(size).getlength(text)) + 4, round(1.3 * size)), ground)
    ImageDraw.Draw(label).text((2, label.height / 2), text, "black", font(size), anchor="lm")
    left = max(0, min(left, image.shape[1] - label.width))
    top = max(0, bottom - label.height)
    place = image[top : top + label.height, left : left + label.width]
    place[:] = np.asarray(label)[: place.shape[0], : place.shape[1]]
