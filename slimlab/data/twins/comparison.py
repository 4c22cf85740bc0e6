"""Whether two photos are twins: laid over each other, they show the same scene and the same objects."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from slimlab.data.twins.alignment import keypoint_maps, refined, whole_frame_map, zoom_of
from slimlab.data.twins.keypoints import Keypoints
from slimlab.data.twins.thumbnails import Thumbnail, detail

WINDOW = 7
MIN_OVERLAP = 0.5  # of either photo
MIN_CORRELATION = 0.6
# On a plain ground, the outlines of two stalks alone correlate well. So the less texture, the more is asked.
PLAIN_CORRELATION = 0.85
PLAIN_WHOLE_FRAME_CORRELATION = 0.7  # where no map was fitted to make them agree
PLAIN_ENERGY = 0.6  # the mean square of `detail`, which nears 1 with texture everywhere
TEXTURED_ENERGY = 0.9
OBJECT_AGREEMENT = 0.75  # the share of the scene's correlation that its objects must reach
MAX_OBJECT_RESIDUAL = 3  # how many times the scene's the disagreement at its objects may be
MIN_SCENE_RESIDUAL = 0.04
WORTH_REFINING = 0.25
MAX_FOLLOWED_OBJECTS = 8
MAX_SKETCH_DISTANCE = 20


@dataclass(frozen=True)
class Features:
    thumbnail: Thumbnail
    keypoints: Keypoints
    sketches: np.ndarray


def are_twins(ours: Features, theirs: Features, consecutive: bool) -> bool:
    """Photos that are `consecutive` in their folder may be frames, between which objects move a little."""
    for overlay, on_plain_ground in _overlays(ours, theirs):
        if overlay.shows_same_scene(MIN_CORRELATION if consecutive else on_plain_ground):
            return overlay.shows_same_objects() or (consecutive and overlay.shows_moved_objects())
    return False


def _overlays(ours: Features, theirs: Features) -> Iterator[tuple["_Overlay", float]]:
    """The cheapest first, each with the correlation that it needs on a plain ground."""
    distances = np.bitwise_count(ours.sketches[0] ^ theirs.sketches[0, 0])
    if distances.min() <= MAX_SKETCH_DISTANCE:
        matrix = whole_frame_map(int(distances.argmin()), ours.thumbnail.size_wh, theirs.thumbnail.size_wh)
        yield _Overlay(ours.thumbnail, theirs.thumbnail, matrix), PLAIN_WHOLE_FRAME_CORRELATION
    for matrix in keypoint_maps(ours.keypoints, theirs.keypoints):
        rough = _Overlay(ours.thumbnail, theirs.thumbnail, matrix)
        if rough.correlation >= PLAIN_CORRELATION:
            yield rough, PLAIN_CORRELATION
        elif rough.correlation >= WORTH_REFINING:
            yield rough.refined(), PLAIN_CORRELATION


class _Overlay:
    """Two thumbnails in the pixels of the one that shows the scene smaller, where both are as sharp."""

    def __init__(self, base: Thumbnail, other: Thumbnail, matrix: np.ndarray) -> None:
        if zoom_of(matrix) < 1:
            base, other = other, base
            matrix = cv2.invertAffineTransform(matrix)
        self.base = base
        self.other = other
        self.matrix = matrix
        zoom = zoom_of(matrix)
        shared = self._warped(np.ones_like(other.grey), cv2.BORDER_CONSTANT)
        self.overlap = cv2.countNonZero(shared) * max(1 / base.grey.size, zoom**2 / other.grey.size)
        # Near the rim, detail comes from what lies beyond it, such as the black corners of a turned copy.
        self.covered = cv2.erode(shared, np.ones((WINDOW, WINDOW), np.uint8)) > 0
        self.other_smoothed = _smoothed(other.grey, zoom)
        self.base_detail = detail(_smoothed(base.grey, 1), WINDOW)
        self.other_detail = detail(self._warped(self.other_smoothed, cv2.BORDER_REPLICATE), WINDOW)
        self.correlation = self._correlation_in(self.covered)

    def refined(self) -> "_Overlay":
        other_window = 2 * round(zoom_of(self.matrix) * WINDOW / 2 - 0.5) + 1
        matrix = refined(self.matrix, self.base_detail, detail(self.other_smoothed, other_window))
        if zoom_of(matrix) < 0.5:
            return self
        return max(self, _Overlay(self.base, self.other, matrix), key=lambda overlay: overlay.correlation)

    def shows_same_scene(self, on_plain_ground: float) -> bool:
        if self.overlap < MIN_OVERLAP or not self.covered.any():
            return False
        energy = np.square(self.base_detail[self.covered]).mean()
        needed = np.interp(energy, (PLAIN_ENERGY, TEXTURED_ENERGY), (on_plain_ground, MIN_CORRELATION))
        return self.correlation >= needed

    def shows_same_objects(self) -> bool:
        """A fixed camera shows the same scene in every photo, so the labelled places must agree too."""
        ours = self.base.object_mask() & self.covered
        theirs = self._other_objects() & self.covered
        if not (ours | theirs).any():
            return True
        correlation = self._correlation_in(ours | theirs)
        if correlation < OBJECT_AGREEMENT * self.correlation:
            return False
        # An object of a pixel or two hardly lowers that. If the labels differ, any sign of change counts.
        labels_agree = 2 * (ours & theirs).sum() >= (ours | theirs).sum()
        scene_residual = max(1 - self.correlation, MIN_SCENE_RESIDUAL)
        return labels_agree or 1 - correlation <= MAX_OBJECT_RESIDUAL * scene_residual

    def shows_moved_objects(self) -> bool:
        """Whether most objects are labelled again, and look the same, within half their size."""
        theirs = self._other_objects()
        scores = []
        for left, top, right, bottom in self.base.pixel_boxes()[:MAX_FOLLOWED_OBJECTS]:
            if not theirs[top:bottom, left:right].any():
                scores.append(0)
                continue
            reach = 1 + max(right - left, bottom - top) // 2
            rows = slice(max(0, top - reach), bottom + reach)
            columns = slice(max(0, left - reach), right + reach)
            template = self.base_detail[top:bottom, left:right]
            matches = cv2.matchTemplate(self.other_detail[rows, columns], template, cv2.TM_CCORR_NORMED)
            scores.append(matches.max())
        return bool(scores and np.median(scores) >= OBJECT_AGREEMENT * self.correlation)

    def _other_objects(self) -> np.ndarray:
        return self._warped(self.other.object_mask().astype(np.uint8), cv2.BORDER_CONSTANT) > 0

    def _warped(self, image: np.ndarray, border: int) -> np.ndarray:
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(image, self.matrix, self.base.size_wh, flags=flags, borderMode=border)

    def _correlation_in(self, mask: np.ndarray) -> float:
        ours = self.base_detail[mask]
        theirs = self.other_detail[mask]
        return float(ours @ theirs / np.sqrt((ours @ ours) * (theirs @ theirs) + 1e-6))


def _smoothed(grey: np.ndarray, zoom: float) -> np.ndarray:
    """Detail of a single pixel does not survive a shift by half of one."""
    return cv2.GaussianBlur(grey.astype(np.float32), (0, 0), 0.7 * zoom)
