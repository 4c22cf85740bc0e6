"""What a block is told about its place in a graph."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from slimlab.models.blocks.convs import Convs
from slimlab.models.graph.nodes import Shape

Repeats = Annotated[int, Field(ge=1, le=64)]


@dataclass(frozen=True)
class Slot:
    """The shapes that a block reads and must give, and the maker of its convolutions."""

    inputs: list[Shape]
    outputs: list[Shape]
    convs: Convs
    timm_weights: bool | str = False  # true for the model hub's, or a file

    @property
    def in_channels(self) -> int:
        return self.inputs[0].channels

    @property
    def out_channels(self) -> int:
        return self.outputs[0].channels

    @property
    def stride(self) -> int:
        """By how much a block must shrink its map."""
        if self.outputs[0].stride < self.inputs[0].stride:
            raise ValueError("it cannot enlarge a map")
        return self.outputs[0].stride // self.inputs[0].stride
