"""Finds classes that differ only by direction, as left does from right, and what would confuse them.

An orientation confuses two classes if their objects lie nearest to their own class as they are, and among
the other class once they are turned. Names such as `left` and `right` are evidence too.
"""

import itertools
import re
from collections.abc import Iterator, Sequence

import numpy as np

from slimlab.data.augment.object_maps import Objects, sample_objects, turned
from slimlab.data.augment.orientation import FLIP, HALF_TURN, MIRROR, ORIENTATIONS, QUARTER_TURN, Orientation
from slimlab.data.resized import Resized

Confusions = dict[Orientation, tuple[str, str]]  # for each, two classes that it confuses

NEIGHBOUR_SHARE = 0.2  # an object's distance to a class is its mean distance to this nearest share of it
MIN_Z_SCORE = 4.0
MIN_SWAPPED = 0.7  # the share of a class that must land in the other
MIN_SWAPPED_BACK = 0.2  # and the rise in the share of the other, under the inverse orientation
MAX_GAP_LEFT = 0.4  # the share of the gap between the classes that the turned objects may leave
TRAITS_DECIDE = 0.8  # classes are safe if colour and size tell this share of their objects apart
TRAIT_UNITS = np.array([40, 40, 40, 0.5])  # about how far augmentation moves them
TRAIT_MARGIN = 0.3  # in those units; a smaller difference would not last through augmentation

_OPPOSITES = {
    (MIRROR, HALF_TURN): [("left", "right"), ("左", "右")],
    (FLIP, HALF_TURN): [("up", "down"), ("upward", "downward"), ("upper", "lower"), ("上", "下")],
    (QUARTER_TURN,): [("horizontal", "vertical"), ("横", "竖")],
}
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W_]")


def find_confusions(views: Sequence[Resized], classes: Sequence[str]) -> Confusions:
    confusions: Confusions = {}
    if len(classes) < 2:
        return confusions
    objects = sample_objects(views)
    by_looks = _confused_by_looks(objects) if objects else ()
    for orientation, first, second in itertools.chain(by_looks, _confused_by_name(classes)):
        names = classes[min(first, second)], classes[max(first, second)]
        confusions.setdefault(orientation, names)
        confusions.setdefault(orientation.inverse(), names)
    return confusions


def _confused_by_name(classes: Sequence[str]) -> Iterator[tuple[Orientation, int, int]]:
    """Pairs whose names are the same but for a direction, as `turn_left` and `turn_right` are."""
    class_ids = {tuple(map(str.lower, _WORD.findall(name))): index for index, name in enumerate(classes)}
    for orientations, opposites in _OPPOSITES.items():
        for (one, other), words in itertools.product(opposites, class_ids):
            opposite_name = tuple(other if word == one else word for word in words)
            if one in words and opposite_name in class_ids:
                for orientation in orientations:
                    yield orientation, class_ids[words], class_ids[opposite_name]


def _confused_by_looks(objects: Objects) -> Iterator[tuple[Orientation, int, int]]:
    class_ids = np.unique(objects.class_ids)
    members = objects.class_ids == class_ids[:, None]  # (classes, n)
    traits = objects.traits / TRAIT_UNITS
    trait_distances = np.linalg.norm(traits[:, None] - traits, axis=2)
    to_classes = _distances_to_classes(trait_distances, members)
    mistaken = _share_nearer(to_classes + TRAIT_MARGIN * members.T, members)
    safe = (mistaken + mistaken.T) / 2 <= 1 - TRAITS_DECIDE
    for maps in objects.maps:
        for orientation, swapped in _swapped_pairs(maps, members):
            for first, second in np.argwhere(swapped & ~safe):
                yield orientation, class_ids[first], class_ids[second]


def _swapped_pairs(maps: np.ndarray, members: np.ndarray) -> Iterator[tuple[Orientation, np.ndarray]]:
    """For each orientation, a table (classes, classes) of whether it turns the one into the other."""
    upright = turned(maps, ORIENTATIONS[0])
    counts = members.sum(axis=1)
    nearer = {}
    mean_distance = {}
    for orientation in ORIENTATIONS:
        distances = _distances_to_classes(1 - turned(maps, orientation) @ upright.T, members)
        nearer[orientation] = _share_nearer(distances, members)
        mean_distance[orientation] = members @ distances / counts[:, None]

    mistaken = nearer[ORIENTATIONS[0]]
    spread = mean_distance[ORIENTATIONS[0]].diagonal()
    gap = mean_distance[ORIENTATIONS[0]] - spread
    pair_counts = counts[:, None] + counts
    for orientation in ORIENTATIONS[1:]:
        forth = nearer[orientation]
        back = nearer[orientation.inverse()].T
        # Two proportions, each over the objects of both classes.
        before = (mistaken * counts[:, None] + mistaken.T * counts) / pair_counts
        after = (forth * counts[:, None] + back * counts) / pair_counts
        pooled = (before + after) / 2
        z_score = (after - before) / np.sqrt(2 * pooled * (1 - pooled) / pair_counts + 1e-9)
        # A turned object can be nearer to the other class, and yet look like neither.
        lands_among = mean_distance[orientation] - spread < MAX_GAP_LEFT * gap
        both_ways = (forth >= MIN_SWAPPED) & (back - mistaken.T >= MIN_SWAPPED_BACK)
        yield orientation, (z_score >= MIN_Z_SCORE) & both_ways & lands_among


def _distances_to_classes(distances: np.ndarray, members: np.ndarray) -> np.ndarray:
    """From distances between objects (n, n) to (n, classes). No object is its own neighbour."""
    np.fill_diagonal(distances, np.inf)
    columns = []
    for member in members:
        neighbours = max(1, round(NEIGHBOUR_SHARE * member.sum()))
        columns.append(np.sort(distances[:, member], axis=1)[:, :neighbours].mean(axis=1))
    return np.stack(columns, axis=1)


def _share_nearer(distances: np.ndarray, members: np.ndarray) -> np.ndarray:
    """(classes, classes): the share of a row's objects that are nearer to the column than to their own.

    A tie counts half.
    """
    own = distances[np.arange(len(distances)), members.argmax(axis=0)]
    nearer = (np.sign(own[:, None] - distances) + 1) / 2
    return members @ nearer / members.sum(axis=1, keepdims=True)
