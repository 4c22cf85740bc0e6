"""The parameters and MACs of an ncnn file."""

import math
from dataclasses import dataclass
from pathlib import Path

from slimlab.core.files import read_text
from slimlab.inference.sessions.ncnn import NcnnSession
from slimlab.metrics.cost import Cost, Layer

_CONVOLUTIONS = ("Convolution", "ConvolutionDepthWise")
# The keys of a convolution's settings in a `.param` file.
_HAS_BIAS = "5"
_WEIGHT_COUNT = "6"


@dataclass(frozen=True)
class _Convolution:
    kind: str
    name: str
    input_blob: str
    output_blob: str
    weight_count: int
    has_bias: bool


def ncnn_cost(path: Path) -> Cost:
    """Of the convolutions, which are all that has weights but for DFL's 16.

    The file holds no shapes, so they come from running it once.
    """
    session = NcnnSession(path, threads=1, keep_blobs=True)
    convolutions = _convolutions(path)
    names = []
    for conv in convolutions:
        names += [conv.input_blob, conv.output_blob]
    blobs = session.blobs(session.metadata.blank_input()[0], names)
    shapes = {name: blob.shape for name, blob in zip(names, blobs, strict=True)}

    layers = []
    for conv in convolutions:
        out_channels, *map_sides = shapes[conv.output_blob]
        bias_count = out_channels if conv.has_bias else 0
        layer = Layer(
            name=conv.name,
            kind=conv.kind,
            input_shape=[1, *shapes[conv.input_blob]],
            output_shape=[1, *shapes[conv.output_blob]],
            params=conv.weight_count + bias_count,
            macs=conv.weight_count * math.prod(map_sides),
        )
        layers.append(layer)
    return Cost(layers=layers)


def _convolutions(path: Path) -> list[_Convolution]:
    """A layer's line has its kind, name, numbers of inputs and outputs, their names, and then settings."""
    convolutions = []
    for line in read_text(path).splitlines():
        words = line.split()
        if not words or words[0] not in _CONVOLUTIONS:
            continue
        kind, name, _, _, input_blob, output_blob, *assignments = words
        settings = dict(assignment.split("=") for assignment in assignments)
        weight_count = int(settings.get(_WEIGHT_COUNT, 0))
        has_bias = bool(int(settings.get(_HAS_BIAS, 0)))
        convolutions.append(_Convolution(kind, name, input_blob, output_blob, weight_count, has_bias))
    return convolutions
