"""From a network and labelled photos to detections: one path for torch and for every runtime."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from slimlab.data.dataset import Sample
from slimlab.data.resized import Resized
from slimlab.inference.detections import MIN_SCORE, Detections, candidates
from slimlab.inference.letterbox import Tiling
from slimlab.inference.model_info import ModelInfo
from slimlab.inference.tiles import merge_views

# Letterboxed uint8 (N, S, S, 3) to `boxes_xyxy` (N, A, 4) and `scores` (N, A, classes).
Network = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]

# COCO stops at 100 detections of a class in an image, which understates AP on dense photos.
# Sets with such photos get more.
MIN_DETECTION_CAP = 100
DETECTIONS_PER_LABEL = 3
MIN_TILE_CAP = 30


@dataclass(frozen=True)
class Findings:
    """Labelled photos, and what a network found in them."""

    samples: list[Sample]
    found: list[Detections]  # for each sample, the best first


def find_objects(
    network: Network, views: Sequence[Resized], info: ModelInfo, batch_size: int = 1
) -> Findings:
    """Runs the network on the views of labelled photos, and gives the detections in pixels of each photo."""
    return find_at_each(network, views, info.tiling, [info.nms_iou], batch_size)[0]


def find_at_each(
    network: Network,
    views: Sequence[Resized],
    tiling: Tiling | None,
    nms_ious: Sequence[float],
    batch_size: int,
) -> list[Findings]:
    """The findings at each NMS threshold, from one pass of the network."""
    photo_cap, tile_cap = _detection_caps(views)

    def candidates_of_each_view() -> Iterator[Detections]:
        for start in range(0, len(views), batch_size):
            batch = views[start : start + batch_size]
            batch_boxes, batch_scores = network(np.stack([view.padded() for view in batch]))
            for view, boxes_xyxy, scores in zip(batch, batch_boxes, batch_scores, strict=True):
                cap = tile_cap if view.is_tile else photo_cap
                yield candidates(boxes_xyxy, scores, MIN_SCORE, cap)

    # Batches run across photos. Taking candidates as they are needed keeps few of them in memory.
    stream = candidates_of_each_view()
    results = [Findings([], []) for _ in nms_ious]
    for photo_views in _by_photo(views):
        letterboxes = [view.letterbox for view in photo_views]
        photo_candidates = list(islice(stream, len(photo_views)))
        for result, nms_iou in zip(results, nms_ious, strict=True):
            result.samples.append(photo_views[0].sample)
            result.found.append(merge_views(letterboxes, photo_candidates, tiling, nms_iou, photo_cap))
    return results


def _detection_caps(views: Sequence[Resized]) -> tuple[int, int]:
    """How many detections of one class a photo keeps, and how many a tile keeps."""
    most_in_a_photo = max(_most_of_one_class(view.sample.class_ids) for view in views if not view.is_tile)
    most_in_a_tile = max((_most_of_one_class(view.class_ids) for view in views if view.is_tile), default=0)
    photo_cap = max(MIN_DETECTION_CAP, DETECTIONS_PER_LABEL * most_in_a_photo)
    tile_cap = max(MIN_TILE_CAP, DETECTIONS_PER_LABEL * most_in_a_tile)
    return photo_cap, tile_cap


def _most_of_one_class(class_ids: np.ndarray) -> int:
    return int(np.bincount(class_ids).max(initial=0))


def _by_photo(views: Sequence[Resized]) -> list[list[Resized]]:
    """A photo's tiles follow the view of the whole."""
    photos: list[list[Resized]] = []
    for view in views:
        if not view.is_tile:
            photos.append([])
        photos[-1].append(view)
    return photos
