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
    errors = []
    for old, new in zip(before, after, strict=True):
        output_range = max(1, abs(old).max())
        errors.append(abs(old - new).max() / output_range)
    error = float(np.max(errors))
    if np.isnan(error) or error > tolerance:
        raise SlimlabError(
            f"{step} changed the model's outputs by {error:.2g}, past the limit of {tolerance}"
        )
    return error
