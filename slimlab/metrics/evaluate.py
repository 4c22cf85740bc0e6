"""From a network and labelled photos to detections: one path for torch and for every runtime."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Protocol

import numpy as np

from slimlab.core.detections import MIN_SCORE, Detections, candidates
from slimlab.core.letterbox import Tiling
from slimlab.core.merging import merge_views
from slimlab.data.dataset import Sample
from slimlab.data.resized import Resized

# Letterboxed uint8 (N, S, S, 3) to `boxes_xyxy` (N, A, 4) and `scores` (N, A, classes).
Network = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]

# COCO stops at 100 detections an image, which understates AP on dense photos. Sets with such photos get more.
MIN_DETECTION_CAP = 100
DETECTIONS_PER_LABEL = 3
MIN_TILE_CAP = 30


class About(Protocol):
    """What a checkpoint's card and an exported file's metadata have in common."""

    @property
    def tiling(self) -> Tiling | None: ...
    @property
    def nms_iou(self) -> float: ...


@dataclass(frozen=True)
class Findings:
    samples: list[Sample]
    found: list[Detections]  # for each sample, the best first


def find_objects(network: Network, views: Sequence[Resized], about: About, batch_size: int = 1) -> Findings:
    return find_at_each(network, views, about.tiling, [about.nms_iou], batch_size)[0]


def find_at_each(
    network: Network,
    views: Sequence[Resized],
    tiling: Tiling | None,
    nms_ious: Sequence[float],
    batch_size: int,
) -> list[Findings]:
    """The findings at each NMS threshold, from one pass of the network."""
    cap = max(MIN_DETECTION_CAP, DETECTIONS_PER_LABEL * max(len(view.sample.class_ids) for view in views))
    tiles = {id(view) for before, view in pairwise(views) if view.sample is before.sample}
    in_a_tile = max((len(view.class_ids) for view in views if id(view) in tiles), default=0)
    tile_cap = max(MIN_TILE_CAP, DETECTIONS_PER_LABEL * in_a_tile)

    def seen() -> Iterator[tuple[Resized, Detections]]:
        for start in range(0, len(views), batch_size):
            batch = views[start : start + batch_size]
            outputs = network(np.stack([view.padded() for view in batch]))
            for view, boxes_xyxy, scores in zip(batch, *outputs, strict=True):
                yield view, candidates(boxes_xyxy, scores, MIN_SCORE, tile_cap if id(view) in tiles else cap)

    results = [Findings([], []) for _ in nms_ious]
    for _, pairs in groupby(seen(), lambda pair: id(pair[0].sample)):
        own, parts = zip(*pairs, strict=True)
        for result, nms_iou in zip(results, nms_ious, strict=True):
            result.samples.append(own[0].sample)
            result.found.append(merge_views([view.letterbox for view in own], parts, tiling, nms_iou, cap))
    return results
