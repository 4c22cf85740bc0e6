"""Seeded drawings of small things scattered over foliage, a set for each of four studies."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from slimlab.data.dataset import Dataset, Sample
from slimlab.data.synthetic.painting import (
    SIZE,
    Drawing,
    drawn_splits,
    fill,
    foliage,
    paint_leaf,
    photographed,
)
from slimlab.inference.detections import ious

COUNTS = {"train": 400, "val": 60, "test": 80}
MAX_OVERLAP = 0.05
_TURN = np.linspace(0, 2 * np.pi, 60, endpoint=False)


class Kind(NamedTuple):
    colour: tuple[int, int, int]
    radius: float
    length: float = 1  # over its width
    lobes: int = 0  # petals or teeth
    lobe_depth: float = 0
    centre: tuple[int, int, int] | None = None
    frequency: float = 1


class Style(NamedTuple):
    kinds: dict[str, Kind]
    counts: tuple[int, int]  # of objects in a scene


STYLES = {
    "psyllids": Style(
        {"psyllid": Kind((120, 80, 50), 5, length=1.8, lobes=3, lobe_depth=0.1, centre=(60, 40, 30))}, (3, 12)
    ),
    "flowers": Style(
        {
            "bud": Kind((215, 80, 115), 8),
            "half_open": Kind((240, 185, 200), 13, length=1.2, lobes=3, lobe_depth=0.15),
            "open": Kind((245, 240, 235), 20, lobes=5, lobe_depth=0.25, centre=(235, 205, 70)),
            "withered": Kind((170, 135, 90), 14, lobes=5, lobe_depth=0.4, centre=(90, 65, 40)),
        },
        (3, 9),
    ),
    "tea_buds": Style({"bud": Kind((165, 205, 95), 6.5, length=2.2, centre=(200, 225, 150))}, (8, 20)),
    "tea_varieties": Style(
        {
            "broad": Kind((120, 190, 80), 20, length=1.4, frequency=16),
            "narrow": Kind((130, 185, 90), 14, length=2.8, frequency=8),
            "toothed": Kind((150, 200, 120), 20, length=1.5, lobes=10, lobe_depth=0.18, frequency=4),
            "golden": Kind((215, 200, 80), 18, length=1.7, frequency=2),
            "purple": Kind((130, 75, 130), 18, length=1.7),
        },
        (3, 7),
    ),
}


@dataclass(frozen=True)
class Scene(Drawing):
    objects: list[tuple[Kind, np.ndarray]]  # each with its outline

    def read(self, enough_px: int | None = None) -> np.ndarray:
        rng = np.random.default_rng([self.seed, 1])
        canvas = foliage(rng)
        for _ in range(rng.integers(2, 6)):
            paint_leaf(canvas, rng, rng.uniform(6, 20))
        for kind, outline in self.objects:
            middle = outline.mean(axis=0)
            colour = kind.colour * rng.uniform(0.85, 1.12, 3)
            fill(canvas, outline, 0.75 * colour)  # what stays of it is a dark rim
            fill(canvas, middle + 0.85 * (outline - middle), colour)
            if kind.centre:
                fill(canvas, middle + 0.35 * (outline - middle), np.array(kind.centre))
        paint_leaf(canvas, rng, 1.5)
        return photographed(canvas, rng)


def draw_small_objects(style: str) -> Dataset:
    """The set `builtin:<style>`."""
    splits = drawn_splits(COUNTS, partial(_lay_out, style))
    return Dataset(f"builtin:{style}", list(STYLES[style].kinds), splits, synthetic=True)


def _lay_out(style: str, seed: int) -> Sample:
    """Places objects at random, and leaves out any that would cover an earlier one."""
    rng = np.random.default_rng([seed, 0])
    kinds = list(STYLES[style].kinds.values())
    odds = np.array([kind.frequency for kind in kinds])
    count = rng.integers(*STYLES[style].counts)

    objects = []
    class_ids = []
    boxes = np.empty((0, 4), np.float32)
    for class_id in rng.choice(len(kinds), count, p=odds / odds.sum()):
        outline = _random_outline(kinds[class_id], rng)
        box = np.concatenate([outline.min(axis=0), outline.max(axis=0)], dtype=np.float32).round(2)
        if (ious(box[None], boxes) > MAX_OVERLAP).any():
            continue
        objects.append((kinds[class_id], outline))
        class_ids.append(class_id)
        boxes = np.vstack([boxes, box])
    return Sample(Scene(style, seed, objects), boxes, np.array(class_ids), np.zeros(len(boxes), bool))


def _random_outline(kind: Kind, rng: np.random.Generator) -> np.ndarray:
    """(points, 2): a lobed ellipse, turned at random and placed wholly inside the scene."""
    angle = rng.uniform(0, np.pi)
    radius = kind.radius * rng.uniform(0.8, 1.25)
    radii = radius * (1 + kind.lobe_depth * np.cos(kind.lobes * _TURN))
    stretch = kind.length**0.5
    points = radii * (np.cos(_TURN) * stretch + 1j * np.sin(_TURN) / stretch)  # x + iy
    points *= np.exp(1j * angle)
    outline = np.column_stack([points.real, points.imag])
    return outline + rng.uniform(-outline.min(axis=0), SIZE - outline.max(axis=0))
