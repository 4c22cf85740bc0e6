"""A Darknet network as data, and the three stock ones that are built in."""

from typing import Literal

from pydantic import Field

from slimlab.core.options import Options

MAX_LAYERS, MAX_FILTERS = 1000, 2**14
Activation = Literal["linear", "leaky", "relu", "mish", "swish"]


class DarknetLayer(Options):
    kind: Literal["convolutional", "maxpool", "upsample", "route", "shortcut", "yolo"]
    sources: list[int] = []  # of a route or a shortcut, counted from the first layer
    filters: int = Field(1, ge=1, le=MAX_FILTERS)
    size: int = Field(1, ge=1, le=31)
    stride: int = Field(1, ge=1, le=8)
    batch_normalize: bool = False
    activation: Activation = "linear"
    groups: int = Field(1, ge=1, le=16)  # a route gives part `group_id` of this many
    group_id: int = Field(0, ge=0)
    anchors_wh: list[tuple[float, float]] = []
    scale_x_y: float = Field(1, gt=0)


class _Net:
    """Each method adds layers, and returns the place of the last."""

    def __init__(self, anchors: str, activation: Activation = "leaky") -> None:
        self.layers: list[DarknetLayer] = []
        self.activation = activation
        self.anchors_wh = [tuple(map(float, pair.split(","))) for pair in anchors.split()]

    def add(self, kind: str, **values: object) -> int:
        self.layers.append(DarknetLayer.model_validate({"kind": kind, **values}))
        return len(self.layers) - 1

    def conv(self, filters: int, size: int = 1, stride: int = 1) -> int:
        shape = {"filters": filters, "size": size, "stride": stride}
        return self.add("convolutional", **shape, batch_normalize=True, activation=self.activation)

    def route(self, *sources: int) -> int:
        return self.add("route", sources=sources)

    def residuals(self, count: int, hidden: int, filters: int) -> int:
        for _ in range(count):
            start = self.conv(hidden) - 1
            self.conv(filters, 3)
            last = self.add("shortcut", sources=[start])
        return last

    def alternating(self, filters: int, count: int = 5) -> int:
        return [self.conv(2 * filters, 3) if n % 2 else self.conv(filters) for n in range(count)][-1]

    def predict(self, filters: int, level: int, scale_x_y: float = 1) -> None:
        self.conv(filters, 3)
        self.add("convolutional")
        self.add("yolo", anchors_wh=self.anchors_wh[3 * level : 3 * level + 3], scale_x_y=scale_x_y)

    def upsampled(self, filters: int) -> int:
        self.conv(filters)
        return self.add("upsample", stride=2)


def _yolov3_tiny() -> _Net:
    net = _Net("10,14 23,27 37,58 81,82 135,169 344,319")
    taps = {}
    for filters in (16, 32, 64, 128, 256, 512):
        taps[filters] = net.conv(filters, 3)
        net.add("maxpool", size=2, stride=1 if filters == 512 else 2)
    net.conv(1024, 3)
    top = net.conv(256)
    net.predict(512, 1)
    net.route(top)
    net.route(net.upsampled(128), taps[256])
    net.predict(256, 0)
    return net


_REPEATS = {64: 1, 128: 2, 256: 8, 512: 8, 1024: 4}


def _yolov3() -> _Net:
    net = _Net("10,13 16,30 33,23 30,61 62,45 59,119 116,90 156,198 373,326")
    net.conv(32, 3)
    taps = {}
    for filters, count in _REPEATS.items():
        net.conv(filters, 3, 2)
        taps[filters] = net.residuals(count, filters // 2, filters)
    for level, filters in ((2, 512), (1, 256), (0, 128)):
        top = net.alternating(filters)
        net.predict(2 * filters, level)
        if level:
            net.route(top)
            net.route(net.upsampled(filters // 2), taps[filters])
    return net


def _yolov4() -> _Net:
    net = _Net("12,16 19,36 40,28 36,75 76,55 72,146 142,110 192,243 459,401", "mish")
    net.conv(32, 3)
    taps = {}
    for filters, count in _REPEATS.items():
        inner = max(64, filters // 2)
        entry, bypass = net.conv(filters, 3, 2), net.conv(inner)
        net.route(entry)
        net.conv(inner)
        net.residuals(count, filters // 2, inner)
        net.route(net.conv(inner), bypass)
        taps[filters] = net.conv(filters)

    net.activation = "leaky"
    pooled = [net.alternating(512, 3)]
    for size in (5, 9, 13):
        if size > 5:
            net.route(pooled[-1])
        pooled.insert(0, net.add("maxpool", size=size))
    net.route(*pooled)
    tops = {512: net.alternating(512, 3)}
    for filters in (256, 128):
        above = net.upsampled(filters)
        net.route(taps[2 * filters])
        net.route(net.conv(filters), above)
        tops[filters] = top = net.alternating(filters)
    for level, (filters, scale_x_y) in enumerate(((128, 1.2), (256, 1.1), (512, 1.05))):
        if level:
            net.route(top)
            net.route(net.conv(filters, 3, 2), tops[filters])
            top = net.alternating(filters)
        net.predict(2 * filters, level, scale_x_y)
    return net


def stock_layers(name: str) -> list[DarknetLayer]:
    """Redmon and Farhadi 2018, and Bochkovskiy, Wang and Liao 2020."""
    return {"yolov3-tiny": _yolov3_tiny, "yolov3": _yolov3, "yolov4": _yolov4}[name]().layers
