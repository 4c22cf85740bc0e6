"""The features of every photo of a set, each decoded once, and the pairs that are worth comparing."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from slimlab.core.errors import InputError
from slimlab.core.parallel import map_in_chunks
from slimlab.data.dataset import Sample
from slimlab.data.image_cache import ImageCache
from slimlab.data.twins.comparison import Features
from slimlab.data.twins.keypoints import Keypoints
from slimlab.data.twins.neighbours import Matches, near_codes
from slimlab.data.twins.sketches import BLANK, sketch
from slimlab.data.twins.thumbnails import Thumbnail

MAX_CODE_DISTANCE = 26
MIN_VOTES = 36  # a pair of keypoints has a vote for each bit by which it is nearer than that, and one more
MIN_CODE_DISTANCE = 12
FEW_PHOTOS = 700
CHANCE_MATCHES = 0.05
MAX_CANDIDATES = 5
MIN_BATCH_PHOTOS = 300
MAX_BATCHES = 6


class _Codes(NamedTuple):
    codes: np.ndarray  # uint64 (n, words)
    owners: np.ndarray  # the row of the photo that each comes from


class FeatureIndex:
    """Photos go by their row in `samples`. Those that cannot be decoded are in `errors`."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self.errors: dict[int, InputError] = {}
        self.sketches = np.full((len(samples), 2, 8), BLANK, np.uint64)
        self._keypoints: dict[int, Keypoints] = {}
        self._thumbnails: dict[int, tuple[Callable[[], np.ndarray], np.ndarray]] = {}
        cache = ImageCache()

        def add(row: int) -> None:
            try:
                thumbnail = Thumbnail.of(samples[row])
            except InputError as error:
                self.errors[row] = error
                return
            self.sketches[row] = sketch(thumbnail)
            self._keypoints[row] = Keypoints.of(thumbnail.grey)
            self._thumbnails[row] = cache.put(thumbnail.grey), thumbnail.boxes_xyxy

        # Every core has a thread here already. Those of BLAS would spin beside them, and double the time.
        with threadpool_limits(1, user_api="blas"):
            map_in_chunks(add, range(len(samples)))

    def features(self, row: int) -> Features:
        load_grey, boxes_xyxy = self._thumbnails[row]
        return Features(Thumbnail(load_grey(), boxes_xyxy), self._keypoints[row], self.sketches[row])

    def candidates(self, rows: Sequence[int], references: Sequence[int]) -> dict[int, list[int]]:
        """For each of `rows`, the few others among `references` that are most like it, the best first."""
        if not references:
            return {}
        keypoint_codes = self._keypoint_codes(references, 1)
        sketch_codes = self._sketch_codes(references, 1)
        # Batches bound the memory that matches take. Each sorts the references anew, so they are few.
        batch_size = max(MIN_BATCH_PHOTOS, math.ceil(len(references) / MAX_BATCHES))
        candidates: dict[int, list[int]] = {}
        for start in range(0, len(rows), batch_size):
            batch = rows[start : start + batch_size]
            candidates |= self._most_voted(batch, keypoint_codes, sketch_codes, len(references))
        return candidates

    def _most_voted(
        self, rows: Sequence[int], keypoint_codes: _Codes, sketch_codes: _Codes, reference_count: int
    ) -> dict[int, list[int]]:
        by_keypoints = _matches(
            self._keypoint_codes(rows, 2), keypoint_codes, _keypoint_limit(reference_count)
        )
        limit = _sketch_limit(reference_count)
        by_sketches = _matches(self._sketch_codes(rows, 8), sketch_codes, limit)
        keypoint_votes = MAX_CODE_DISTANCE + 1 - by_keypoints.distances
        sketch_votes = MIN_VOTES * (1 + (limit - by_sketches.distances) / 3)

        count = len(self.sketches)
        voted_for = np.concatenate(
            [one.queries * count + one.references for one in (by_keypoints, by_sketches)]
        )
        pairs, pair_of_vote = np.unique(voted_for, return_inverse=True)
        totals = np.bincount(pair_of_vote, np.concatenate([keypoint_votes, sketch_votes]))
        (enough,) = np.nonzero(totals >= MIN_VOTES)
        best_first = pairs[enough[np.argsort(-totals[enough], kind="stable")]]

        candidates: dict[int, list[int]] = defaultdict(list)
        for pair in best_first.tolist():
            row, reference = divmod(pair, count)
            if len(candidates[row]) < MAX_CANDIDATES:
                candidates[row].append(reference)
        return candidates

    def _keypoint_codes(self, rows: Sequence[int], sides: int) -> _Codes:
        """With two `sides`, also those of the mirrored photos."""
        parts = [self._keypoints[row].codes[:, :sides] for row in rows]
        codes = np.concatenate(parts)
        owners = np.repeat(np.array(rows, np.int32), [sides * len(part) for part in parts])
        return _Codes(codes.reshape(-1, codes.shape[-1]), owners)

    def _sketch_codes(self, rows: Sequence[int], variants: int) -> _Codes:
        codes = self.sketches[rows, :, :variants].ravel()
        owners = np.repeat(rows, 2 * variants)
        return _Codes(codes[codes != BLANK, None], owners[codes != BLANK])


def _matches(queries: _Codes, references: _Codes, max_distance: int) -> Matches:
    """Between different photos, which stand in the result in place of their codes."""
    found = near_codes(queries.codes, references.codes, max_distance, (queries.owners, references.owners))
    ours = queries.owners[found.queries].astype(np.int64)
    return Matches(ours, references.owners[found.references], found.distances)


def _keypoint_limit(references: int) -> int:
    """The more photos there are, the nearer two codes come by chance. Two bits less halve such pairs."""
    doublings = max(0, math.log2(references / FEW_PHOTOS))
    return max(MIN_CODE_DISTANCE, round(MAX_CODE_DISTANCE - 2 * doublings))


def _sketch_limit(references: int) -> int:
    """The greatest distance at which a photo has under `CHANCE_MATCHES` with unrelated ones."""
    comparisons = 2 * 8 * 2 * references
    chances = accumulate(math.comb(64, distance) / 2**64 for distance in range(65))
    return sum(chance * comparisons <= CHANCE_MATCHES for chance in chances) - 1
