"""The pieces that a graph is made of, and the limits on their size."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from slimlab.core.options import Options

MAX_NODES = 4000
MAX_CHANNELS = 2**16
MAX_KERNEL = 31
IMAGES = "images"  # the source that stands for the network's input
UNNORMALISED_RATE_SHARE = 0.3  # without batch norms, nothing takes back a step that was too long

Activation = Literal["linear", "leaky", "relu", "mish", "swish", "hard_swish"]
Channels = Annotated[int, Field(ge=1, le=MAX_CHANNELS)]
Kernel = Annotated[int, Field(ge=1, le=MAX_KERNEL)]
Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class Shape(Options):
    """Of a feature map. Its stride is the number of image pixels from one cell to the next."""

    channels: Channels
    stride: Literal[1, 2, 4, 8, 16, 32, 64, 128]


IMAGE_SHAPE = Shape(channels=3, stride=1)


class ConvStyle(Options):
    """How a block makes its convolutions."""

    activation: Activation = "leaky"
    norm_eps: Positive = 1e-5
    repconv: bool = False  # each 3x3 trains as three branches, which fuse into one

    def with_relu(self) -> "ConvStyle":
        """The same style with ReLU, unless it has no activation at all."""
        if self.activation == "linear":
            return self
        return self.model_copy(update={"activation": "relu"})


class Part(Options):
    """An entry in a table of kinds, with the keyword arguments for that entry's function."""

    kind: str
    arguments: dict[str, JsonValue] = {}


class Node(Part):
    """One block of the network. Its kinds are in `slimlab.models.blocks.kinds.BLOCKS`.

    Attributes:
        name: Its path among the model's modules, such as `neck.top_down.0`. Nodes without weights can
            share a module, as `neck.upsample` and `neck.upsample#2` do.
        sources: The maps that it reads: `images`, a node's name, or `name:1` for a node's second output.
        outputs: The shape of each map that it gives, before any pruning.
        stage: The stage of the backbone that it is frozen with. The stem is 0.
        rate_share: The share of the learning rate that its weights get, if not all of it.
    """

    name: str = Field(pattern=r"^(backbone|neck)(\.[a-z0-9_]+)*(#[0-9]+)?$", max_length=100)
    sources: list[str] = Field(min_length=1, max_length=MAX_NODES)
    outputs: list[Shape] = Field(min_length=1, max_length=8)
    style: ConvStyle = ConvStyle()
    stage: int | None = Field(None, ge=0, le=8)
    rate_share: Positive | None = None

    @property
    def module_name(self) -> str:
        return self.name.partition("#")[0]

    @property
    def output_names(self) -> list[str]:
        """What other nodes call its outputs."""
        later = [f"{self.name}:{index}" for index in range(1, len(self.outputs))]
        return [self.name, *later]


class Head(Part):
    """The layers that predict from the map of each level. Its kinds are in `slimlab.models.prediction`."""

    sources: list[str] = Field(min_length=1, max_length=MAX_NODES)
    style: ConvStyle = ConvStyle()
