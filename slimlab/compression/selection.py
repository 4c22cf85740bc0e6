"""Choosing the channels to remove: network slimming's global ranking (Liu et al. 2017), in aligned blocks."""

from collections.abc import Mapping

import numpy as np


def select_by_ratio(scores: Mapping[str, np.ndarray], ratio: float, align: int) -> dict[str, list[int]]:
    """The channels to remove from each group, so that `ratio` of all are gone, to the nearest block.

    Within a group, channels are sorted into blocks of `align`, and the best block always stays. The
    blocks with the lowest mean score in the whole network go first. Tied groups lose equal shares.
    """
    blocks = []
    for name, values in scores.items():
        best_first = np.argsort(-values, kind="stable")
        for start in range(align, len(values), align):
            channels = best_first[start : start + align]
            blocks.append(
                (float(values[channels].mean(dtype=np.float64)), -start / len(values), name, channels)
            )

    removed: dict[str, list[int]] = {name: [] for name in scores}
    remaining = ratio * sum(map(len, scores.values()))
    for *_, name, channels in sorted(blocks, key=lambda block: block[:2]):
        if remaining < len(channels) / 2:
            break
        removed[name] += channels.tolist()
        remaining -= len(channels)
    return {name: sorted(channels) for name, channels in removed.items()}
