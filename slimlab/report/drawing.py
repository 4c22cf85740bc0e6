"""Boxes and their labels on a picture."""

from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image, ImageColor, ImageDraw

from slimlab.core.text import printable
from slimlab.report.fonts import font

# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = "#56b4e9", "#e69f00", "#cc79a7", "#009e73", "#0072b2", "#d55e00", "#f0e442", "#999999"
MIN_FONT_SIZE = 11
MAX_LABELS = 40  # past this many, the labels would hide the objects


def draw_boxes(
    image: np.ndarray, boxes_xyxy: np.ndarray, class_ids: np.ndarray, labels: Sequence[str]
) -> None:
    """Draws in place on RGB `image`. `labels` has a text for each box, or is empty."""
    thickness = max(1, round(max(image.shape) / 700))
    if len(boxes_xyxy) <= MAX_LABELS:
        thickness += 1
    for index, (x1, y1, x2, y2) in enumerate(boxes_xyxy.round().astype(int).tolist()):
        colour = ImageColor.getrgb(COLOURS[class_ids[index] % len(COLOURS)])
        cv2.rectangle(image, (x1, y1), (x2, y2), colour, thickness)
        if 0 < len(labels) <= MAX_LABELS:
            write(image, labels[index], x1, y1, colour)


def write(image: np.ndarray, text: str, left: int, bottom: int, background: tuple[int, ...]) -> None:
    """Writes black text on `background` into `image`, moved inside it if need be."""
    height, width = image.shape[:2]
    font_size = min(round(max(height, width) / 70), min(height, width) // 4)
    font_size = max(font_size, MIN_FONT_SIZE)
    text = printable(text[:200])
    label_wh = (round(font(font_size).getlength(text)) + 4, round(1.3 * font_size))
    label = Image.new("RGB", label_wh, background)
    ImageDraw.Draw(label).text((2, label.height / 2), text, "black", font(font_size), anchor="lm")

    left = max(0, min(left, width - label.width))
    top = max(0, bottom - label.height)
    place = image[top : top + label.height, left : left + label.width]
    place[:] = np.asarray(label)[: place.shape[0], : place.shape[1]]
