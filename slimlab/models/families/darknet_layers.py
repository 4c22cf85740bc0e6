"""A layer as a Darknet cfg describes it."""

from typing import Literal

from pydantic import Field

from slimlab.core.options import Options
from slimlab.models.graph.nodes import Kernel

MAX_LAYERS = 1000
MAX_FILTERS = 2**14
DarknetActivation = Literal["linear", "leaky", "relu", "mish", "swish"]


class DarknetLayer(Options):
    kind: Literal["convolutional", "maxpool", "upsample", "route", "shortcut", "yolo"]
    sources: list[int] = []  # of a route or a shortcut, counted from the first layer
    filters: int = Field(1, ge=1, le=MAX_FILTERS)
    size: Kernel = 1
    stride: int = Field(1, ge=1, le=8)
    batch_normalize: bool = False
    activation: DarknetActivation = "linear"
    groups: int = Field(1, ge=1, le=16)  # a route gives part `group_id` of this many
    group_id: int = Field(0, ge=0)
    anchors_wh: list[tuple[float, float]] = []
    scale_x_y: float = Field(1, gt=0)
