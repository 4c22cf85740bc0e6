"""A model's MACs, bytes or time as a sum over its convolutions, so that a cut can be priced beforehand."""

from typing import NamedTuple

from pydantic import Field

from slimlab.core.options import Options


class ConvShape(NamedTuple):
    in_channels: float
    out_channels: float
    taps: int  # kernel rows times columns
    pixels: int  # of the output
    depthwise: bool = False

    def amounts(self) -> dict[str, float]:
        """How much it has of each thing in `Prices`."""
        weights = self.taps * self.out_channels * (1 if self.depthwise else self.in_channels)
        return {
            "mac": weights * self.pixels * (not self.depthwise),
            "depthwise_mac": weights * self.pixels * self.depthwise,
            "weight": weights,
            "output": self.pixels * self.out_channels,
            "channel": self.out_channels,
            "layer": self.out_channels > 0,
        }


class Prices(Options):
    """What one of each costs. Only their ratios matter to pruning."""

    mac: float = Field(0, ge=0)
    depthwise_mac: float = Field(0, ge=0)
    weight: float = Field(0, ge=0)
    output: float = Field(0, ge=0)
    channel: float = Field(0, ge=0)
    layer: float = Field(0, ge=0)

    def of(self, shape: ConvShape) -> float:
        return sum(getattr(self, name) * amount for name, amount in shape.amounts().items())


MACS = Prices(mac=1, depthwise_mac=1)
INT8_BYTES = Prices(weight=1, channel=12, layer=550)  # a channel has a bias and two scales
