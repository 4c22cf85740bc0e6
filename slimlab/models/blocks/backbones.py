"""Backbones: images in, the maps at strides 4, 8, 16 and 32 out."""

from collections.abc import Sequence

from torch import Tensor, nn

from slimlab.models.blocks.basic import Convs
from slimlab.models.blocks.csp import TinyCspBlock

STRIDES = 4, 8, 16, 32


class Backbone(nn.Module):
    channels: tuple[int, ...]  # at each of `STRIDES`

    def parts(self) -> list[nn.Module]:
        """The stem, then a stage for each stride. Training can freeze the first few."""
        raise NotImplementedError


class Staged(Backbone):
    def __init__(self, stem: nn.Module, stages: Sequence[nn.Module], channels: Sequence[int]) -> None:
        super().__init__()
        self.stem, self.stages, self.channels = stem, nn.ModuleList(stages), tuple(channels)

    def forward(self, images: Tensor) -> list[Tensor]:
        maps = [self.stem(images)]
        for stage in self.stages:
            maps.append(stage(maps[-1]))
        return maps[1:]

    def parts(self) -> list[nn.Module]:
        return [self.stem, *self.stages]


class CspTiny(Backbone):
    """CSPDarknet53-tiny (Wang, Bochkovskiy and Liao 2021, Scaled-YOLOv4)."""

    def __init__(self, convs: Convs) -> None:
        super().__init__()
        stem, small, medium, large, deep = map(convs.channels, (32, 64, 128, 256, 512))
        self.stem = nn.Sequential(convs(3, stem, 3, 2), convs(stem, small, 3, 2))
        widths = (small, small), (2 * small, medium), (2 * medium, large)
        self.blocks = nn.ModuleList(TinyCspBlock(*pair, convs) for pair in widths)
        self.pool = nn.MaxPool2d(2)
        self.last = convs(2 * large, deep, 3)
        self.channels = small, medium, large, deep

    def forward(self, images: Tensor) -> list[Tensor]:
        x, taps = self.stem(images), []
        for block in self.blocks:
            x, tap = block(x)
            taps.append(tap)
            x = self.pool(x)
        return [*taps, self.last(x)]

    def parts(self) -> list[nn.Module]:
        return [self.stem, *self.blocks, self.last]
