"""Seeded drawings of small things scattered over foliage, a set for each of four studies."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from slimlab.data.dataset import Dataset, Sample
from slimlab.data.synthetic.painting import SIZE, Drawing, fill, foliage, paint_leaf, photographed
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
    "psyllids": Style({"psyllid": Kind((120, 80, 50), 5, 1.8, 3, 0.1, (60, 40, 30))}, (3, 12)),
    "flowers": Style(
        {
            "bud": Kind((215, 80, 115), 8),
            "half_open": Kind((240, 185, 200), 13, 1.2, 3, 0.15),
            "open": Kind((245, 240, 235), 20, 1, 5, 0.25, (235, 205, 70)),
            "withered": Kind((170, 135, 90), 14, 1, 5, 0.4, (90, 65, 40)),
        },
        (3, 9),
    ),
    "tea_buds": Style({"bud": Kind((165, 205, 95), 6.5, 2.2, 0, 0, (200, 225, 150))}, (8, 20)),
    "tea_varieties": Style(
        {
            "broad": Kind((120, 190, 80), 20, 1.4, frequency=16),
            "narrow": Kind((130, 185, 90), 14, 2.8, frequency=8),
            "toothed": Kind((150, 200, 120), 20, 1.5, 10, 0.18, frequency=4),
            "golden": Kind((215, 200, 80), 18, 1.7, frequency=2),
            "purple": Kind((130, 75, 130), 18, 1.7),
        },
        (3, 7),
    ),
}


@dataclass(frozen=True)
class Scene(Drawing):
    things: list[tuple[Kind, np.ndarray]]  # each with its outline

    def read(self, enough_px: int | None = None) -> np.ndarray:
        canvas = foliage(rng := np.random.default_rng([self.seed, 1]))
        for _ in range(rng.integers(2, 6)):
            paint_leaf(canvas, rng, rng.uniform(6, 20))
        for kind, outline in self.things:
            middle, colour = outline.mean(axis=0), kind.colour * rng.uniform(0.85, 1.12, 3)
            fill(canvas, outline, 0.75 * colour)
            fill(canvas, middle + 0.85 * (outline - middle), colour)
            if kind.centre:
                fill(canvas, middle + 0.35 * (outline - middle), np.array(kind.centre))
        paint_leaf(canvas, rng, 1.5)
        return photographed(canvas, rng)


def draw_small_objects(style: str) -> Dataset:
    seeds = iter(range(sum(COUNTS.values())))
    splits = {split: [_lay_out(style, next(seeds)) for _ in range(count)] for split, count in COUNTS.items()}
    return Dataset(f"builtin:{style}", list(STYLES[style].kinds), splits, synthetic=True)


def _lay_out(style: str, seed: int) -> Sample:
    rng, kinds = np.random.default_rng([seed, 0]), list(STYLES[style].kinds.values())
    odds = np.array([kind.frequency for kind in kinds])
    things, class_ids, boxes = [], [], np.empty((0, 4), np.float32)
    for class_id in rng.choice(len(kinds), rng.integers(*STYLES[style].counts), p=odds / odds.sum()):
        kind, angle = kinds[class_id], rng.uniform(0, np.pi)
        radii = kind.radius * rng.uniform(0.8, 1.25) * (1 + kind.lobe_depth * np.cos(kind.lobes * _TURN))
        points = radii * (np.cos(_TURN) * kind.length**0.5 + 1j * np.sin(_TURN) / kind.length**0.5)
        points *= np.exp(1j * angle)
        outline = np.column_stack([points.real, points.imag])
        outline += rng.uniform(-outline.min(axis=0), SIZE - outline.max(axis=0))
        box = np.concatenate([outline.min(axis=0), outline.max(axis=0)], dtype=np.float32).round(2)
        if not (ious(box[None], boxes) > MAX_OVERLAP).any():
            things.append((kind, outline))
            class_ids.append(class_id)
            boxes = np.vstack([boxes, box])
    return Sample(Scene(style, seed, things), boxes, np.array(class_ids), np.zeros(len(boxes), bool))
