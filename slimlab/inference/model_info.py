"""What every model says about itself, whether it is a checkpoint or an exported file."""

from dataclasses import dataclass, field

from slimlab.inference.detections import NMS_IOU
from slimlab.inference.letterbox import InputSize, Tiling
from slimlab.inference.pixel_range import PixelRange
from slimlab.inference.seen_photos import UNKNOWN, SeenPhotos
from slimlab.inference.split_rule import SplitRule

MAX_SIDE = 4096


class FieldError(ValueError):
    """A field of a model's description has a value that it cannot have."""

    def __init__(self, key: str, requirement: str) -> None:
        super().__init__(f"{key}: must be {requirement}")
        self.key = key


@dataclass(frozen=True)
class ModelInfo:
    """The fields that a checkpoint's `ModelCard` and an exported file's `Metadata` share.

    Boards read it too, so it does without pydantic.
    """

    classes: list[str]
    image_size: int  # the input's longer side
    confidence: float = 0.25  # the score threshold with the best F1 on validation data
    synthetic: bool = False  # trained on drawn scenes
    nms_iou: float = NMS_IOU
    tiling: Tiling | None = None
    split: SplitRule = field(default=SplitRule())
    seen: SeenPhotos = UNKNOWN
    pixel_range: PixelRange | None = None  # of photos with more than 8 bits

    def __post_init__(self) -> None:
        if not _is_list_of_names(self.classes):
            raise FieldError("classes", "a list of at least one name")
        if not is_side(self.image_size):
            raise FieldError("image_size", f"a whole number from 1 to {MAX_SIDE}")
        if not _is_threshold(self.confidence):
            raise FieldError("confidence", "a number from 0 to 1")
        if not isinstance(self.synthetic, bool):
            raise FieldError("synthetic", "true or false")
        if not _is_threshold(self.nms_iou):
            raise FieldError("nms_iou", "a number from 0 to 1")

    @property
    def input_size(self) -> InputSize:
        """The side of the network's square input, or its width and height."""
        return self.image_size


def is_side(value: object) -> bool:
    """Whether `value` can be the width or the height of a network's input."""
    return isinstance(value, int) and 0 < value <= MAX_SIDE


def _is_list_of_names(value: object) -> bool:
    if not isinstance(value, list) or not value:
        return False
    return all(isinstance(name, str) for name in value)


def _is_threshold(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value <= 1
