"""What all drawn scenes are painted with."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from slimlab.data.dataset import Sample

SIZE = 256
VERSION = 1  # raise it when the drawings change, so that results on the old ones are not compared
_DRY_LEAF = 185, 160, 105
_GREEN_LEAF = 70, 135, 55


@dataclass(frozen=True)
class Drawing:
    """Its layout is cheap and gives the labels. Painting waits until the pixels are needed."""

    style: str
    seed: int
    width = height = SIZE

    @property
    def name(self) -> str:
        return f"scene_{self.seed:04d}"

    def digest(self) -> str:
        return f"{self.style}-{VERSION}-{self.seed}"


def foliage(rng: np.random.Generator) -> np.ndarray:
    """A blurred background, uint8 (SIZE, SIZE, 3)."""
    colour = rng.uniform((35, 50, 20), (115, 125, 70))
    shadows = _clouds(rng, 9, 1) * 30
    tints = _clouds(rng, 24, 3) * 12
    canvas = (colour + shadows + tints).clip(0, 255).astype(np.uint8)
    for _ in range(rng.integers(10, 20)):
        paint_leaf(canvas, rng, rng.uniform(2, 9))
    return cv2.GaussianBlur(canvas, (0, 0), rng.uniform(0.8, 2))


def photographed(canvas: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Under uneven light, with grain."""
    exposure = rng.uniform(0.65, 1.25)
    white_balance = rng.uniform(0.92, 1.08, 3)
    unevenness = 1 + 0.2 * _clouds(rng, 4, 1)
    light = exposure * white_balance * unevenness
    grain = 4 * rng.standard_normal((SIZE, SIZE, 1), np.float32)
    return (canvas * light.astype(np.float32) + grain).clip(0, 255).astype(np.uint8)


def drawn_splits(counts: dict[str, int], lay_out: Callable[[int], Sample]) -> dict[str, list[Sample]]:
    """As many scenes in each split as `counts` says. They take the seeds from 0 in turn."""
    seeds = itertools.count()
    return {split: [lay_out(next(seeds)) for _ in range(count)] for split, count in counts.items()}


def _clouds(rng: np.random.Generator, cells: int, channels: int) -> np.ndarray:
    """Smooth noise, (SIZE, SIZE, channels)."""
    coarse = rng.standard_normal((cells, cells, channels), np.float32)
    return cv2.resize(coarse, (SIZE, SIZE), interpolation=cv2.INTER_CUBIC).reshape(SIZE, SIZE, channels)


def fill(canvas: np.ndarray, points: np.ndarray, colour: np.ndarray) -> None:
    """Paints a polygon, whose corners may lie between pixels."""
    sixteenths = (points * 16).round().astype(np.int32)
    cv2.fillPoly(canvas, [sixteenths], colour.clip(0, 255).tolist(), cv2.LINE_AA, shift=4)


def paint_leaf(canvas: np.ndarray, rng: np.random.Generator, half_width: float) -> None:
    """A long leaf whose midrib is a random quadratic Bézier curve."""
    start, bend, tip = rng.uniform(-0.2, 1.2, (3, 2)) * SIZE
    t = np.linspace(0, 1, 16)[:, None]
    rib = (1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * tip
    tangent = np.gradient(rib, axis=0)
    normal = tangent[:, ::-1] * (-1, 1) / (np.linalg.norm(tangent, axis=1, keepdims=True) + 1e-6)
    edge = normal * half_width * np.sqrt(np.sin(np.pi * t).clip(0))
    is_dry = rng.random() < 0.3
    colour = np.array(_DRY_LEAF if is_dry else _GREEN_LEAF) * rng.uniform(0.6, 1.25)
    fill(canvas, _band(rib, edge), colour)
    fill(canvas, _band(rib, 0.1 * edge), colour * 1.25)


def _band(line: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """The outline that runs up one side of `line` and down the other."""
    return np.concatenate([line + offsets, (line - offsets)[::-1]])
