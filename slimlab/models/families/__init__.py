"""Each family puts shared parts together into its detectors."""

from collections.abc import Callable

from slimlab.models.families import darknet, own, retinanet, tiny, torchvision_rivals, yolo11, yolov5
from slimlab.models.families.parts import Order, Parts

BUILDERS: dict[str, Callable[[Order], Parts]] = {
    "tiny": tiny.build,
    "yolov5": yolov5.build,
    "yolo11": yolo11.build,
    "yolov8": yolo11.build,
    "retinanet": retinanet.build,
    "darknet": darknet.build,
    "ssd": torchvision_rivals.build_ssd,
    "faster-rcnn": torchvision_rivals.build_faster_rcnn,
    "custom": own.build,
}
