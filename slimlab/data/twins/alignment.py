"""Ways to lay one thumbnail over another. Each is a (2, 3) affine map from our pixels to theirs."""

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np

from slimlab.data.twins.keypoints import Keypoints
from slimlab.data.twins.neighbours import hamming

MAX_CODE_DISTANCE = 34
MAX_DISTANCE_RATIO = 0.85  # of a match to the runner-up; the corners of a plain shape all look alike
MIN_INLIERS = 4
INLIER_PX = 3.0
MAX_ZOOM = 4.0
_ESTIMATORS = (cv2.estimateAffinePartial2D, MIN_INLIERS), (cv2.estimateAffine2D, MIN_INLIERS + 2)
_REFINING = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 2e-3


def whole_frame_map(variant: int, our_wh: tuple[int, int], their_wh: tuple[int, int]) -> np.ndarray:
    """Corner on corner, in the flip or turn that has this number among our sketches."""
    transposed, flipped, mirrored = list(product((False, True), repeat=3))[variant]
    linear = np.diag([-1.0 if mirrored else 1.0, -1.0 if flipped else 1.0])
    if transposed:
        linear = linear[:, ::-1]
    linear = np.diag(their_wh) @ linear / our_wh
    our_centre = (np.array(our_wh) - 1) / 2
    their_centre = (np.array(their_wh) - 1) / 2
    return np.column_stack([linear, their_centre - linear @ our_centre])


def keypoint_maps(ours: Keypoints, theirs: Keypoints) -> Iterator[np.ndarray]:
    """The maps on which most keypoints agree: with and without a stretch, and with and without a mirror."""
    if min(len(ours.codes), len(theirs.codes)) < MIN_INLIERS:
        return
    for side, mirror in enumerate(([1, 1], [-1, 1])):
        distances = hamming(ours.codes[:, None, side], theirs.codes[None, :, 0])
        best, runner_up = np.sort(distances, axis=1)[:, :2].T
        is_clear = (best <= MAX_CODE_DISTANCE) & (best < MAX_DISTANCE_RATIO * runner_up)
        if is_clear.sum() < MIN_INLIERS:
            continue
        sources = (ours.points_xy[is_clear] * mirror).astype(np.float32)
        targets = theirs.points_xy[distances[is_clear].argmin(axis=1)]
        for estimate, min_inliers in _ESTIMATORS:
            matrix, inliers = estimate(sources, targets, ransacReprojThreshold=INLIER_PX, maxIters=100)
            if matrix is None or not 1 / MAX_ZOOM < zoom_of(matrix) < MAX_ZOOM:
                continue
            # A keypoint with two main directions is listed twice.
            if len(set(targets[inliers[:, 0] > 0, 0].tolist())) >= min_inliers:
                yield matrix * [*mirror, 1]


def refined(matrix: np.ndarray, ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    """The nearby map under which two images correlate best (Evangelidis and Psarakis 2008)."""
    try:
        start = matrix.astype(np.float32)
        return cv2.findTransformECC(ours, theirs, start, cv2.MOTION_AFFINE, _REFINING)[1]
    except cv2.error:  # it does not converge on unrelated images
        return matrix


def zoom_of(matrix: np.ndarray) -> float:
    """Their pixels for each of ours, along a side."""
    (a, b, _), (c, d, _) = matrix.tolist()
    return abs(a * d - b * c) ** 0.5
