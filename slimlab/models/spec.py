"""What a model is, as data. Reading it needs no torch."""

from typing import Annotated, Any, Literal

from pydantic import Field, GetPydanticSchema, model_validator
from pydantic.json_schema import SkipJsonSchema
from pydantic_core.core_schema import is_instance_schema

from slimlab.core.errors import suggest
from slimlab.core.options import Options
from slimlab.inference.model_info import ModelInfo
from slimlab.inference.seen_photos import NONE_SEEN
from slimlab.models.factories import label_of
from slimlab.models.graph.graph import Graph

Backbone = Literal["csp_tiny", "mobilenet_v1", "mobilenet_v2", "mobilenet_v3", "resnet18", "resnet50"]
ImageSize = Annotated[int, Field(ge=64, le=4096, multiple_of=32)]
# Only an instance passes, so that no recipe can give one and its schema tells nothing of graphs.
_BuiltGraph = Annotated[Graph, GetPydanticSchema(lambda *_: is_instance_schema(Graph))]
CUSTOM = "custom"  # the name of a user's own network
DARKNET = "darknet"  # the name of an imported cfg

# Each plain model's family. `families/` makes its graph, or `opaque/` its network.
FAMILY_OF = {
    "yolov4-tiny": "tiny",
    "yolov5s": "yolov5",
    **{f"yolo11{scale}": "yolo11" for scale in "nsmlx"},
    **{f"yolov8{scale}": "yolov8" for scale in "nsmlx"},
    "retinanet": "retinanet",
    **dict.fromkeys(("yolov3-tiny", "yolov3", "yolov4", DARKNET), DARKNET),
    "ssd": "ssd",
    "faster-rcnn": "faster-rcnn",
    CUSTOM: CUSTOM,
}
_FLOWER = dict.fromkeys(("bcsp1", "coordinate_attention", "spconv", "early_pan"), True)
BUILTIN_MODELS: dict[str, dict[str, Any]] = {
    **{name: {"name": name} for name in FAMILY_OF if name not in (CUSTOM, DARKNET)},
    **{f"yolov4-tiny-mobilenet-v{n}": {"name": "yolov4-tiny", "backbone": f"mobilenet_v{n}"} for n in "123"},
    "yolov4-tiny-3l": {"name": "yolov4-tiny", "fine_level": True},
    "yolov5s-flower": {"name": "yolov5s", "fine_level": True, "box_loss": "ciou", **_FLOWER},
    **{f"yolo11{scale}-repncspelan": {"name": f"yolo11{scale}", "repncspelan": "all"} for scale in "ns"},
    "retinanet-r50-ghm": {"name": "retinanet", "class_loss": "ghm"},
}

_COMMON = ("backbone", "width")
_SWITCHES = {
    "tiny": (*_COMMON, "repconv", "fine_level", "box_loss"),
    "yolov5": (*_COMMON, "fine_level", "box_loss", *_FLOWER),
    "yolo11": (*_COMMON, "box_loss", "linear_sppf", "repncspelan"),
    "yolov8": (*_COMMON, "box_loss", "linear_sppf"),
    "retinanet": (*_COMMON, "box_loss", "class_loss", "ghm_bins"),
    DARKNET: ("box_loss",),
    "ssd": (),
    "faster-rcnn": ("backbone",),
    CUSTOM: ("factory",),
}
_RESNET_BY_DEFAULT = ("retinanet", "faster-rcnn")
_UNPRUNED = ("ssd", "faster-rcnn")


class ModelSpec(Options):
    """Written as a built-in name, or as a mapping of `name` and changes to it."""

    name: str = "yolov4-tiny"
    backbone: Backbone | None = None  # None for the model's own
    width: float = Field(1.0, ge=0.05, le=4)  # multiplies the channels of all but a timm backbone
    relu: bool = False  # in place of LeakyReLU, SiLU, Mish and hard-swish
    pretrained: bool | str = False  # true for the model hub, or a file or folder of weights
    repconv: bool = False
    fine_level: bool = False  # one more prediction level, at half the finest stride
    box_loss: Literal["ciou", "giou", "smooth_l1", "ghm"] | None = None  # None for the family's
    bcsp1: bool = False
    coordinate_attention: bool = False
    spconv: bool = False
    early_pan: bool = False
    repncspelan: Literal["none", "backbone", "all"] = "none"
    linear_sppf: bool = False  # no activation before its pooling, as some Ultralytics releases build it
    class_loss: Literal["focal", "ghm"] = "focal"
    ghm_bins: int = Field(50, ge=1, le=1000)
    factory: str | None = Field(None, pattern=r"^.+:\w+$")  # file.py:function, or module:function
    # Of a model that has been built, imported or loaded. It decides the layers, and the switches then only
    # tell where they came from. It is left out of every dump.
    graph: SkipJsonSchema[_BuiltGraph | None] = Field(None, exclude=True, repr=False)

    def __hash__(self) -> int:
        return hash(self.model_dump_json())

    @property
    def family(self) -> str:
        return FAMILY_OF[self.name]

    @property
    def timm_backbone(self) -> str | None:
        default = "resnet50" if self.family in _RESNET_BY_DEFAULT else None
        return self.backbone or default

    @property
    def has_width(self) -> bool:
        """Whether `width` narrows all its layers."""
        return "width" in _SWITCHES[self.family] and not self.timm_backbone

    @property
    def is_comparison_only(self) -> bool:
        """It is trained, exported and measured, but not pruned."""
        return self.family in _UNPRUNED

    @property
    def is_opaque(self) -> bool:
        """Its network is torchvision's or a user's, and has no graph."""
        return self.is_comparison_only or self.name == CUSTOM

    def with_switches(self, **switches: Any) -> "ModelSpec":
        """The family's model with these switches changed. Any graph is dropped, as it would overrule them."""
        return self.model_copy(update=switches | {"graph": None})

    def portable(self) -> "ModelSpec":
        """As it travels in checkpoints and results, which should name no folder of this machine."""
        pretrained = bool(self.pretrained and self.timm_backbone)
        factory = label_of(self.factory) if self.factory else None
        return self.model_copy(update={"pretrained": pretrained, "factory": factory})

    @model_validator(mode="before")
    @classmethod
    def _expand_name(cls, values: Any) -> Any:
        if isinstance(values, str):
            values = {"name": values}
        if not isinstance(values, dict):
            return values
        default_name = CUSTOM if values.get("factory") else "yolov4-tiny"
        name = str(values.get("name", default_name)).lower()
        if name not in BUILTIN_MODELS and name not in FAMILY_OF:
            raise ValueError(f"unknown model '{name}'; {suggest(name, BUILTIN_MODELS)}")
        preset = BUILTIN_MODELS.get(name, {"name": name})
        values = preset | values | {"name": preset["name"]}
        if values["name"] == "yolov4-tiny" and values.get("backbone") == "csp_tiny":
            values["backbone"] = None  # so that equal models share a cache key
        return values

    @model_validator(mode="after")
    def _check_switches(self) -> "ModelSpec":
        own = (*_SWITCHES[self.family], "relu", "pretrained")
        for key in self.model_dump(exclude_defaults=True):
            if key not in (*own, "name"):
                raise ValueError(f"{self.name} has no switch '{key}'; it has {', '.join(own)}")
        losses = ("smooth_l1", "ghm") if self.family == "retinanet" else ("ciou", "giou")
        if self.box_loss not in (None, *losses):
            raise ValueError(f"the box_loss of {self.name} is {' or '.join(losses)}")
        if self.pretrained is True and not self.timm_backbone:
            raise ValueError(
                "the model hub's weights exist only for MobileNets and ResNets; "
                "set model.pretrained in their variant, or to a checkpoint"
            )
        if self.backbone == "csp_tiny":
            raise ValueError("csp_tiny is the backbone of yolov4-tiny alone")
        if self.width != 1 and self.family == "tiny" and self.timm_backbone:
            raise ValueError(
                "width changes only the csp_tiny backbone; set model.width in a variant that has it"
            )
        factory_fits = (self.name == CUSTOM) == bool(self.factory)
        lacks_layers = self.name == DARKNET and self.graph is None
        if lacks_layers or not factory_fits:
            raise ValueError("a custom model needs a factory, and a darknet one comes from `slimlab import`")
        return self


class ModelCard(Options, ModelInfo):
    """What a checkpoint says about its model. An exported file keeps the fields of `ModelInfo`."""

    spec: ModelSpec
    image_size: ImageSize
    trained_images: int = 0  # how many its first training saw, repeats included
    untrained: bool = False  # imported without weights
    fused: bool = False

    def with_spec(self, **changes: Any) -> "ModelCard":
        """A copy with these fields of its specification changed. They are not validated."""
        return self.model_copy(update={"spec": self.spec.model_copy(update=changes)})

    @model_validator(mode="before")
    @classmethod
    def _untrained_has_seen_none(cls, values: Any) -> Any:
        is_untrained = isinstance(values, dict) and values.get("untrained")
        return values | {"seen": NONE_SEEN} if is_untrained else values

    @model_validator(mode="after")
    def _check_shared_fields(self) -> "ModelCard":
        ModelInfo.__post_init__(self)
        return self
