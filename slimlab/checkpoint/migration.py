"""Checkpoints of format 1, which store a model's switches where later ones store its graph."""

from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from slimlab.models.families import graph_of
from slimlab.models.families.darknet import DarknetTranslation
from slimlab.models.families.darknet_layers import MAX_LAYERS, DarknetLayer
from slimlab.models.spec import ModelSpec

_DarknetLayers = Annotated[list[DarknetLayer], Field(max_length=MAX_LAYERS)]


def migrated_spec(stored: dict[str, Any]) -> ModelSpec:
    """The specification from a card of format 1, with the graph that it stood for.

    The nodes' names are those that the tensors have, so the weights need no change. The families must go on
    making these graphs from these switches; tests/checkpoint/test_migration.py holds them to it.
    """
    switches = dict(stored)
    layers = TypeAdapter(_DarknetLayers).validate_python(switches.pop("layers", []))
    if not layers:
        spec = ModelSpec.model_validate(switches)
        return spec.model_copy(update={"graph": graph_of(spec)})

    graph = DarknetTranslation(layers).graph(switches.get("box_loss"))
    if switches.get("relu"):
        graph = graph.with_relu()
    return ModelSpec.model_validate(switches | {"graph": graph})
