"""From Darknet's layers to a graph: YOLOv3-tiny, YOLOv3, YOLOv4, or an imported cfg."""

from collections.abc import Sequence
from fractions import Fraction

from slimlab.models.families.darknet_layers import DarknetLayer
from slimlab.models.families.darknet_stock import stock_layers
from slimlab.models.graph.builder import IMAGE, FeatureMap, GraphBuilder, part
from slimlab.models.graph.graph import Graph
from slimlab.models.graph.nodes import MAX_CHANNELS, ConvStyle
from slimlab.models.spec import ModelSpec

MAX_WEIGHTS = 500_000_000


def graph(spec: ModelSpec) -> Graph:
    """The stock network that `spec` names."""
    return DarknetTranslation(stock_layers(spec.name)).graph(spec.box_loss)


def node_name(index: int) -> str:
    """The name that the nodes for Darknet's layer `index` lie under."""
    return f"backbone.layers.{index}"


class DarknetTranslation:
    """Turns Darknet's layers into nodes. Raises `ValueError`, with the layer, for what it cannot turn.

    A convolution whose output a route splits becomes one convolution for each part, so that the parts can
    be pruned apart. A layer's output is therefore a list of maps, which are joined where they are read.

    Attributes:
        predictions: The indices of the convolutions that make up the head, from fine to coarse.
    """

    def __init__(self, layers: Sequence[DarknetLayer]) -> None:
        self._layers = layers
        self._builder = GraphBuilder(ConvStyle())
        self._outputs = {-1: [IMAGE]}
        self._weight_count = 0
        splitting = [layer for layer in layers if layer.groups > 1 and layer.sources]
        self._part_counts = {route.sources[0]: route.groups for route in splitting}

        # Levels of one stride keep the order of this set, which stored weights depend on.
        predictions = {index - 1 for index, layer in enumerate(layers) if layer.kind == "yolo"}
        for index, layer in enumerate(layers):
            try:
                if index in predictions:
                    self._check_prediction(index, layer)
                elif layer.kind != "yolo":
                    self._outputs[index] = self._translate(index, layer)
            except ValueError as error:
                raise ValueError(f"layer {index} [{layer.kind}]: {error}") from None

        self.predictions = sorted(predictions, key=lambda index: self._outputs[index - 1][0].stride)
        self._levels = [self._joined(self._outputs[index - 1]) for index in self.predictions]

    def graph(self, box_loss: str | None = None) -> Graph:
        """The nodes, with the head and the coder that the [yolo] layers describe."""
        yolos = [self._layers[index + 1] for index in self.predictions]
        anchor_counts = {len(yolo.anchors_wh) for yolo in yolos}
        if len(anchor_counts) != 1 or 0 in anchor_counts:
            raise ValueError("it needs at least one [yolo] layer, and the same number of anchors in each")
        anchors_wh = [list(anchor) for yolo in yolos for anchor in yolo.anchors_wh]
        return self._builder.finish(
            self._levels,
            head=part("anchor", anchors=anchor_counts.pop()),
            coder=part("darknet", anchors_wh=anchors_wh, scales_x_y=[yolo.scale_x_y for yolo in yolos]),
            loss=part("objectness", box_loss=box_loss or "ciou"),
        )

    def _check_prediction(self, index: int, layer: DarknetLayer) -> None:
        is_pointwise = layer.kind == "convolutional" and layer.size == 1 and layer.stride == 1
        if not is_pointwise or layer.batch_normalize:
            raise ValueError("a [yolo] layer must follow a 1x1 convolution without batch norm")
        self._inputs(index, layer)

    def _inputs(self, index: int, layer: DarknetLayer) -> list[list[FeatureMap]]:
        sources = layer.sources if layer.kind == "route" else [index - 1, *layer.sources]
        if not sources or any(source not in self._outputs for source in sources):
            raise ValueError("it reads a prediction, or a layer that does not come before it")
        return [self._outputs[source] for source in sources]

    def _translate(self, index: int, layer: DarknetLayer) -> list[FeatureMap]:
        inputs = self._inputs(index, layer)
        strides = {parts[0].stride for parts in inputs}
        widths = {_channels(parts) for parts in inputs}
        if len(strides) > 1 or (layer.kind == "shortcut" and len(widths) > 1):
            raise ValueError("the layers that it joins differ in shape")
        if layer.kind == "route":
            return self._route(layer, inputs)

        builder = self._builder
        builder.style = ConvStyle(activation=layer.activation)
        name = node_name(index)
        source, *others = [self._joined(parts) for parts in inputs]
        if layer.kind == "shortcut":
            total = builder.sum("backbone.sum", source, *others)
            return [builder.block(name, "activation", total, total.channels)]
        if layer.kind == "upsample":
            _check_stride(Fraction(source.stride, layer.stride))
            return [builder.upsample(name, source, layer.stride)]
        _check_stride(source.stride * layer.stride)
        if layer.kind == "maxpool":
            return [builder.block(name, "max_pool", source, source.channels, layer.stride, kernel=layer.size)]
        return self._convolutions(name, source, layer, self._part_counts.get(index, 1))

    def _route(self, layer: DarknetLayer, inputs: list[list[FeatureMap]]) -> list[FeatureMap]:
        if layer.groups > 1:
            source = layer.sources[0]
            reads_one_conv = len(inputs) == 1 and source >= 0 and self._layers[source].kind == "convolutional"
            if not (reads_one_conv and layer.group_id < layer.groups == self._part_counts[source]):
                raise ValueError("groups can only split one convolution's output, in one way")
            return [inputs[0][layer.group_id]]
        if sum(_channels(parts) for parts in inputs) > MAX_CHANNELS:
            raise ValueError(f"it has more than the limit of {MAX_CHANNELS:,} channels")
        return [one for parts in inputs for one in parts]

    def _convolutions(
        self, name: str, source: FeatureMap, layer: DarknetLayer, count: int
    ) -> list[FeatureMap]:
        self._weight_count += source.channels * layer.filters * layer.size**2
        if self._weight_count > MAX_WEIGHTS:
            raise ValueError(f"the network has more than the limit of {MAX_WEIGHTS:,} weights")
        if layer.filters % count or layer.size % 2 == 0:
            raise ValueError("its size must be odd, and its filters a multiple of the groups that split it")
        return [self._convolution(f"{name}.{n}", source, layer.filters // count, layer) for n in range(count)]

    def _convolution(self, name: str, source: FeatureMap, channels: int, layer: DarknetLayer) -> FeatureMap:
        builder = self._builder
        if layer.batch_normalize:
            return builder.conv(name, source, channels, layer.size, layer.stride)
        linear = builder.block(f"{name}.0", "bare_conv", source, channels, layer.stride, kernel=layer.size)
        return builder.block(f"{name}.1", "activation", linear, channels)

    def _joined(self, parts: list[FeatureMap]) -> FeatureMap:
        return parts[0] if len(parts) == 1 else self._builder.concat("backbone.join", *parts)


def _channels(parts: list[FeatureMap]) -> int:
    return sum(one.channels for one in parts)


def _check_stride(stride: int | Fraction) -> None:
    if stride not in (1, 2, 4, 8, 16, 32):
        raise ValueError(f"its stride in the image is {stride}, and must be a power of two up to 32")
