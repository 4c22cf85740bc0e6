"""Writing a model's training photos into its memory, and recognising them by content in any folder."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from slimlab.core.parallel import map_in_chunks
from slimlab.data.dataset import Dataset, Sample
from slimlab.data.twins.neighbours import near_codes
from slimlab.data.twins.sketches import BLANK, sketch
from slimlab.data.twins.thumbnails import Thumbnail
from slimlab.inference.model_info import ModelInfo
from slimlab.inference.seen_photos import DIGEST_BYTES, UNKNOWN, SeenPhotos

# Of a sketch's 64 bits. Two unrelated photos come within 9 about once in 500 million times.
MAX_DISTANCE = 9
MIN_DISTANCE = 3
MARGIN = 4
LOOK_ALIKE_QUANTILE = 0.05


def photos_seen_by(model: ModelInfo, dataset: Dataset) -> SeenPhotos:
    """A model that knows none of a set's classes was not trained on that set, wherever it comes from."""
    if model.seen == UNKNOWN and dataset.rebuilt_past:
        return dataset.rebuilt_past
    knows_a_class = any(place >= 0 for place in dataset.places_in(model.classes))
    return model.seen if knows_a_class else replace(model.seen, complete=True)


def remember(dataset: Dataset, least_distance: int = 0) -> SeenPhotos:
    """The training photos, each by a code that fits none of the set's other photos.

    That is the sketch of the whole photo, unless other photos look like it, as those from a fixed camera do.
    Then it is the file's digest, and the sketch of the labelled objects if that one is unlike the others.
    `least_distance` is the `max_distance` of a memory that this one will join.
    """
    train = dataset.splits["train"]
    ours = _sketches(train)[:, :, 0]
    others = _sketches([*dataset.splits["val"], *dataset.splits["test"]])
    max_distance = max(_max_distance(ours, others), least_distance)
    is_telling = (ours != BLANK) & (_distances(ours, others) > max_distance + MARGIN)

    sketches = []
    digests = []
    for sample, (whole, objects), (whole_tells, objects_tell) in zip(train, ours, is_telling, strict=True):
        if whole_tells:
            sketches.append(whole)
            continue
        digests.append(_short(sample.picture.digest()))
        if objects_tell:
            sketches.append(objects)
    return SeenPhotos.of(True, (code.astype("<u8").tobytes() for code in sketches), digests, max_distance)


def recognised(seen: SeenPhotos, sketches: np.ndarray, digests: Sequence[str]) -> set[int]:
    """The rows of the photos that `seen` holds, given their `sketches` (n, 2, 8) and their `digests`."""
    known_sketches = np.frombuffer(b"".join(seen.sketch_codes()), "<u8")
    matches = _distances(sketches, known_sketches) <= seen.max_distance
    rows = set(np.flatnonzero(matches.any(axis=(1, 2))).tolist())
    known_digests = set(seen.digest_codes())
    return rows | {row for row, digest in enumerate(digests) if _short(digest) in known_digests}


def _sketches(samples: Sequence[Sample]) -> np.ndarray:
    found = map_in_chunks(lambda sample: sketch(Thumbnail.of(sample)), samples)
    return np.array(found, np.uint64).reshape(-1, 2, 8)


def _max_distance(ours: np.ndarray, others: np.ndarray) -> int:
    """Less than usual where the set's scenes are so plain that new ones would pass for training photos."""
    for kind in range(2):  # the whole photos, or else their objects
        nearest = _distances(others[:, kind], ours[:, kind]).min(axis=1)
        room = int(np.quantile(nearest, LOOK_ALIKE_QUANTILE)) - MARGIN - 1
        if room >= MIN_DISTANCE:
            return min(room, MAX_DISTANCE)
    return MIN_DISTANCE


def _distances(codes: np.ndarray, references: np.ndarray) -> np.ndarray:
    """For each of `codes`, the distance to the nearest of `references`, or 64 if none is near."""
    matches = near_codes(codes.reshape(-1, 1), references[references != BLANK, None], MAX_DISTANCE + MARGIN)
    nearest = np.full(codes.size, 64)
    np.minimum.at(nearest, matches.queries, matches.distances)
    return np.where(codes == BLANK, 64, nearest.reshape(codes.shape))


def _short(digest: str) -> bytes:
    return hashlib.sha256(digest.encode()).digest()[:DIGEST_BYTES]
