"""A detector's structure, as a checkpoint stores it."""

from typing import Any

from pydantic import Field, model_validator

from slimlab.core.options import Options
from slimlab.models.graph.nodes import IMAGE_SHAPE, IMAGES, MAX_NODES, Head, Node, Part, Shape


class Graph(Options):
    """Blocks from the image to the levels, then the head, the box coder and the loss.

    Attributes:
        nodes: In the order in which they run.
        build_order: Names of nodes, in the order in which they draw their initial weights. A seed gives
            the same model only while this order stays. Nodes that it does not name are built last.
    """

    nodes: list[Node] = Field(max_length=MAX_NODES)
    head: Head
    coder: Part
    loss: Part
    build_order: list[str] = Field([], max_length=MAX_NODES)

    def shapes(self) -> dict[str, Shape]:
        """The declared shape of each map, by the name that it has as a source."""
        shapes = {IMAGES: IMAGE_SHAPE}
        for node in self.nodes:
            shapes.update(zip(node.output_names, node.outputs, strict=True))
        return shapes

    def node(self, name: str) -> Node:
        """The node of that name. Raises `ValueError` if there is none."""
        for node in self.nodes:
            if node.name == name:
                return node
        raise ValueError(f"the graph has no node '{name}'")

    def in_build_order(self) -> list[Node]:
        """The nodes, in the order in which they draw their initial weights."""
        ranks = {name: rank for rank, name in enumerate(self.build_order)}
        return sorted(self.nodes, key=lambda node: ranks.get(node.name, len(self.build_order)))

    def replacing(self, new: Node) -> "Graph":
        """A graph with `new` in place of the node that has its name."""
        old = self.node(new.name)
        return self._changed(nodes=[new if node is old else node for node in self.nodes])

    def without(self, name: str) -> "Graph":
        """A graph without that node. Whatever read it reads its first source instead."""
        dropped = self.node(name)

        def bypassing(reader: Node | Head) -> Node | Head:
            sources = [dropped.sources[0] if source == name else source for source in reader.sources]
            return reader.model_copy(update={"sources": sources})

        return self._changed(
            nodes=[bypassing(node) for node in self.nodes if node is not dropped],
            head=bypassing(self.head),
            build_order=[other for other in self.build_order if other != name],
        )

    def with_relu(self) -> "Graph":
        """A graph with ReLU in place of LeakyReLU, SiLU, Mish and hard-swish."""

        def restyled(part: Node | Head) -> Node | Head:
            return part.model_copy(update={"style": part.style.with_relu()})

        return self._changed(nodes=[restyled(node) for node in self.nodes], head=restyled(self.head))

    def _changed(self, **changes: Any) -> "Graph":
        return Graph.model_validate(dict(self) | changes)

    @model_validator(mode="after")
    def _check_sources(self) -> "Graph":
        known = {IMAGES}
        for node in self.nodes:
            if node.name in known:
                raise ValueError(f"two nodes are called {node.name}")
            _check_known(node.name, node.sources, known)
            known.update(node.output_names)
        _check_known("the head", self.head.sources, known)
        return self

    @model_validator(mode="after")
    def _check_nesting(self) -> "Graph":
        """A block owns all that lies under its name."""
        module_names = {node.module_name for node in self.nodes}
        for node in self.nodes:
            parent = node.module_name
            while parent:
                parent = parent.rpartition(".")[0]
                if parent in module_names:
                    raise ValueError(f"{node.name} lies inside the node {parent}")
        return self


def _check_known(reader: str, sources: list[str], known: set[str]) -> None:
    for source in sources:
        if source not in known:
            raise ValueError(f"{reader} reads '{source}', which no node before it gives")
