"""From a torch detector to a simplified ONNX file that stands alone."""

from dataclasses import replace
from pathlib import Path

import onnx
import onnxsim
import torch
from torch import Tensor, nn

from slimlab.core.errors import InputError
from slimlab.core.files import replacing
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
        self.priors = Priors(*(part.clone() for part in detector.coder.priors(detector(_scaled(images)))))

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor]:
        return self.detector.coder.decode(self.detector(_scaled(images)), self.priors)


def _scaled(images: Tensor) -> Tensor:
    return images.permute(0, 3, 1, 2).float() * (1 / 255)


@torch.no_grad()
def export_onnx(model: Detector, path: Path, options: ExportOptions | None = None) -> dict[str, float]:
    """Writes `path`, and returns how far the export and its simplification each moved the outputs."""
    options = options or ExportOptions()
    width, height = options.image_size or (model.card.image_size,) * 2
    about = replace(Metadata.of(model.card), image_size=max(width, height))
    if options.forget_photos:
        about = replace(about, seen=UNKNOWN)
    about = replace(about, input_wh=(width, height)) if width != height else about
    images = (255 * model.eval().example_input((width, height))).byte().permute(0, 2, 3, 1).contiguous()
    if options.dynamic_batch:  # a batch of one would be taken for a constant
        images = torch.cat([images, images.flip(1)])
    with quiet():
        exported = _traced(model, images, options.dynamic_batch)
        simplified, _ = onnxsim.simplify(exported)

    outputs = [[part.numpy() for part in model.detect(_scaled(images))]]
    for graph in (exported, simplified):
        _label(graph, about)
        outputs.append(list(OnnxSession(graph.SerializeToString(), path)(images.numpy())))
    errors = {
        "export_error": check_agreement("the ONNX export", outputs[0], outputs[1]),
        "simplify_error": check_agreement("onnxsim", outputs[1], outputs[2]),
    }
    if options.nms:
        add_nms(simplified, about)
    with replacing(path) as scratch:
        scratch.write_bytes(simplified.SerializeToString())
    return errors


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
    if dynamic_batch and not exported.graph.input[0].type.tensor_type.shape.dim[0].dim_param:
        raise InputError("this model's code fixes the number of images, so it cannot take a dynamic batch")
    return exported


def _label(exported: onnx.ModelProto, about: Metadata) -> None:
    """Sets our metadata, and drops the exporter's, whose stack traces name the user's folders."""
    graph = exported.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer):
        part.ClearField("metadata_props")
        part.ClearField("doc_string")
    onnx.helper.set_model_props(exported, about.entries())
