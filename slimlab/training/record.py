"""How a training went, and which of its validations was the best."""

from dataclasses import dataclass, field
from typing import Any

Entry = dict[str, Any]  # of one validation: step, epoch, loss, ap50, ap and confidence


@dataclass
class Record:
    """How a training went."""

    steps: int = 0
    seconds: float = 0.0
    history: list[Entry] = field(default_factory=list)
    kept: Entry = field(default_factory=dict)  # the entry of the weights that were returned

    def is_best(self, entry: Entry) -> bool:
        """Whether its score is the best yet, with neither AP below that of the weights that came in."""
        if not self.kept:
            return True
        first = self.history[0]
        start_competes = first["step"] == 0
        if start_competes and (entry["ap50"] < first["ap50"] or entry["ap"] < first["ap"]):
            return False
        return _score(entry) >= _score(self.kept)


def _score(entry: Entry) -> float:
    return (entry["ap50"] + entry["ap"]) / 2
