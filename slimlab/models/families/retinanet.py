"""RetinaNet (Lin et al. 2017)."""

from slimlab.models.blocks.basic import Convs
from slimlab.models.blocks.heads import SharedTowers
from slimlab.models.blocks.necks import FeaturePyramid
from slimlab.models.coders.anchors import DeltaCoder
from slimlab.models.families.parts import BuildOptions, Parts
from slimlab.models.losses.retina import RetinaLoss


def build(order: BuildOptions) -> Parts:
    spec, backbone = order.spec, order.backbone()
    width = Convs(spec.width).channels(256)
    neck = FeaturePyramid(backbone.channels, width)
    heads = SharedTowers(width, order.class_count, DeltaCoder.per_cell)
    criterion = RetinaLoss(spec.ghm_bins if spec.class_loss == "ghm" else None, spec.box_loss == "ghm")
    return Parts(backbone, neck, heads, DeltaCoder(neck.strides), criterion)
