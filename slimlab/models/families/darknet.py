"""A network of Darknet's layers: YOLOv3-tiny, YOLOv3, YOLOv4, or an imported cfg."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from torch import Tensor, nn

from slimlab.core.errors import InputError
from slimlab.models.blocks.basic import Convs, join, leaky_relu
from slimlab.models.coders.anchors import DarknetCoder
from slimlab.models.darknet_layers import MAX_FILTERS, DarknetLayer, stock_layers
from slimlab.models.families.parts import BuildOptions, Parts, anchored

MAX_WEIGHTS = 500_000_000
_ACTIVATIONS: dict[str, Callable[[], nn.Module]] = {
    "linear": nn.Identity,
    "leaky": leaky_relu,
    "relu": nn.ReLU,
    "mish": nn.Mish,
    "swish": nn.SiLU,
}


class DarknetGraph(nn.Module):
    """Gives what each prediction conv reads, from fine to coarse.

    A conv whose output a route splits is built as one conv for each part, so that they can be pruned apart.
    """

    def __init__(self, plan: Sequence[DarknetLayer]) -> None:
        super().__init__()
        self.plan, self.layers = plan, nn.ModuleDict()
        self.predictions = {index - 1 for index, layer in enumerate(plan) if layer.kind == "yolo"}
        self._parts = {layer.sources[0]: layer.groups for layer in plan if layer.groups > 1 and layer.sources}
        self._shapes, self._weights = {-1: (3, Fraction(1))}, 0  # channels and stride
        for index, layer in enumerate(plan):
            try:
                self._add(index, layer)
            except ValueError as error:
                raise InputError(f"layer {index} [{layer.kind}]: {error}") from None
        self.levels = sorted(self.predictions, key=lambda index: self._shapes[index - 1][1])
        self.channels = [self._shapes[index - 1][0] for index in self.levels]
        self.strides = [int(self._shapes[index - 1][1]) for index in self.levels]

    def _add(self, index: int, layer: DarknetLayer) -> None:
        if index in self.predictions and (layer.kind, layer.size, layer.stride, layer.batch_normalize) != (
            "convolutional", 1, 1, False
        ):  # fmt: skip
            raise ValueError("a [yolo] layer must follow a 1x1 convolution without batch norm")
        if layer.kind == "yolo":
            return
        sources = _sources(index, layer)
        if not sources or any(source not in self._shapes for source in sources):
            raise ValueError("it reads a prediction, or a layer that does not come before it")
        if index in self.predictions:
            return
        (channels, *others), (stride, *other_strides) = zip(*map(self._shapes.get, sources), strict=True)
        if set(other_strides) - {stride} or (layer.kind == "shortcut" and set(others) - {channels}):
            raise ValueError("the layers that it joins differ in shape")
        if layer.kind == "route":
            splits = len(sources) == 1 and self.plan[sources[0]].kind == "convolutional"
            if layer.groups > 1 and not (splits and layer.group_id < layer.groups == self._parts[sources[0]]):
                raise ValueError("groups can only split one convolution's output, in one way")
            channels = (channels + sum(others)) // layer.groups
        elif layer.kind == "convolutional":
            self.layers[str(index)] = self._convs(channels, layer, self._parts.get(index, 1))
            channels, stride = layer.filters, stride * layer.stride
        elif layer.kind == "maxpool":
            self.layers[str(index)], stride = _pool(layer), stride * layer.stride
        elif layer.kind == "upsample":
            self.layers[str(index)], stride = nn.Upsample(scale_factor=layer.stride), stride / layer.stride
        else:
            self.layers[str(index)] = _ACTIVATIONS[layer.activation]()
        if channels > 4 * MAX_FILTERS:
            raise ValueError(f"it has more than the limit of {4 * MAX_FILTERS:,} channels")
        if stride not in (1, 2, 4, 8, 16, 32):
            raise ValueError(f"its stride in the image is {stride}, and must be a power of two up to 32")
        self._shapes[index] = channels, stride

    def _convs(self, in_channels: int, layer: DarknetLayer, parts: int) -> nn.ModuleList:
        self._weights += in_channels * layer.filters * layer.size**2
        if self._weights > MAX_WEIGHTS:
            raise ValueError(f"the network has more than the limit of {MAX_WEIGHTS:,} weights")
        if layer.filters % parts or layer.size % 2 == 0:
            raise ValueError("its size must be odd, and its filters a multiple of the groups that split it")
        shape, act = (
            (in_channels, layer.filters // parts, layer.size, layer.stride),
            _ACTIVATIONS[layer.activation],
        )
        return nn.ModuleList(
            Convs(act=act)(*shape)
            if layer.batch_normalize
            else nn.Sequential(nn.Conv2d(*shape, layer.size // 2), act())
            for _ in range(parts)
        )

    def forward(self, images: Tensor) -> list[Tensor]:
        outputs: dict[int, list[Tensor]] = {-1: [images]}  # each in the parts that it is the concatenation of
        for index, layer in enumerate(self.plan):
            if index not in self._shapes:
                continue
            inputs = [outputs[source] for source in _sources(index, layer)]
            if layer.kind == "route":
                parts = [part for source in inputs for part in source]
                outputs[index] = [parts[layer.group_id]] if layer.groups > 1 else parts
                continue
            x, *others = (join(*parts) for parts in inputs)
            if isinstance(module := self.layers[str(index)], nn.ModuleList):
                outputs[index] = [conv(x) for conv in module]
            else:
                outputs[index] = [module(sum(others, x))]
        return [join(*outputs[index - 1]) for index in self.levels]


def _sources(index: int, layer: DarknetLayer) -> list[int]:
    return layer.sources if layer.kind == "route" else [index - 1, *layer.sources]


def _pool(layer: DarknetLayer) -> nn.Module:
    """Darknet pads by `size - 1` in all, with the odd cell after the map."""
    if layer.size % 2 or layer.size == layer.stride == 2:
        return nn.MaxPool2d(layer.size, layer.stride, (layer.size - 1) // 2)
    before, after = (layer.size - 1) // 2, layer.size // 2
    return nn.Sequential(nn.ReplicationPad2d((before, after) * 2), nn.MaxPool2d(layer.size, layer.stride))


def build(order: BuildOptions) -> Parts:
    graph = DarknetGraph(order.spec.layers or stock_layers(order.spec.name))
    levels = [graph.plan[index + 1] for index in graph.levels]
    if len({len(level.anchors_wh) for level in levels}) != 1 or not levels[0].anchors_wh:
        raise InputError("it needs at least one [yolo] layer, and the same number of anchors in each")
    anchors_wh = [anchor for level in levels for anchor in level.anchors_wh]
    coder = DarknetCoder(graph.strides, anchors_wh, [level.scale_x_y for level in levels])
    return anchored(order, graph, nn.Identity(), graph.channels, coder, "ciou")
