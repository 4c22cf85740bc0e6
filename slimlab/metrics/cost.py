"""The cost of a network, layer by layer."""

from typing import Any

from pydantic import BaseModel


class Layer(BaseModel):
    """One run of a layer, on one image."""

    name: str
    kind: str
    input_shape: list[int]
    output_shape: list[int]
    params: int
    macs: int  # multiply-accumulates of convolutions and linear layers; other layers count none


class Cost(BaseModel):
    """A network's layers, in the order in which they run."""

    layers: list[Layer]

    @property
    def params(self) -> int:
        return sum(layer.params for layer in self.layers)

    @property
    def macs(self) -> int:
        return sum(layer.macs for layer in self.layers)

    def totals(self) -> dict[str, Any]:
        """Parameters, MACs and FLOPs, of which a MAC has two."""
        return {"params": self.params, "macs": self.macs, "flops": 2 * self.macs}
