"""Each family puts shared parts together into its detectors."""

from collections.abc import Callable

from slimlab.models.families import darknet, own, retinanet, tiny, yolo11, yolov5
from slimlab.models.families.parts import BuildOptions, Parts


def _rival(order: BuildOptions) -> Parts:
    from slimlab.models.families import torchvision_rivals

    return torchvision_rivals.build(order)


BUILDERS: dict[str, Callable[[BuildOptions], Parts]] = {
    "tiny": tiny.build,
    "yolov5": yolov5.build,
    "yolo11": yolo11.build,
    "yolov8": yolo11.build,
    "retinanet": retinanet.build,
    "darknet": darknet.build,
    "ssd": _rival,
    "faster-rcnn": _rival,
    "custom": own.build,
}
