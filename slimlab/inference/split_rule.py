"""How a set without splits is divided. A model carries it, so its training photos never score it."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class SplitRule:
    __pydantic_config__ = {"extra": "forbid"}

    seed: int = 0
    group: str | None = None  # photos whose names give the same match of this pattern stay together

    def __post_init__(self) -> None:
        try:
            re.compile(self.group or "")
        except re.error as error:
            raise ValueError(f"group '{self.group}' is not a regular expression: {error}") from None
