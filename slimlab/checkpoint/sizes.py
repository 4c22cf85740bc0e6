"""Building a model that a file describes, and giving its layers the file's widths."""

from torch import nn
from torch.nn.modules.module import register_module_parameter_registration_hook

from slimlab.models.detector import Detector
from slimlab.models.spec import CUSTOM, ModelCard

# A model is built unpruned, and then cut to the file's widths. It may take the larger of these two.
_UNPRUNED_BYTES = 2**30
_UNPRUNED_BYTES_PER_FILE_BYTE = 20
MAX_PARAMETERS = 20_000  # tensors; the largest built-in models have under 1,000


def build_for_file(card: ModelCard, file_bytes: int) -> Detector:
    """Raises `ValueError` at the layer that makes the model far larger than its file, before memory fills."""
    if card.spec.name == CUSTOM:  # its size is up to the user's own code
        return Detector(card)
    left_bytes = max(_UNPRUNED_BYTES, _UNPRUNED_BYTES_PER_FILE_BYTE * file_bytes)
    left_parameters = MAX_PARAMETERS

    def count(_layer: nn.Module, _name: str, parameter: nn.Parameter) -> None:
        nonlocal left_bytes, left_parameters
        left_bytes -= parameter.nbytes
        left_parameters -= 1
        if left_bytes < 0:
            raise ValueError("the header describes a model far larger than the file")
        if left_parameters < 0:
            raise ValueError(f"the model has more than the limit of {MAX_PARAMETERS:,} tensors")

    with register_module_parameter_registration_hook(count):
        return Detector(card)


def widths_of(layer: nn.Module) -> list[int]:
    """A convolution's inputs, outputs and groups, or a batch norm's channels. Empty for other layers."""
    if isinstance(layer, nn.Conv2d):
        return [layer.in_channels, layer.out_channels, layer.groups]
    if isinstance(layer, nn.BatchNorm2d):
        return [layer.num_features]
    return []


def resize_layer(layer: nn.Module, widths: list[int]) -> None:
    """Gives a convolution or a batch norm other widths. Its tensors are then empty, and must be loaded."""
    if isinstance(layer, nn.BatchNorm2d):
        (channels,) = widths
        layer.num_features = channels
    else:
        assert isinstance(layer, nn.Conv2d)
        layer.in_channels, layer.out_channels, layer.groups = widths
        channels = layer.out_channels
        kernel_shape = (channels, layer.in_channels // layer.groups, *layer.kernel_size)
        layer.weight.data = layer.weight.new_empty(kernel_shape)
    for tensor in (*layer.parameters(recurse=False), *layer.buffers(recurse=False)):
        if tensor.ndim == 1:
            tensor.data = tensor.new_empty(channels)
