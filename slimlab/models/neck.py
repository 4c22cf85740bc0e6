"""YOLOv4-tiny's neck: one top-down step."""

from torch import Tensor, nn

from slimlab.models.blocks import Convs, join


class TinyNeck(nn.Module):
    """Takes and gives the stride-16 and stride-32 maps."""

    def __init__(self, in_channels: tuple[int, int], width: int, convs: Convs) -> None:
        super().__init__()
        self.reduce = convs(in_channels[1], width // 2, 1)
        self.coarse = convs(width // 2, width, 3)
        self.lateral = convs(width // 2, width // 4, 1)
        self.upsample = nn.Upsample(scale_factor=2)
        self.fine = convs(width // 4 + in_channels[0], width // 2, 3)
        self.channels = width // 2, width

    def forward(self, maps: list[Tensor]) -> list[Tensor]:
        reduced = self.reduce(maps[1])
        joined = join(self.upsample(self.lateral(reduced)), maps[0])
        return [self.fine(joined), self.coarse(reduced)]
