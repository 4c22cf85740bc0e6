"""`builtin:sugarcane`: seeded drawings of stalks with nodes, under leaves and changing light."""

from dataclasses import dataclass, replace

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

COUNTS = {"train": 588, "val": 73, "test": 74}  # the study's 735 photos, split 8:1:1
_SKINS = np.array([(150, 165, 70), (185, 170, 85), (115, 60, 70), (120, 140, 75), (150, 105, 70)])


@dataclass(frozen=True)
class _Stalk:
    foot_xy: np.ndarray
    direction: np.ndarray  # unit vector up the stalk
    radius: float
    node_distances: np.ndarray

    def quad(self, start: float, end: float, left: float, right: float) -> np.ndarray:
        """Corners of the patch between two distances along the stalk and two offsets across it, in radii."""
        return self._points(np.array([start, start, end, end]), np.array([left, right, right, left]))

    def node_quads(self) -> np.ndarray:
        """(nodes, 4, 2): the corners of each node."""
        half_height = 0.7 * self.radius
        along = self.node_distances[:, None] + half_height * np.array([-1, -1, 1, 1])
        return self._points(along, 1.15 * np.array([-1, 1, 1, -1]))

    def _points(self, along: np.ndarray, sideways: np.ndarray) -> np.ndarray:
        across = np.array([-self.direction[1], self.direction[0]]) * self.radius
        return self.foot_xy + along[..., None] * self.direction + sideways[..., None] * across


@dataclass(frozen=True)
class Scene(Drawing):
    stalks: list[_Stalk]

    def read(self, enough_px: int | None = None) -> np.ndarray:
        rng = np.random.default_rng([self.seed, 1])
        canvas = foliage(rng)
        for stalk in self.stalks:
            _paint_stalk(canvas, stalk, rng)
        for _ in range(rng.integers(1, 5)):  # narrower than a node, so that each stays partly in view
            paint_leaf(canvas, rng, rng.uniform(2, 5))
        return photographed(canvas, rng)


def draw_sugarcane() -> Dataset:
    """The set `builtin:sugarcane`."""
    return Dataset("builtin:sugarcane", ["node"], drawn_splits(COUNTS, _lay_out), synthetic=True)


def _lay_out(seed: int) -> Sample:
    """One to three stalks side by side that lean alike. A node that the frame would cut is left out."""
    rng = np.random.default_rng([seed, 0])
    count = rng.integers(1, 4)
    lean = rng.uniform(-0.25, 0.25)
    stalks = []
    boxes = []
    for lane in range(count):
        angle = lean + rng.uniform(-0.06, 0.06)
        radius = rng.uniform(11, 19)
        direction = np.array([np.sin(angle), -np.cos(angle)])
        centre = SIZE * np.array([(lane + rng.uniform(0.4, 0.6)) / count, 0.5])
        distances = np.cumsum(rng.uniform(4, 6.5, 12) * radius)
        stalk = _Stalk(centre - SIZE * direction, direction, radius, distances)

        quads = stalk.node_quads()
        in_view = ((quads >= 0) & (quads <= SIZE)).all(axis=(1, 2))
        stalks.append(replace(stalk, node_distances=distances[in_view]))
        boxes += np.hstack([quads.min(axis=1), quads.max(axis=1)])[in_view].tolist()

    boxes_xyxy = np.array(boxes, np.float32).reshape(-1, 4).round(2)
    class_ids = np.zeros(len(boxes), np.int64)
    ignored = np.zeros(len(boxes), bool)
    return Sample(Scene("sugarcane", seed, stalks), boxes_xyxy, class_ids, ignored)


def _paint_stalk(canvas: np.ndarray, stalk: _Stalk, rng: np.random.Generator) -> None:
    skin = _SKINS[rng.integers(len(_SKINS))] * rng.uniform(0.85, 1.15, 3)
    for left in np.linspace(-1, 0.75, 8):  # strips, shaded like a cylinder
        shade = 1.1 - 0.45 * (left + 0.3) ** 2
        fill(canvas, stalk.quad(0, 2 * SIZE, left, left + 0.25), skin * shade)
    for _ in range(rng.integers(2, 7)):  # scars and stains, which are not nodes
        start = rng.uniform(0.5, 1.5) * SIZE
        left = rng.uniform(-0.9, 0.5)
        stain = stalk.quad(start, start + rng.uniform(3, 25), left, left + rng.uniform(0.1, 0.4))
        fill(canvas, stain, skin * rng.uniform(0.5, 1.3))
    for distance in stalk.node_distances:
        _paint_node(canvas, stalk, distance, skin, rng)


def _paint_node(
    canvas: np.ndarray, stalk: _Stalk, at: float, skin: np.ndarray, rng: np.random.Generator
) -> None:
    height = 0.7 * stalk.radius
    wax_ring = stalk.quad(at - height, at, -1.05, 1.05)
    fill(canvas, wax_ring, 0.6 * skin + rng.uniform(55, 95))
    root_band = stalk.quad(at, at + height, -1.1, 1.1)
    fill(canvas, root_band, skin * rng.uniform((1, 0.9, 0.7), (1.25, 1.1, 1)))
    leaf_scar = stalk.quad(at - 0.15 * height, at + 0.15 * height, -1.15, 1.15)
    fill(canvas, leaf_scar, skin * rng.uniform(0.3, 0.55))
    bud_left = rng.uniform(-0.8, 0.4)
    bud = stalk.quad(at + 0.2 * height, at + 0.8 * height, bud_left, bud_left + 0.4)
    fill(canvas, bud, skin * 0.7)
