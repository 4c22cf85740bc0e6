"""Single layers, and the ways to join branches."""

import torch
from torch import Tensor, nn

from slimlab.models.blocks.convs import ACTIVATIONS
from slimlab.models.blocks.slot import Slot
from slimlab.models.graph.nodes import Kernel


class Removed(nn.Module):
    """Stands where pruning took out a whole branch. It gives nothing, which `join` passes over."""

    def forward(self, _: Tensor | None) -> None:
        return None


def join(*parts: Tensor | None) -> Tensor:
    """Concatenates the channels of the branches that are left."""
    left = [part for part in parts if part is not None]
    return torch.cat(left, dim=1) if len(left) > 1 else left[0]


class Residual(nn.Sequential):
    """A chain of layers whose input is added to its output."""

    def forward(self, x: Tensor) -> Tensor:
        return x + super().forward(x)


class Concat(nn.Module):
    def forward(self, *parts: Tensor | None) -> Tensor:
        return join(*parts)


class Sum(nn.Module):
    def forward(self, first: Tensor, *others: Tensor) -> Tensor:
        return sum(others, first)


def conv(slot: Slot, kernel: Kernel = 1) -> nn.Module:
    """A convolution with batch norm and activation."""
    _check_kernel(kernel, slot.stride)
    return slot.convs(slot.in_channels, slot.out_channels, kernel, slot.stride)


def bare_conv(slot: Slot, kernel: Kernel = 1) -> nn.Module:
    """A convolution with a bias, and with neither batch norm nor activation."""
    _check_kernel(kernel, slot.stride)
    return nn.Conv2d(slot.in_channels, slot.out_channels, kernel, slot.stride, padding=(kernel - 1) // 2)


def _check_kernel(kernel: int, stride: int) -> None:
    if kernel % 2 == 0 and stride == 1:
        raise ValueError("a kernel of even size needs a stride of 2 or more")


def activation(slot: Slot) -> nn.Module:
    """The style's activation. It is not in place, since other nodes may read the same map."""
    return ACTIVATIONS[slot.convs.style.activation]()


def max_pool(slot: Slot, kernel: Kernel) -> nn.Module:
    """It pads as Darknet does: by `kernel - 1` in all, with the odd cell after the map."""
    before = (kernel - 1) // 2
    after = kernel // 2
    if before == after or kernel == slot.stride == 2:
        return nn.MaxPool2d(kernel, slot.stride, padding=before)
    padding = nn.ReplicationPad2d((before, after, before, after))
    return nn.Sequential(padding, nn.MaxPool2d(kernel, slot.stride))


def upsample(slot: Slot) -> nn.Module:
    """An enlargement by nearest neighbours."""
    factor = slot.inputs[0].stride // slot.outputs[0].stride
    if factor < 1:
        raise ValueError("it cannot shrink a map")
    return nn.Upsample(scale_factor=factor)


def concat(slot: Slot) -> nn.Module:
    """The channels of all its sources, one after another."""
    channels = sum(shape.channels for shape in slot.inputs)
    if channels != slot.out_channels:
        raise ValueError(f"it declares {slot.out_channels} channels, but its sources have {channels}")
    return Concat()


def add_up(_slot: Slot) -> nn.Module:
    """The sum of all its sources."""
    return Sum()
