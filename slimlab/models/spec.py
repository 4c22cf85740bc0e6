"""What a model is, as data. Reading it needs no torch."""

from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from slimlab.core.detections import NMS_IOU
from slimlab.core.errors import suggest
from slimlab.core.letterbox import Tiling
from slimlab.core.options import Options
from slimlab.core.split_rule import SplitRule

Backbone = Literal["csp_tiny", "mobilenet_v1", "mobilenet_v2", "mobilenet_v3"]
ImageSize = Annotated[int, Field(ge=64, le=4096, multiple_of=32)]

BUILTIN_MODELS: dict[str, dict[str, Any]] = {
    "yolov4-tiny": {},
    "yolov4-tiny-mobilenet-v1": {"backbone": "mobilenet_v1"},
    "yolov4-tiny-mobilenet-v2": {"backbone": "mobilenet_v2"},
    "yolov4-tiny-mobilenet-v3": {"backbone": "mobilenet_v3"},
}


class ModelSpec(Options):
    """Written as a built-in name, or as a mapping of `name` and changes to it."""

    name: Literal["yolov4-tiny"] = "yolov4-tiny"
    backbone: Backbone = "csp_tiny"
    width: float = Field(1.0, ge=0.05, le=4)  # multiplies every layer's channels
    repconv: bool = False
    relu: bool = False  # in place of LeakyReLU and hard-swish
    pretrained: bool | str = False  # true for the model hub, or a safetensors file of timm weights

    @model_validator(mode="before")
    @classmethod
    def _expand_name(cls, values: Any) -> Any:
        values = {"name": values} if isinstance(values, str) else values
        if not isinstance(values, dict):
            return values
        name = str(values.get("name", "yolov4-tiny")).lower()
        if name not in BUILTIN_MODELS:
            raise ValueError(f"unknown model '{name}'; {suggest(name, BUILTIN_MODELS)}")
        return BUILTIN_MODELS[name] | values | {"name": "yolov4-tiny"}

    @model_validator(mode="after")
    def _check_backbone(self) -> "ModelSpec":
        if self.pretrained and self.backbone == "csp_tiny":
            raise ValueError(
                "pretrained weights exist only for MobileNets; set model.pretrained in their variant"
            )
        if isinstance(self.pretrained, str) and not self.pretrained.endswith(".safetensors"):
            raise ValueError("pretrained is true, false or the path of a .safetensors file")
        if self.width != 1 and self.backbone != "csp_tiny":
            raise ValueError(
                "width changes only the csp_tiny backbone; set model.width in a variant that has it"
            )
        return self


class ModelCard(Options):
    """What travels with a model's weights, in a checkpoint and in an exported file."""

    spec: ModelSpec
    classes: list[str] = Field(min_length=1)
    image_size: ImageSize
    confidence: float = 0.25  # the score threshold with the best F1 on validation data
    nms_iou: float = NMS_IOU
    tiling: Tiling | None = None
    split: SplitRule = SplitRule()
    trained_images: int = 0  # how many its first training saw, repeats included
    fused: bool = False
    synthetic: bool = False  # trained on drawn scenes
