"""How training images are changed, and which flips and turns a set of classes allows."""

import itertools
from collections.abc import Collection, Mapping

from pydantic import Field

from slimlab.data.augment.orientation import (
    EIGHTH_TURN,
    FLIP,
    MIRROR,
    QUARTER_TURN,
    TRANSPOSE,
    UNCHANGED,
    Orientation,
)
from slimlab.data.augment.photometric import Chance, Photometric, Spread

USUAL_CHANCES = {"mirror": 0.5, "rotate_90": 0.25, "rotate_45": 0.05}
_MOVES = {  # in the order in which they are applied
    "mirror": [MIRROR],
    "flip": [FLIP],
    "transpose": [TRANSPOSE],
    "rotate_90": [QUARTER_TURN, QUARTER_TURN.inverse()],
    "rotate_45": [EIGHTH_TURN, EIGHTH_TURN.inverse()],
}


class Augment(Photometric):
    mosaic: Chance = 1.0
    min_visible: Chance = 0.05  # of a cut box's area; labellers box objects that the frame cuts, too
    copy_paste: Chance = 0
    # None is the usual chance, or 0 where that would turn one class into another.
    mirror: Chance | None = None
    flip: Chance = 0  # top to bottom
    transpose: Chance = 0
    rotate_90: Chance | None = None
    rotate_45: Chance | None = None
    scale: Spread = 0.25
    shift: float = Field(0.1, ge=0, le=0.5)  # of the input size, for images outside a mosaic
    multi_scale: Spread = 0  # of each batch's input size

    def chance(self, name: str) -> float:
        given = getattr(self, name)
        return USUAL_CHANCES[name] if given is None else given

    def left_to_the_data(self) -> list[str]:
        return [name for name in USUAL_CHANCES if getattr(self, name) is None]


def moves_to_leave_out(
    options: Augment, confusions: Mapping[Orientation, tuple[str, str]]
) -> dict[str, tuple[str, str]]:
    """The flips and turns without a given chance that would make two classes alike, each with such a pair."""
    undecided = options.left_to_the_data()
    used = {name for name in _MOVES if name not in undecided and options.chance(name) > 0}
    left_out = {}
    for name in undecided:
        added = _differences(used | {name}) - _differences(used)
        confused = [pair for orientation, pair in confusions.items() if orientation in added]
        if confused:
            left_out[name] = confused[0]
        else:
            used.add(name)
    return left_out


def _differences(names: Collection[str]) -> set[Orientation]:
    """How two objects may differ, if these moves can make them look alike.

    Quarter turns alone reach a half turn: an up arrow turned one way is a down arrow turned the other.
    """
    reached = {UNCHANGED}
    for name, moves in _MOVES.items():
        if name in names:
            reached |= {start.then(move) for start, move in itertools.product(reached, moves)}
    return {one.then(other.inverse()) for one, other in itertools.product(reached, repeat=2)}
