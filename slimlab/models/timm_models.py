"""The backbones that come from timm. Reading this table needs no torch."""

from typing import NamedTuple

TAP_STRIDES = 4, 8, 16, 32


class TimmModel(NamedTuple):
    hub_name: str
    channels: tuple[int, ...]  # at each of `TAP_STRIDES`
    tapped_stages: tuple[int, ...] = ()  # a MobileNet's stages that end at those strides


TIMM_MODELS = {
    "mobilenet_v1": TimmModel("mobilenetv1_100.ra4_e3600_r224_in1k", (128, 256, 512, 1024), (1, 2, 3, 4)),
    "mobilenet_v2": TimmModel("mobilenetv2_100.ra_in1k", (24, 32, 96, 320), (1, 2, 4, 6)),
    "mobilenet_v3": TimmModel("mobilenetv3_large_100.ra_in1k", (24, 40, 112, 160), (1, 2, 4, 5)),
    "resnet18": TimmModel("resnet18.a1_in1k", (64, 128, 256, 512)),
    "resnet50": TimmModel("resnet50.a1_in1k", (256, 512, 1024, 2048)),
}
