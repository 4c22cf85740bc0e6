"""What all drawn scenes are painted with."""

from dataclasses import dataclass

import cv2
import numpy as np

SIZE = 256
VERSION = 1  # raise it when the drawings change, so that results on the old ones are not compared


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
    ground = rng.uniform((35, 50, 20), (115, 125, 70)) + _clouds(rng, 9, 1) * 30 + _clouds(rng, 24, 3) * 12
    canvas = ground.clip(0, 255).astype(np.uint8)
    for _ in range(rng.integers(10, 20)):
        paint_leaf(canvas, rng, rng.uniform(2, 9))
    canvas = cv2.GaussianBlur(canvas, (0, 0), rng.uniform(0.8, 2))
    return canvas


def photographed(canvas: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Under uneven light, with grain."""
    light = rng.uniform(0.65, 1.25) * rng.uniform(0.92, 1.08, 3) * (1 + 0.2 * _clouds(rng, 4, 1))
    grain = 4 * rng.standard_normal((SIZE, SIZE, 1), np.float32)
    return (canvas * light.astype(np.float32) + grain).clip(0, 255).astype(np.uint8)


def _clouds(rng: np.random.Generator, cells: int, channels: int) -> np.ndarray:
    """Smooth noise, (SIZE, SIZE, channels)."""
    coarse = rng.standard_normal((cells, cells, channels), np.float32)
    return cv2.resize(coarse, (SIZE, SIZE), interpolation=cv2.INTER_CUBIC).reshape(SIZE, SIZE, channels)


def fill(canvas: np.ndarray, points: np.ndarray, colour: np.ndarray) -> None:
    sixteenths = (points * 16).round().astype(np.int32)
    cv2.fillPoly(canvas, [sixteenths], colour.clip(0, 255).tolist(), cv2.LINE_AA, shift=4)


def paint_leaf(canvas: np.ndarray, rng: np.random.Generator, half_width: float) -> None:
    start, bend, tip = rng.uniform(-0.2, 1.2, (3, 2)) * SIZE
    t = np.linspace(0, 1, 16)[:, None]
    rib = (1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * tip
    tangent = np.gradient(rib, axis=0)
    normal = tangent[:, ::-1] * (-1, 1) / (np.linalg.norm(tangent, axis=1, keepdims=True) + 1e-6)
    edge = normal * half_width * np.sqrt(np.sin(np.pi * t).clip(0))
    dry = rng.random() < 0.3
    colour = np.array((185, 160, 105) if dry else (70, 135, 55)) * rng.uniform(0.6, 1.25)
    fill(canvas, np.concatenate([rib + edge, (rib - edge)[::-1]]), colour)
    fill(canvas, np.concatenate([rib + 0.1 * edge, (rib - 0.1 * edge)[::-1]]), colour * 1.25)
