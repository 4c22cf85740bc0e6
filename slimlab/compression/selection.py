"""Choosing the channels to remove: network slimming's global ranking (Liu et al. 2017), in aligned blocks."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np


class _Block(NamedTuple):
    """Channels of one group that go or stay together."""

    group: str
    channels: np.ndarray
    mean_score: float
    better_share: float  # of the group's channels, those that rank above the block


def select_by_ratio(scores: Mapping[str, np.ndarray], ratio: float, align: int) -> dict[str, list[int]]:
    """The channels to remove from each group, so that `ratio` of all are gone, to the nearest block.

    Within a group, channels are sorted into blocks of `align`, and the best block always stays. The
    blocks with the lowest mean score in the whole network go first. Tied groups lose equal shares.
    """
    blocks = []
    for group, group_scores in scores.items():
        blocks += _removable_blocks(group, group_scores, align)
    blocks.sort(key=lambda block: (block.mean_score, -block.better_share))

    removed: dict[str, list[int]] = {group: [] for group in scores}
    still_to_remove = ratio * sum(len(group_scores) for group_scores in scores.values())
    for block in blocks:
        if still_to_remove < len(block.channels) / 2:
            break
        removed[block.group] += block.channels.tolist()
        still_to_remove -= len(block.channels)
    return {group: sorted(channels) for group, channels in removed.items()}


def _removable_blocks(group: str, scores: np.ndarray, align: int) -> list[_Block]:
    """All of a group's blocks but the best."""
    best_first = np.argsort(-scores, kind="stable")
    blocks = []
    for start in range(align, len(scores), align):
        channels = best_first[start : start + align]
        mean_score = float(scores[channels].mean(dtype=np.float64))
        blocks.append(_Block(group, channels, mean_score, better_share=start / len(scores)))
    return blocks
