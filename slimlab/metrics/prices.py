"""A model's MACs, bytes or time as a sum over its convolutions, so that a cut can be priced beforehand."""

from typing import NamedTuple

from pydantic import Field

from slimlab.core.options import Options


class ConvShape(NamedTuple):
    """All that a convolution's price depends on."""

    in_channels: float
    out_channels: float
    taps: int  # kernel rows times columns
    pixels: int  # of the output
    depthwise: bool = False

    def amounts(self) -> dict[str, float]:
        """How much it has of each thing in `Prices`."""
        inputs_per_filter = 1 if self.depthwise else self.in_channels
        weights = self.taps * self.out_channels * inputs_per_filter
        macs = weights * self.pixels
        return {
            "mac": 0 if self.depthwise else macs,
            "depthwise_mac": macs if self.depthwise else 0,
            "weight": weights,
            "output": self.pixels * self.out_channels,
            "channel": self.out_channels,
            "layer": 1 if self.out_channels > 0 else 0,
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
        """The price of one convolution."""
        return sum(getattr(self, name) * amount for name, amount in shape.amounts().items())


MACS = Prices(mac=1, depthwise_mac=1)
INT8_BYTES = Prices(weight=1, channel=12, layer=550)  # a channel has a bias and two scales
