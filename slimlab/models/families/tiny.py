"""YOLOv4-tiny, with two or three levels."""

from slimlab.models.blocks.backbones import STRIDES, CspTiny
from slimlab.models.blocks.basic import Convs
from slimlab.models.blocks.necks import TinyNeck
from slimlab.models.coders.anchors import AnchorCoder
from slimlab.models.families.parts import BuildOptions, Parts, anchored

ANCHORS_WH = (10, 14), (23, 27), (37, 58), (81, 82), (135, 169), (344, 319)
THREE_LEVEL_ANCHORS_WH = (
    (12, 16),
    (19, 36),
    (40, 28),
    (36, 75),
    (76, 55),
    (72, 146),
    (142, 110),
    (192, 243),
    (459, 401),
)
SWAP_NECK_CHANNELS = 320  # the study's for MobileNet v2, kept for all so that only the backbone differs


def build(order: BuildOptions) -> Parts:
    spec = order.spec
    convs = Convs(spec.width, repconv=spec.repconv)
    backbone = order.backbone(lambda: CspTiny(convs))
    width = SWAP_NECK_CHANNELS if spec.timm_backbone else backbone.channels[-1]
    neck = TinyNeck(backbone.channels, width, convs, spec.fine_level)
    coder = AnchorCoder(
        STRIDES[-len(neck.channels) :], THREE_LEVEL_ANCHORS_WH if spec.fine_level else ANCHORS_WH
    )
    return anchored(order, backbone, neck, neck.channels, coder, "ciou")
