"""Folding batch norms and RepConv branches into plain convolutions. The outputs stay the same."""

import copy
from collections import Counter
from contextlib import ExitStack

import torch
from torch import Tensor, nn
from torch.nn.functional import pad
from torch.nn.utils import fuse_conv_bn_eval, fuse_conv_bn_weights

from slimlab.models.blocks.convs import RepConv
from slimlab.models.detector import Detector


@torch.no_grad()
def fused(model: Detector) -> Detector:
    """A copy for inference, without batch norms."""
    model = copy.deepcopy(model).eval()
    for name, block in list(model.named_modules()):
        if isinstance(block, RepConv):
            model.set_submodule(name, nn.Sequential(_single_conv(block), block.act))
    names = {layer: name for name, layer in model.named_modules()}
    for conv, norm in _conv_norm_pairs(model):
        model.set_submodule(names[conv], fuse_conv_bn_eval(conv, norm))
        model.set_submodule(names[norm], nn.Identity())
    for layer in model.modules():
        if isinstance(layer, nn.Conv2d):
            layer.requires_grad_()  # a bias that fusion made is frozen
    model.update_card(fused=True)
    return model.eval()


def _single_conv(block: RepConv) -> nn.Conv2d:
    conv = fuse_conv_bn_eval(block.square.conv, block.square.norm)
    point = fuse_conv_bn_eval(block.point.conv, block.point.norm)
    assert conv.bias is not None and point.bias is not None
    if block.identity is not None:
        weight, bias = _as_pointwise(block.identity)
        point.weight += weight
        point.bias += bias
    conv.weight += pad(point.weight, (1, 1, 1, 1))
    conv.bias += point.bias
    return conv


def _as_pointwise(norm: nn.BatchNorm2d) -> tuple[Tensor, Tensor]:
    """The kernel and the bias of the 1x1 convolution that computes the same as a batch norm."""
    assert norm.running_mean is not None and norm.running_var is not None
    identity = torch.eye(norm.num_features).to(norm.weight)[:, :, None, None]
    return fuse_conv_bn_weights(
        identity, None, norm.running_mean, norm.running_var, norm.eps, norm.weight, norm.bias
    )


def _conv_norm_pairs(model: Detector) -> list[tuple[nn.Conv2d, nn.BatchNorm2d]]:
    """Each plain batch norm that only one convolution's output is handed to, found by running the model."""
    calls: list[tuple[nn.Conv2d | None, nn.BatchNorm2d]] = []
    made_by: dict[Tensor, nn.Conv2d] = {}

    def watch(layer: nn.Module, inputs: tuple[Tensor, ...], output: Tensor) -> None:
        if isinstance(layer, nn.Conv2d):
            made_by[output] = layer
        elif type(layer) is nn.BatchNorm2d:
            calls.append((made_by.get(inputs[0]), layer))

    with ExitStack() as hooks:
        for layer in model.modules():
            hooks.enter_context(layer.register_forward_hook(watch))
        model(model.trial_input())
    pairs = list(dict.fromkeys(calls))  # a shared layer is called more than once
    uses = Counter(layer for pair in pairs for layer in pair)
    return [(conv, norm) for conv, norm in pairs if conv and uses[conv] == uses[norm] == 1]
