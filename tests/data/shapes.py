"""Drawn scenes whose classes differ by direction, in any colour, size and place."""

import cv2
import numpy as np

SIDE = 96
_ARROW = [(1, 0), (0.1, 0.8), (0.1, 0.25), (-1, 0.25), (-1, -0.25), (0.1, -0.25), (0.1, -0.8)]
OUTLINES = {
    "arrow": _ARROW,
    "triangle": [(1, 0), (-1, 1), (-1, -1)],
    "bar": [(1, 0.25), (-1, 0.25), (-1, -0.25), (1, -0.25)],
    "notched": [(1, 1), (-1, 1), (-1, -1), (1, -1), (1, -0.3), (0.3, -0.3), (0.3, 0.3), (1, 0.3)],
    "disc": [(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 24)],
}


def scenes(kinds, count, seed=0, colours=None):
    """Yields (image, boxes_xyxy, class_ids). A kind is an outline and its angle, or None for any angle."""
    rng = np.random.default_rng(seed)
    for _ in range(count):
        coarse = rng.integers(60, 190, (12, 12, 3), np.uint8)
        image = cv2.resize(coarse, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
        boxes, class_ids = [], []
        for cell in rng.permutation(4)[:2]:
            class_id = int(rng.integers(len(kinds)))
            outline, degrees = kinds[class_id]
            angle = np.radians(rng.uniform(0, 360) if degrees is None else degrees + rng.uniform(-6, 6))
            rotation = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
            centre = SIDE * (np.array(divmod(cell, 2)) / 2 + 0.25) + rng.uniform(-4, 4, 2)
            corners = (rng.uniform(10, 17) * np.array(OUTLINES[outline]) @ rotation + centre).round()
            colour = colours[class_id] if colours else rng.permutation([0, 255, rng.integers(256)]).tolist()
            cv2.fillPoly(image, [corners.astype(np.int32)], colour)
            boxes.append([*corners.min(axis=0), *corners.max(axis=0) + 1])
            class_ids.append(class_id)
        noisy = image + rng.normal(0, 8, image.shape)
        yield noisy.clip(0, 255).astype(np.uint8), np.clip(boxes, 0, SIDE), class_ids
