"""SSD and Faster R-CNN from torchvision, behind the protocol of a user's own network."""

from types import SimpleNamespace
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import pad
from torchvision.models import detection
from torchvision.models.detection.anchor_utils import AnchorGenerator
from torchvision.models.detection.image_list import ImageList
from torchvision.ops import MultiScaleRoIAlign, box_iou, nms, roi_align

from slimlab.models.blocks.timm_backbones import Staged, timm_backbone
from slimlab.models.coders.base import Maps
from slimlab.models.losses.common import Targets
from slimlab.models.timm_models import TIMM_MODELS

STRIDE = 16  # of the map that Faster R-CNN works on
POOLED = 7  # the side of a region, in cells
RATE_SHARE = 0.03  # for deep or wide layers without batch norms
CANDIDATES = 1000  # before NMS
PROPOSALS = 300


def _by_image(targets: Targets, count: int) -> list[dict[str, Tensor]]:
    """torchvision keeps class 0 for the background."""
    masks = [targets.image_ids == image for image in range(count)]
    return [{"boxes": targets.boxes_xyxy[mask], "labels": targets.class_ids[mask] + 1} for mask in masks]


def _total(losses: dict[str, Tensor]) -> Tensor:
    return torch.stack([*losses.values()]).sum()


def _pad_small(_: nn.Module, inputs: tuple[Tensor]) -> Tensor:
    """Pads a map to 3x3, for the last layers, which have no padding of their own."""
    height, width = inputs[0].shape[2:]
    return pad(inputs[0], (0, max(0, 3 - width), 0, max(0, 3 - height)))


class Ssd(nn.Module):
    """SSD300 on VGG-16 (Liu et al. 2016), at any input size."""

    rate_share = RATE_SHARE

    def __init__(self, class_count: int) -> None:
        super().__init__()
        self.net = detection.ssd300_vgg16(weights=None, weights_backbone=None, num_classes=class_count + 1)
        self.net.anchor_generator.steps = None  # they then follow the input size
        for layer in self.net.backbone.extra[-2:].modules():
            if isinstance(layer, nn.Conv2d) and layer.kernel_size == (3, 3):
                layer.register_forward_pre_hook(_pad_small)

    def forward(self, images: Tensor) -> list[Tensor]:
        features = list(self.net.backbone((images - 0.45) * 4).values())
        outputs = self.net.head(features)
        first_image = ImageList(images[:1], [tuple(images.shape[2:])])
        (anchors,) = self.net.anchor_generator(first_image, [level.float() for level in features])
        return [outputs["bbox_regression"], outputs["cls_logits"], anchors]

    def decode(self, maps: Maps) -> tuple[Tensor, Tensor]:
        deltas, logits, anchors = maps
        boxes = self.net.box_coder.decode_single(deltas.flatten(0, 1), anchors.repeat(deltas.shape[0], 1))
        return boxes.view(deltas.shape), logits.softmax(dim=2)[..., 1:]

    def loss(self, maps: Maps, targets: Targets) -> Tensor:
        deltas, logits, anchors = maps
        labels = _by_image(targets, len(deltas))
        matches = [self._match(image["boxes"], anchors) for image in labels]
        outputs = {"bbox_regression": deltas, "cls_logits": logits}
        return _total(self.net.compute_loss(labels, outputs, [anchors] * len(labels), matches))

    def _match(self, boxes_xyxy: Tensor, anchors: Tensor) -> Tensor:
        """The index of each anchor's box, or a negative number."""
        if len(boxes_xyxy) == 0:
            return anchors.new_full((len(anchors),), -1, dtype=torch.long)
        return self.net.proposal_matcher(box_iou(boxes_xyxy, anchors))


class FasterRcnn(nn.Module):
    """On a backbone's stride-16 map (Ren et al. 2015). A fixed number of proposals keeps shapes static."""

    def __init__(self, backbone: str, timm_weights: bool | str, class_count: int) -> None:
        super().__init__()
        stem, *stages = timm_backbone(backbone, timm_weights).parts()
        self.backbone = Staged(stem, stages[:3])
        net = detection.FasterRCNN(
            SimpleNamespace(out_channels=TIMM_MODELS[backbone].channels[2]),
            class_count + 1,
            rpn_anchor_generator=AnchorGenerator(((16, 32, 64, 128, 256),), ((0.5, 1.0, 2.0),)),
            box_roi_pool=MultiScaleRoIAlign(["0"], POOLED, 2),
            box_batch_size_per_image=128,
        )
        self.rpn: Any = net.rpn
        self.regions: Any = net.roi_heads
        self.rpn.rate_share = RATE_SHARE
        self.regions.rate_share = RATE_SHARE

    def forward(self, images: Tensor) -> list[Tensor]:
        return self.backbone(images)[-1:]

    def decode(self, maps: Maps) -> tuple[Tensor, Tensor]:
        (features,) = maps
        (objectness,), (deltas,) = self.rpn.head([features])
        anchors = self.rpn.anchor_generator(self._images(features), [features])
        found = [
            self._detect(features[index, None], objectness[index], deltas[index], anchors[index])
            for index in range(len(features))
        ]
        return torch.stack([boxes for boxes, _ in found]), torch.stack([scores for _, scores in found])

    def _detect(
        self, features: Tensor, logits: Tensor, deltas: Tensor, anchors: Tensor
    ) -> tuple[Tensor, Tensor]:
        """A row for each proposal and class, as each class has a box of its own."""
        proposals = self._propose(features, logits, deltas, anchors)
        pooled = roi_align(features, pad(proposals, (1, 0)), POOLED, 1 / STRIDE, 2)
        class_logits, class_deltas = self.regions.box_predictor(self.regions.box_head(pooled))
        boxes = self.regions.box_coder.decode_single(class_deltas, proposals)[:, 4:].reshape(-1, 4)
        scores = class_logits.softmax(dim=1)[:, 1:]
        return boxes, scores.diag_embed().flatten(0, 1)

    def _propose(self, features: Tensor, logits: Tensor, deltas: Tensor, anchors: Tensor) -> Tensor:
        """The best boxes of one image. Those that NMS suppresses come last, and fill up the fixed number."""
        best = logits.permute(1, 2, 0).flatten().topk(min(CANDIDATES, len(anchors))).indices
        boxes = self.rpn.box_coder.decode_single(deltas.permute(1, 2, 0).reshape(-1, 4)[best], anchors[best])
        height, width = features.shape[2:]
        boxes = boxes.clamp(min=0).minimum(STRIDE * boxes.new_tensor([width, height, width, height]))

        ranks = torch.arange(len(best), 0, -1, device=best.device).float()
        survivor_bonus = torch.zeros_like(ranks).index_fill(
            0, nms(boxes, ranks, self.rpn.nms_thresh), len(best)
        )
        chosen = (ranks + survivor_bonus).topk(min(PROPOSALS, len(best))).indices
        by_anchor = best[chosen].float().argsort()  # so that near ties keep their order
        return boxes[chosen[by_anchor]]

    def loss(self, maps: Maps, targets: Targets) -> Tensor:
        images = self._images(maps[0])
        features = {"0": maps[0]}
        labels = _by_image(targets, len(maps[0]))
        proposals, proposal_losses = self.rpn(images, features, labels)
        _, region_losses = self.regions(features, proposals, images.image_sizes, labels)
        return _total(proposal_losses | region_losses)

    @staticmethod
    def _images(features: Tensor) -> ImageList:
        """torchvision reads only their shapes."""
        size = STRIDE * features.shape[2], STRIDE * features.shape[3]
        return ImageList(features.new_empty(0, 3, *size), [size] * len(features))
