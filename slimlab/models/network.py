"""The module that builds and runs a graph's nodes."""

from collections import defaultdict
from typing import NamedTuple

from torch import Tensor, nn

from slimlab.models.blocks.convs import Convs
from slimlab.models.blocks.kinds import build_block
from slimlab.models.blocks.slot import Slot
from slimlab.models.blocks.timm_backbones import Backbone
from slimlab.models.graph.graph import Graph
from slimlab.models.graph.nodes import IMAGES, Node
from slimlab.models.kinds import blaming


class Scope(nn.Module):
    """Holds the blocks whose names share a prefix. `scope[2]` is the one whose name goes on with `.2`."""

    def __getitem__(self, index: int) -> nn.Module:
        return self.get_submodule(str(index))


class _Call(NamedTuple):
    module_name: str
    sources: list[str]
    outputs: list[str]
    spent: list[str]  # the maps that nothing reads afterwards


class GraphNetwork(nn.Module):
    """Holds each node's block under the node's dotted name, and runs them.

    It looks a block up by name at each call, so that fusion and pruning can replace it.
    """

    def add_nodes(self, graph: Graph, timm_weights: bool | str = False) -> None:
        """Builds the blocks. Raises `ValueError`, with its name, for a node that cannot be built."""
        shapes = graph.shapes()
        nodes = graph.in_build_order()
        blocks: dict[str, nn.Module] = {}
        for node in nodes:
            inputs = [shapes[source] for source in node.sources]
            with blaming(node.name):
                block = build_block(node, Slot(inputs, node.outputs, Convs(node.style), timm_weights))
                _check_sharing(block, blocks.setdefault(node.module_name, block))
            if node.rate_share is not None:
                block.rate_share = node.rate_share  # type: ignore[assignment]

        # Modules are listed as they were built, but from the stem on. Pruning and training follow this order.
        for node in sorted(nodes, key=lambda node: IMAGES not in node.sources):
            self._place(node.module_name, blocks[node.module_name])
        self._calls = _calls(graph)
        self._level_names = graph.head.sources

    def levels(self, images: Tensor) -> list[Tensor]:
        """The maps that the head reads, for RGB (N, 3, H, W) in 0..1."""
        maps = {IMAGES: images}
        for call in self._calls:
            block = self.get_submodule(call.module_name)
            result = block(*[maps[source] for source in call.sources])
            outputs = [result] if len(call.outputs) == 1 else result
            maps.update(zip(call.outputs, outputs, strict=True))
            for name in call.spent:
                del maps[name]
        return [maps[name] for name in self._level_names]

    def stages_of(self, nodes: list[Node]) -> list[nn.Module]:
        """The blocks of each stage that these nodes declare, from the stem on."""
        stages: dict[int, nn.ModuleList] = defaultdict(nn.ModuleList)
        for node in nodes:
            block = self.get_submodule(node.module_name)
            if isinstance(block, Backbone):
                for stage, part in enumerate(block.parts()):
                    stages[stage].append(part)
            elif node.stage is not None:
                stages[node.stage].append(block)
        return [stages[stage] for stage in sorted(stages)]

    def _place(self, name: str, block: nn.Module) -> None:
        *scope_names, own_name = name.split(".")
        scope: nn.Module = self
        for scope_name in scope_names:
            if scope_name not in scope._modules:
                scope.add_module(scope_name, Scope())
            scope = scope.get_submodule(scope_name)
        scope.add_module(own_name, block)


def _check_sharing(block: nn.Module, first_of_its_name: nn.Module) -> None:
    if block is first_of_its_name:
        return
    if block.state_dict() or repr(block) != repr(first_of_its_name):
        raise ValueError("only equal blocks without weights can share a module")


def _calls(graph: Graph) -> list[_Call]:
    calls = []
    read_later = set(graph.head.sources)
    for node in reversed(graph.nodes):
        spent = sorted({*node.sources, *node.output_names} - read_later)
        calls.append(_Call(node.module_name, node.sources, node.output_names, spent))
        read_later.update(node.sources)
    return calls[::-1]
