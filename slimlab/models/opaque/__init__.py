"""Networks without a graph, which decode and score their own maps. docs/import.md has the protocol."""

from torch import nn

from slimlab.models.opaque.own import users_network
from slimlab.models.spec import ModelSpec


def opaque_network(spec: ModelSpec, class_count: int, timm_weights: bool | str) -> nn.Module:
    """A user's network, SSD or Faster R-CNN, with fresh weights."""
    if spec.factory:
        return users_network(spec.factory, class_count)

    from slimlab.models.opaque.torchvision_rivals import FasterRcnn, Ssd  # torchvision is slow to import

    if spec.name == "ssd":
        return Ssd(class_count)
    assert spec.timm_backbone
    return FasterRcnn(spec.timm_backbone, timm_weights, class_count)
