"""From what a network saw in each view of a photo to one list of objects."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from slimlab.inference.detections import (
    CANDIDATES_PER_DETECTION,
    Detections,
    areas,
    box_sizes,
    shared_areas,
    suppress,
)
from slimlab.inference.letterbox import Letterbox, Tiling

SEAM_PX = 2  # of the input: a box this near a tile's edge may go on beyond it
SAME_OBJECT = 0.3  # the share of the smaller of two cut boxes that they must have in common
COVERED = 0.7  # the share of a box made of pieces that must lie in a whole one, for it to be dropped
ABOUT_AS_GOOD = 0.5  # of another box's score


def merge_views(
    views: Sequence[Letterbox], seen: Sequence[Detections], tiling: Tiling | None, nms_iou: float, limit: int
) -> Detections:
    """`seen` has each view's candidates in input pixels, the best first.

    The result is in pixels of the photo, and has up to `limit` of each class.
    An object narrower than the overlap lies whole in some tile, so that tile speaks for it. A wider one
    comes from the view of the whole photo, or is put together from its pieces.
    """
    found_by_view = []
    for view, candidates in zip(views, seen, strict=True):
        kept = suppress(candidates, nms_iou, limit)
        found_by_view.append(replace(kept, boxes_xyxy=view.to_photo(kept.boxes_xyxy)))
    photo_view, *tiles = views
    in_photo, *found_by_tile = found_by_view
    if tiling is None or not tiles:
        return in_photo

    overlap_px = tiling.size * tiling.overlap
    is_wide = box_sizes(in_photo.boxes_xyxy).max(axis=1) >= overlap_px
    whole_objects = [in_photo[is_wide]]
    pieces = []
    for tile, in_tile in zip(tiles, found_by_tile, strict=True):
        uncut, cut = _split_at_seams(in_tile, tile, photo_view, overlap_px)
        whole_objects.append(uncut)
        pieces.append(cut)

    best_whole = _best_of_each_class(whole_objects, limit * CANDIDATES_PER_DETECTION)
    kept = suppress(best_whole, nms_iou, limit)
    best_pieces = _best_of_each_class(pieces, limit)
    objects = [kept]
    for rows in best_pieces.rows_by_class():
        joined = _put_together(best_pieces[rows])
        same_class = kept[kept.class_ids == joined.class_ids[0]]
        objects.append(_not_covered(joined, same_class))
    return suppress(Detections.joined(objects).best_first(), nms_iou, limit)


def _split_at_seams(
    found: Detections, tile: Letterbox, photo_view: Letterbox, overlap_px: float
) -> tuple[Detections, Detections]:
    """A tile's boxes that no seam cuts, and the pieces of objects that are too wide for any one tile."""
    seam_px = SEAM_PX / tile.scale_xyxy  # in the photo
    is_seam = np.not_equal(tile.window_xyxy, photo_view.window_xyxy)  # the photo's own edges cut nothing
    is_at_seam = is_seam & (abs(found.boxes_xyxy - tile.window_xyxy) < seam_px)
    is_cut_xy = is_at_seam[:, :2] | is_at_seam[:, 2:]
    is_narrow_xy = box_sizes(found.boxes_xyxy) < overlap_px - 2 * seam_px[:2]

    is_cut = is_cut_xy.any(axis=1)
    next_tile_sees_more = (is_cut_xy & is_narrow_xy).any(axis=1)
    return found[~is_cut], found[is_cut & ~next_tile_sees_more]


def _best_of_each_class(parts: Sequence[Detections], count: int) -> Detections:
    found = Detections.joined(parts).best_first()
    is_kept = np.zeros(len(found), bool)
    for rows in found.rows_by_class():
        is_kept[rows[:count]] = True
    return found[is_kept]


def _not_covered(joined: Detections, whole: Detections) -> Detections:
    """Those of `joined` that lie in no box of `whole` that scores about as well."""
    intersections = shared_areas(joined.boxes_xyxy, whole.boxes_xyxy)
    is_inside = intersections >= COVERED * areas(joined.boxes_xyxy)[:, None]
    is_about_as_good = whole.scores >= ABOUT_AS_GOOD * joined.scores[:, None]
    is_covered = (is_inside & is_about_as_good).any(axis=1)
    return joined[~is_covered]


def _put_together(pieces: Detections) -> Detections:
    """Of one class. Each piece, the best first, grows over those it meets that score about as well."""
    boxes = pieces.boxes_xyxy.copy()
    is_free = np.ones(len(pieces), bool)
    is_kept = np.zeros(len(pieces), bool)
    for row in range(len(pieces)):
        if not is_free[row]:
            continue
        is_kept[row] = True
        is_free[row] = False
        is_about_as_good = pieces.scores >= ABOUT_AS_GOOD * pieces.scores[row]
        while True:
            is_taken = is_free & is_about_as_good & _overlaps(boxes[row], boxes)
            if not is_taken.any():
                break
            is_free &= ~is_taken
            group = np.vstack([boxes[row], boxes[is_taken]])
            boxes[row, :2] = group[:, :2].min(axis=0)
            boxes[row, 2:] = group[:, 2:].max(axis=0)
    return replace(pieces, boxes_xyxy=boxes)[is_kept]


def _overlaps(box_xyxy: np.ndarray, others_xyxy: np.ndarray) -> np.ndarray:
    """Which of the others (n, 4) share enough with one box (4,) to be part of the same object."""
    smaller_areas = np.minimum(areas(others_xyxy), areas(box_xyxy[None]))
    intersections = shared_areas(box_xyxy[None], others_xyxy)[0]
    return intersections > SAME_OBJECT * smaller_areas
