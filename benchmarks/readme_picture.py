"""Draws the README's picture: what a model detects in the first test scenes of `builtin:sugarcane`.

slimlab run .ci/gate.yaml --workdir build/gate
python benchmarks/readme_picture.py build/gate/checkpoints/gate/baseline/int8.onnx docs/detections.jpg
"""

import argparse
from pathlib import Path

import numpy as np
from PIL import Image

import slimlab
from slimlab.data.sources import open_dataset
from slimlab.report.drawing import draw_boxes

SCENE_COUNT = 4
GAP_PX = 6


def with_detections(scene: np.ndarray, predictor: slimlab.Predictor) -> np.ndarray:
    """A copy of an RGB scene, with each box that passes the model's own threshold and its score."""
    found = predictor(scene)
    drawn = scene.copy()
    draw_boxes(drawn, found.boxes_xyxy, found.class_ids, [f"{score:.2f}" for score in found.scores])
    return drawn


def side_by_side(pictures: list[np.ndarray]) -> np.ndarray:
    gap = np.full((pictures[0].shape[0], GAP_PX, 3), 255, np.uint8)
    parts = [pictures[0]]
    for picture in pictures[1:]:
        parts += [gap, picture]
    return np.hstack(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model", type=Path, help="an exported file that was trained on builtin:sugarcane")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()

    predictor = slimlab.Predictor(arguments.model)
    samples = open_dataset("builtin:sugarcane").split("test")[:SCENE_COUNT]
    pictures = [with_detections(sample.picture.read(), predictor) for sample in samples]
    Image.fromarray(side_by_side(pictures)).save(arguments.output, quality=90, subsampling=0)


if __name__ == "__main__":
    main()
