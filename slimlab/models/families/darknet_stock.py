"""The layers of YOLOv3-tiny, YOLOv3 (Redmon and Farhadi 2018) and YOLOv4 (Bochkovskiy et al. 2020)."""

from collections.abc import Sequence

from slimlab.models.families.darknet_layers import DarknetActivation, DarknetLayer
from slimlab.models.families.tiny import ANCHORS_WH as TINY_ANCHORS_WH
from slimlab.models.families.tiny import THREE_LEVEL_ANCHORS_WH as YOLOV4_ANCHORS_WH
from slimlab.models.families.yolov5 import ANCHORS_WH as YOLOV5_ANCHORS_WH

_YOLOV3_ANCHORS_WH = YOLOV5_ANCHORS_WH[-9:]  # YOLOv5 kept them
_RESIDUALS = {64: 1, 128: 2, 256: 8, 512: 8, 1024: 4}  # in Darknet-53's stage of so many filters


def stock_layers(name: str) -> list[DarknetLayer]:
    """The layers of Darknet's own cfg for `yolov3-tiny`, `yolov3` or `yolov4`."""
    writers = {"yolov3-tiny": _yolov3_tiny, "yolov3": _yolov3, "yolov4": _yolov4}
    return writers[name]().layers


class _Net:
    """Each method adds layers, and returns the index of the last."""

    def __init__(
        self, anchors_wh: Sequence[tuple[int, int]], activation: DarknetActivation = "leaky"
    ) -> None:
        self.layers: list[DarknetLayer] = []
        self.activation = activation
        self.anchors_wh = anchors_wh

    @property
    def last(self) -> int:
        return len(self.layers) - 1

    def add(self, kind: str, **values: object) -> int:
        self.layers.append(DarknetLayer.model_validate({"kind": kind, **values}))
        return self.last

    def conv(self, filters: int, size: int = 1, stride: int = 1) -> int:
        shape = {"filters": filters, "size": size, "stride": stride}
        return self.add("convolutional", **shape, batch_normalize=True, activation=self.activation)

    def route(self, *sources: int) -> int:
        return self.add("route", sources=sources)

    def residuals(self, count: int, hidden: int, filters: int) -> int:
        for _ in range(count):
            start = self.last
            self.conv(hidden)
            self.conv(filters, 3)
            self.add("shortcut", sources=[start])
        return self.last

    def alternating(self, filters: int, count: int = 5) -> int:
        """`count` convolutions: a 1x1, a 3x3 of twice the filters, a 1x1, and so on."""
        self.conv(filters)
        for _ in range(count // 2):
            self.conv(2 * filters, 3)
            self.conv(filters)
        return self.last

    def predict(self, filters: int, level: int, scale_x_y: float = 1) -> int:
        self.conv(filters, 3)
        self.add("convolutional")
        return self.add("yolo", anchors_wh=self.anchors_wh[3 * level : 3 * level + 3], scale_x_y=scale_x_y)

    def upsampled(self, filters: int) -> int:
        self.conv(filters)
        return self.add("upsample", stride=2)


def _yolov3_tiny() -> _Net:
    net = _Net(TINY_ANCHORS_WH)
    taps = {}
    for filters in (16, 32, 64, 128, 256, 512):
        taps[filters] = net.conv(filters, 3)
        net.add("maxpool", size=2, stride=1 if filters == 512 else 2)
    net.conv(1024, 3)
    top = net.conv(256)
    net.predict(512, level=1)
    net.route(top)
    net.route(net.upsampled(128), taps[256])
    net.predict(256, level=0)
    return net


def _yolov3() -> _Net:
    net = _Net(_YOLOV3_ANCHORS_WH)
    net.conv(32, 3)
    taps = {}
    for filters, count in _RESIDUALS.items():
        net.conv(filters, 3, 2)
        taps[filters] = net.residuals(count, filters // 2, filters)
    for level, filters in ((2, 512), (1, 256), (0, 128)):
        top = net.alternating(filters)
        net.predict(2 * filters, level)
        if level > 0:
            net.route(top)
            net.route(net.upsampled(filters // 2), taps[filters])
    return net


def _yolov4() -> _Net:
    net = _Net(YOLOV4_ANCHORS_WH, "mish")
    taps = _csp_darknet53(net)
    net.activation = "leaky"
    _pyramid_pool(net)

    top_down = {512: net.alternating(512, 3)}
    for filters in (256, 128):
        above = net.upsampled(filters)
        net.route(taps[2 * filters])
        net.route(net.conv(filters), above)
        top_down[filters] = net.alternating(filters)

    finer = top_down[128]
    net.predict(256, level=0, scale_x_y=1.2)
    for level, filters, scale_x_y in ((1, 256, 1.1), (2, 512, 1.05)):
        net.route(finer)
        net.route(net.conv(filters, 3, 2), top_down[filters])
        finer = net.alternating(filters)
        net.predict(2 * filters, level, scale_x_y)
    return net


def _csp_darknet53(net: _Net) -> dict[int, int]:
    """Returns the last layer of each stage, by its filters."""
    net.conv(32, 3)
    taps = {}
    for filters, count in _RESIDUALS.items():
        inner = max(64, filters // 2)
        entry = net.conv(filters, 3, 2)
        bypass = net.conv(inner)
        net.route(entry)
        net.conv(inner)
        net.residuals(count, filters // 2, inner)
        net.route(net.conv(inner), bypass)
        taps[filters] = net.conv(filters)
    return taps


def _pyramid_pool(net: _Net) -> None:
    entry = net.alternating(512, 3)
    pooled = [net.add("maxpool", size=5)]
    for size in (9, 13):
        net.route(entry)
        pooled.append(net.add("maxpool", size=size))
    net.route(*reversed(pooled), entry)
