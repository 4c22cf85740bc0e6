"""Writing a graph layer by layer."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from slimlab.models.graph.graph import Graph
from slimlab.models.graph.nodes import IMAGE_SHAPE, IMAGES, ConvStyle, Head, Node, Part, Shape


class FeatureMap(NamedTuple):
    """An output of a node, to hand to the next ones."""

    name: str
    channels: int
    stride: int


IMAGE = FeatureMap(IMAGES, IMAGE_SHAPE.channels, IMAGE_SHAPE.stride)


class GraphBuilder:
    """Collects nodes in the order in which they will run, and works out their shapes.

    A new node takes the `style`, `stage` and `rate_share` that the builder has at that moment.

    Example:
        >>> builder = GraphBuilder(ConvStyle(activation="relu"))
        >>> stem = builder.conv("backbone.stem", IMAGE, 16, kernel=3, stride=2)
        >>> builder.block("backbone.pool", "pyramid_pool", stem, 32)
        FeatureMap(name='backbone.pool', channels=32, stride=2)
    """

    def __init__(self, style: ConvStyle) -> None:
        self.style = style
        self.stage: int | None = None
        self.rate_share: float | None = None
        self._nodes: list[Node] = []
        self._build_order: list[str] = []
        self._uses: Counter[str] = Counter()

    def add(
        self,
        name: str,
        kind: str,
        sources: Sequence[FeatureMap],
        outputs: Sequence[tuple[int, int]],
        **arguments: Any,
    ) -> list[FeatureMap]:
        """Adds a node of any kind. `outputs` has the channels and the stride of each map that it gives.

        A name that has been used gets a number, so that its nodes share one module.
        """
        self._uses[name] += 1
        if self._uses[name] > 1:
            name = f"{name}#{self._uses[name]}"
        node = Node(
            name=name,
            kind=kind,
            sources=[source.name for source in sources],
            outputs=[Shape.model_validate({"channels": count, "stride": step}) for count, step in outputs],
            arguments=arguments,
            style=self.style,
            stage=self.stage,
            rate_share=self.rate_share,
        )
        self._nodes.append(node)
        self._build_order.append(name)
        return [FeatureMap(own, *shape) for own, shape in zip(node.output_names, outputs, strict=True)]

    def block(
        self, name: str, kind: str, source: FeatureMap, channels: int, stride: int = 1, **arguments: Any
    ) -> FeatureMap:
        """Adds a node with one source and one output. `stride` is its own, and not the image's."""
        (output,) = self.add(name, kind, [source], [(channels, source.stride * stride)], **arguments)
        return output

    def conv(
        self, name: str, source: FeatureMap, channels: int, kernel: int = 1, stride: int = 1
    ) -> FeatureMap:
        """Adds a convolution with its batch norm and activation."""
        return self.block(name, "conv", source, channels, stride, kernel=kernel)

    def upsample(self, name: str, source: FeatureMap, factor: int = 2) -> FeatureMap:
        """Adds an enlargement by nearest neighbours."""
        (output,) = self.add(name, "upsample", [source], [(source.channels, source.stride // factor)])
        return output

    def concat(self, name: str, *sources: FeatureMap) -> FeatureMap:
        """Adds a concatenation of channels."""
        channels = sum(source.channels for source in sources)
        (output,) = self.add(name, "concat", sources, [(channels, sources[0].stride)])
        return output

    def sum(self, name: str, *sources: FeatureMap) -> FeatureMap:
        """Adds the sum of maps of one shape."""
        (output,) = self.add(name, "sum", sources, [(sources[0].channels, sources[0].stride)])
        return output

    def build_later(self, *outputs: FeatureMap) -> None:
        """Lets the nodes of these maps draw their initial weights after all others so far."""
        for output in outputs:
            self._build_order.remove(output.name)
            self._build_order.append(output.name)

    def finish(self, levels: Sequence[FeatureMap], head: Part, coder: Part, loss: Part) -> Graph:
        """The graph whose head reads `levels`, from fine to coarse."""
        sources = [level.name for level in levels]
        return Graph(
            nodes=self._nodes,
            head=Head(kind=head.kind, arguments=head.arguments, sources=sources, style=self.style),
            coder=coder,
            loss=loss,
            build_order=self._build_order,
        )


def part(kind: str, **arguments: Any) -> Part:
    """A head, a coder or a loss, for `GraphBuilder.finish`."""
    return Part(kind=kind, arguments=arguments)
