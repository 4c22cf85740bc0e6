"""RetinaNet (Lin et al. 2017)."""

from slimlab.models.anchors import DeltaCoder
from slimlab.models.blocks import Convs
from slimlab.models.families.parts import Order, Parts
from slimlab.models.heads import SharedTowers
from slimlab.models.losses.retina import RetinaLoss
from slimlab.models.necks import FeaturePyramid


def build(order: Order) -> Parts:
    spec, backbone = order.spec, order.backbone()
    width = Convs(spec.width).channels(256)
    neck = FeaturePyramid(backbone.channels, width)
    heads = SharedTowers(width, order.class_count, DeltaCoder.per_cell)
    criterion = RetinaLoss(spec.ghm_bins if spec.class_loss == "ghm" else None, spec.box_loss == "ghm")
    return Parts(backbone, neck, heads, DeltaCoder(neck.strides), criterion)
