"""The check that a transform which should change nothing has changed nothing."""

from collections.abc import Sequence

import numpy as np

from slimlab.core.errors import SlimlabError

TOLERANCE = 1e-3


def check_agreement(
    step: str, before: Sequence[np.ndarray], after: Sequence[np.ndarray], tolerance: float = TOLERANCE
) -> float:
    """The largest difference, as a share of each output's range (at least 1). Raises past `tolerance`."""
    if [old.shape for old in before] != [new.shape for new in after]:
        raise SlimlabError(f"{step} changed the shapes of the model's outputs")
    shares = [abs(old - new).max() / max(1, abs(old).max()) for old, new in zip(before, after, strict=True)]
    if not (error := float(np.max(shares))) <= tolerance:
        raise SlimlabError(
            f"{step} changed the model's outputs by {error:.2g}, past the limit of {tolerance}"
        )
    return error
