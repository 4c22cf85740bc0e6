"""From a torch detector to a simplified ONNX file that stands alone."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
import onnxsim
import torch
from torch import Tensor, nn

from slimlab.core.errors import InputError
from slimlab.core.files import replacing
from slimlab.inference.letterbox import sides_of
from slimlab.inference.metadata import INPUT_NAME, OUTPUT_NAMES, Metadata
from slimlab.inference.seen_photos import UNKNOWN
from slimlab.inference.sessions.onnxruntime import OnnxSession
from slimlab.metrics.agreement import check_agreement
from slimlab.models.coders.base import Priors
from slimlab.models.detector import Detector
from slimlab.targets.onnx.nms import add_nms
from slimlab.targets.options import ExportOptions
from slimlab.targets.quiet import quiet

OPSET = 18


class _WithDecoding(nn.Module):
    """Takes uint8 (N, H, W, 3). The priors are worked out beforehand, as constants for the graph."""

    def __init__(self, detector: Detector, images: Tensor) -> None:
        super().__init__()
        self.detector = detector
        maps = detector(_scaled(images))
        priors = detector.coder.priors(maps)
        self.priors = Priors(*(part.clone() for part in priors))

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor]:
        maps = self.detector(_scaled(images))
        return self.detector.coder.decode(maps, self.priors)


def _scaled(images: Tensor) -> Tensor:
    """uint8 (N, H, W, 3) to floats (N, 3, H, W) from 0 to 1."""
    return images.permute(0, 3, 1, 2).float() * (1 / 255)


@torch.no_grad()
def export_onnx(model: Detector, path: Path, options: ExportOptions | None = None) -> dict[str, float]:
    """Writes `path`, and returns how far the export and its simplification each moved the outputs."""
    options = options or ExportOptions()
    model.eval()
    metadata = _metadata(model, options)
    images = _example_images(model, metadata, options.dynamic_batch)
    with quiet():
        exported = _traced(model, images, options.dynamic_batch)
        simplified, _ = onnxsim.simplify(exported)
    _set_metadata(exported, metadata)
    _set_metadata(simplified, metadata)

    torch_outputs = [output.numpy() for output in model.detect(_scaled(images))]
    exported_outputs = _outputs(exported, images, path)
    simplified_outputs = _outputs(simplified, images, path)
    errors = {
        "export_error": check_agreement("the ONNX export", torch_outputs, exported_outputs),
        "simplify_error": check_agreement("onnxsim", exported_outputs, simplified_outputs),
    }

    if options.nms:
        add_nms(simplified, metadata)
    with replacing(path) as scratch:
        scratch.write_bytes(simplified.SerializeToString())
    return errors


def _metadata(model: Detector, options: ExportOptions) -> Metadata:
    metadata = Metadata.of(model.card)
    if options.image_size:
        width, height = options.image_size
        input_wh = None if width == height else (width, height)
        metadata = replace(metadata, image_size=max(width, height), input_wh=input_wh)
    if options.forget_photos:
        metadata = replace(metadata, seen=UNKNOWN)
    return metadata


def _example_images(model: Detector, metadata: Metadata, dynamic_batch: bool) -> Tensor:
    """uint8 (N, H, W, 3), to trace the model with."""
    floats = model.example_input(sides_of(metadata.input_size))
    images = (255 * floats).byte().permute(0, 2, 3, 1).contiguous()
    if dynamic_batch:  # a batch of one would be taken for a constant
        images = torch.cat([images, images.flip(1)])
    return images


def _traced(model: Detector, images: Tensor, dynamic_batch: bool) -> onnx.ModelProto:
    try:
        program = torch.onnx.export(
            _WithDecoding(model, images).eval(),
            (images,),
            dynamic_shapes=[{0: "batch"}] if dynamic_batch else None,
            input_names=[INPUT_NAME],
            output_names=OUTPUT_NAMES,
            opset_version=OPSET,
            dynamo=True,
            verbose=False,
        )
    except torch.onnx.OnnxExporterError as error:
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise InputError(f"torch cannot export this model to ONNX: {cause:.300}") from None
    assert program is not None
    exported = program.model_proto
    batch_dim = exported.graph.input[0].type.tensor_type.shape.dim[0]
    if dynamic_batch and not batch_dim.dim_param:
        raise InputError("this model's code fixes the number of images, so it cannot take a dynamic batch")
    return exported


def _set_metadata(model: onnx.ModelProto, metadata: Metadata) -> None:
    """Also drops the exporter's own, whose stack traces name the user's folders."""
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer):
        part.ClearField("metadata_props")
        part.ClearField("doc_string")
    onnx.helper.set_model_props(model, metadata.entries())


def _outputs(model: onnx.ModelProto, images: Tensor, path: Path) -> tuple[np.ndarray, np.ndarray]:
    session = OnnxSession(model.SerializeToString(), path)
    return session(images.numpy())
