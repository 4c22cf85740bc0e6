"""Why a model cannot be imported."""


class Misfit(Exception):
    """Their structure is not ours. The message says how it differs."""


def other_block(kind: str) -> Misfit:
    """For a block of their class `kind` that is unknown, or does not belong where it is."""
    return Misfit(f"it has a {kind} block where the stock model has another")


def other_depth() -> Misfit:
    """For a block that repeats its units another number of times."""
    return Misfit("its blocks have another depth than any of the five scales")
