"""From what a network saw in each view of a photo to one list of objects."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from slimlab.inference.detections import CANDIDATES_PER_DETECTION, Detections, areas, shared_areas, suppress
from slimlab.inference.letterbox import Letterbox, Tiling

SEAM_PX = 2  # of the input: a box this near a tile's edge may go on beyond it
SAME_OBJECT = 0.3  # the share of the smaller of two cut boxes that they must have in common
COVERED = 0.7


def merge_views(
    views: Sequence[Letterbox], seen: Sequence[Detections], tiling: Tiling | None, nms_iou: float, limit: int
) -> Detections:
    """`seen` has each view's candidates in input pixels, the best first.

    The result is in pixels of the photo, and has up to `limit` of each class.
    An object narrower than the overlap lies whole in some tile, so that tile speaks for it. A wider one
    comes from the view of the whole photo, or is put together from its pieces.
    """
    found = []
    for view, part in zip(views, seen, strict=True):
        kept = suppress(part, nms_iou, limit)
        found.append(replace(kept, boxes_xyxy=view.to_photo(kept.boxes_xyxy)))
    if tiling is None or len(views) == 1:
        return found[0]

    overlap = tiling.size * tiling.overlap
    is_wide = _sides(found[0]).max(axis=1) >= overlap
    whole = [found[0][is_wide]]
    pieces = []
    for view, part in zip(views[1:], found[1:], strict=True):
        inner = np.not_equal(view.window_xyxy, views[0].window_xyxy)
        at_seam = inner & (abs(part.boxes_xyxy - view.window_xyxy) < SEAM_PX / view.scale_xyxy)
        cut = at_seam[:, :2] | at_seam[:, 2:]  # along x, and along y
        seen_better = (cut & (_sides(part) < overlap - 2 * SEAM_PX / view.scale_xyxy[:2])).any(axis=1)
        whole.append(part[~cut.any(axis=1)])
        pieces.append(part[cut.any(axis=1) & ~seen_better])

    kept = suppress(_best_of_each_class(whole, limit * CANDIDATES_PER_DETECTION), nms_iou, limit)
    best_pieces = _best_of_each_class(pieces, limit)
    objects = [kept]
    for rows in best_pieces.rows_by_class():
        joined = _put_together(best_pieces[rows])
        same_class = kept[kept.class_ids == joined.class_ids[0]]
        objects.append(_not_covered(joined, same_class))
    return suppress(Detections.joined(objects).best_first(), nms_iou, limit)


def _sides(found: Detections) -> np.ndarray:
    return found.boxes_xyxy[:, 2:] - found.boxes_xyxy[:, :2]


def _best_of_each_class(parts: Sequence[Detections], count: int) -> Detections:
    found = Detections.joined(parts).best_first()
    is_kept = np.zeros(len(found), bool)
    for rows in found.rows_by_class():
        is_kept[rows[:count]] = True
    return found[is_kept]


def _not_covered(joined: Detections, whole: Detections) -> Detections:
    """Those of `joined` that lie in no box of `whole` that scores about as well."""
    inside = shared_areas(joined.boxes_xyxy, whole.boxes_xyxy) >= COVERED * areas(joined.boxes_xyxy)[:, None]
    about_as_good = 2 * whole.scores >= joined.scores[:, None]
    return joined[~(inside & about_as_good).any(axis=1)]


def _put_together(pieces: Detections) -> Detections:
    """Of one class. Each piece, the best first, grows over those it meets that score about as well."""
    boxes = pieces.boxes_xyxy.copy()
    free = np.ones(len(pieces), bool)
    kept = np.zeros(len(pieces), bool)
    for row in range(len(pieces)):
        if not free[row]:
            continue
        kept[row] = True
        free[row] = False
        about_as_good = 2 * pieces.scores >= pieces.scores[row]
        while True:
            smaller = np.minimum(areas(boxes), areas(boxes[row, None]))
            overlapping = shared_areas(boxes[row, None], boxes)[0] > SAME_OBJECT * smaller
            met = free & about_as_good & overlapping
            if not met.any():
                break
            free &= ~met
            met[row] = True
            boxes[row, :2] = boxes[met, :2].min(axis=0)
            boxes[row, 2:] = boxes[met, 2:].max(axis=0)
    return replace(pieces, boxes_xyxy=boxes)[kept]
