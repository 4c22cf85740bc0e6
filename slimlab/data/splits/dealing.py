"""Deals groups of photos to the splits that a set lacks.

Each photo draws a lot from its content, and the lowest lots are held out. As no lot depends on a name or on
other photos, renaming or adding photos moves none out of training.
"""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Group:
    """Photos that stay together."""

    lots: tuple[float, ...]  # one for each photo
    own_lot: float
    classes: frozenset[int]  # that it has a box of
    is_seen: bool = False  # a model has trained on it, so it cannot be held out


def draw_lot(*content: object) -> float:
    """From 0 to 1."""
    digest = hashlib.sha256(ascii(content).encode()).digest()
    return int.from_bytes(digest[:8]) / 2**64


class Deal:
    def __init__(self, groups: Sequence[Group], held_out: Sequence[str], share: float) -> None:
        """Each of the splits `held_out` is to get about `share` of the photos."""
        self._groups = groups
        self._held_out = held_out
        self._share = share
        self._photos = sum(len(group.lots) for group in groups)
        self._held_photos = 0
        self._sides: list[str | None] = [None] * len(groups)
        self._holders: dict[int, list[int]] = defaultdict(list)
        for index in sorted(range(len(groups)), key=lambda index: max(groups[index].lots)):
            for class_id in groups[index].classes:
                self._holders[class_id].append(index)
        self._left_at_home = {class_id: len(holders) for class_id, holders in self._holders.items()}

    def sides(self) -> list[str | None]:
        """For each group its new split, or None if it stays where it is."""
        # A group goes only if all its photos would, so that adding a twin never takes a photo from training.
        self._hold_by_lot({index: max(group.lots) for index, group in enumerate(self._groups)})
        if self._is_short_of(0.5):  # as when most photos have twins
            groups = enumerate(self._groups)
            self._hold_by_lot({index: group.own_lot for index, group in groups if len(group.lots) > 1})
        if any(group.is_seen and max(group.lots) < self._total_share for group in self._groups):
            self._fill_from_unseen()
        self._spread_classes()
        return self._sides

    @property
    def _total_share(self) -> float:
        return self._share * len(self._held_out)

    def _is_short_of(self, part: float) -> bool:
        return self._held_photos < part * self._total_share * self._photos

    def _hold_by_lot(self, lots: dict[int, float]) -> None:
        most = self._photos * (1 + self._total_share) / 2
        for index in sorted(lots, key=lots.__getitem__):
            place = int(lots[index] / self._share)
            if place < len(self._held_out) and self._held_photos + len(self._groups[index].lots) <= most:
                self._hold(index, self._held_out[place])

    def _fill_from_unseen(self) -> None:
        """The lots have changed since a model was trained, as they do when photos are saved again."""
        by_lot = sorted(range(len(self._groups)), key=lambda index: self._groups[index].own_lot)
        turn = 0
        for index in by_lot:
            if self._is_short_of(1) and self._hold(index, self._held_out[turn % len(self._held_out)]):
                turn += 1

    def _spread_classes(self) -> None:
        """Gives each split each class, the rarest first, as far as there are groups for it."""
        for holders in sorted(
            self._holders.values(), key=lambda holders: (len(holders), self._lots(holders))
        ):
            for split in self._held_out:
                if all(self._sides[index] != split for index in holders):
                    self._bring(holders, split)

    def _lots(self, indices: list[int]) -> list[float]:
        return [self._groups[index].own_lot for index in indices]

    def _bring(self, holders: list[int], split: str) -> None:
        """From the other held-out split if that can spare a group, or else from home."""
        for index in holders:
            if self._sides[index] and self._is_spare(index):
                self._sides[index] = split
                return
        for index in sorted(holders, key=lambda index: len(self._groups[index].lots) > self._photos / 2):
            if self._hold(index, split):
                return

    def _is_spare(self, index: int) -> bool:
        side = self._sides[index]
        return all(
            sum(self._sides[holder] == side for holder in self._holders[class_id]) > 1
            for class_id in self._groups[index].classes
        )

    def _hold(self, index: int, split: str) -> bool:
        """Moves a group, unless it cannot go. The split that it comes from never loses a class."""
        group = self._groups[index]
        is_needed = any(self._left_at_home[class_id] < 2 for class_id in group.classes)
        if self._sides[index] or group.is_seen or is_needed:
            return False
        self._sides[index] = split
        self._held_photos += len(group.lots)
        for class_id in group.classes:
            self._left_at_home[class_id] -= 1
        return True
