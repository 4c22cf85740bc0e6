"""The features of every photo of a set, each decoded once, and the pairs that are worth comparing."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from slimlab.core.errors import InputError
from slimlab.core.parallel import map_in_chunks
from slimlab.data.dataset import Sample
from slimlab.data.shelf import Shelf
from slimlab.data.twins.comparison import Features
from slimlab.data.twins.keypoints import Keypoints
from slimlab.data.twins.neighbours import near_codes
from slimlab.data.twins.sketches import BLANK, sketch
from slimlab.data.twins.thumbnails import Thumbnail

MAX_CODE_DISTANCE = 26
MIN_VOTES = 36  # a match has a vote for each bit by which it is nearer than the limit, and one more
MAX_SKETCH_DISTANCE = 16
SKETCH_VOTES = 12  # what a sketch's vote is worth beside a keypoint's
MAX_CANDIDATES = 5


class FeatureIndex:
    """Photos go by their row in `samples`. Those that cannot be decoded are in `errors`."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self.errors: dict[int, InputError] = {}
        self.sketches = np.full((len(samples), 2, 8), BLANK, np.uint64)
        self._keypoints: dict[int, Keypoints] = {}
        self._thumbnails: dict[int, tuple[Callable[[], np.ndarray], np.ndarray]] = {}
        cache = Shelf()

        def add(row: int) -> None:
            try:
                thumbnail = Thumbnail.of(samples[row])
            except InputError as error:
                self.errors[row] = error
                return
            self.sketches[row] = sketch(thumbnail)
            self._keypoints[row] = Keypoints.of(thumbnail.grey)
            self._thumbnails[row] = cache.put(thumbnail.grey), thumbnail.boxes_xyxy

        map_in_chunks(add, range(len(samples)))

    def features(self, row: int) -> Features:
        load_grey, boxes_xyxy = self._thumbnails[row]
        return Features(Thumbnail(load_grey(), boxes_xyxy), self._keypoints[row], self.sketches[row])

    def candidates(self, rows: Sequence[int], references: Sequence[int]) -> dict[int, list[int]]:
        """For each of `rows`, the few others among `references` that are most like it, the best first."""
        if not rows or not references:
            return {}
        by_keypoints = _votes(self._codes(rows, 2), self._codes(references, 1), MAX_CODE_DISTANCE, 1)
        by_sketches = _votes(
            self._sketch_codes(rows, 8), self._sketch_codes(references, 1), MAX_SKETCH_DISTANCE, SKETCH_VOTES
        )
        ours, theirs, votes = np.hstack([by_keypoints, by_sketches])
        pairs, pair_of_vote = np.unique(ours * len(self.sketches) + theirs, return_inverse=True)
        totals = np.bincount(pair_of_vote, votes)
        (enough,) = np.nonzero(totals >= MIN_VOTES)
        best_first = pairs[enough[np.argsort(-totals[enough], kind="stable")]]

        candidates: dict[int, list[int]] = defaultdict(list)
        for row, reference in np.column_stack(np.divmod(best_first, len(self.sketches))).tolist():
            if row != reference and len(candidates[row]) < MAX_CANDIDATES:
                candidates[row].append(reference)
        return candidates

    def _codes(self, rows: Sequence[int], sides: int) -> tuple[np.ndarray, np.ndarray]:
        """Their keypoints' codes, with two `sides` also mirrored, and the row that each comes from."""
        parts = [self._keypoints[row].codes[:, :sides] for row in rows]
        codes = np.concatenate(parts)
        owners = np.repeat(np.array(rows, np.int32), [sides * len(part) for part in parts])
        return codes.reshape(-1, codes.shape[-1]), owners

    def _sketch_codes(self, rows: Sequence[int], variants: int) -> tuple[np.ndarray, np.ndarray]:
        codes = self.sketches[rows, :, :variants].ravel()
        owners = np.repeat(rows, 2 * variants)
        return codes[codes != BLANK, None], owners[codes != BLANK]


def _votes(
    queries: tuple[np.ndarray, np.ndarray],
    references: tuple[np.ndarray, np.ndarray],
    max_distance: int,
    weight: int,
) -> np.ndarray:
    """(3, matches): the photo that each is from, the photo that it is to, and its votes."""
    query_codes, query_owners = queries
    reference_codes, reference_owners = references
    matches = near_codes(query_codes, reference_codes, max_distance)
    votes = weight * (max_distance + 1 - matches.distances.astype(np.int64))
    return np.stack([query_owners[matches.queries], reference_owners[matches.references], votes])
