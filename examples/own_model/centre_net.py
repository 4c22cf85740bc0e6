"""A detector of your own that slimlab can train, prune and export. It imports nothing from slimlab.

Each cell of one map at stride 8 predicts a box and a score for each class.
"""

import torch
from torch import nn
from torch.nn import functional
from torchvision.ops import generalized_box_iou_loss, sigmoid_focal_loss

STRIDE = 8


def block(in_channels, out_channels, stride=1):
    conv = nn.Conv2d(in_channels, out_channels, 3, stride, 1, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(out_channels), nn.ReLU())


class CentreNet(nn.Module):
    def __init__(self, class_count):
        super().__init__()
        self.body = nn.Sequential(block(3, 32, 2), block(32, 64, 2), block(64, 96, 2))
        self.context = nn.Sequential(block(96, 96), block(96, 96))
        self.boxes = nn.Conv2d(96, 4, 1)
        self.classes = nn.Conv2d(96, class_count, 1)
        nn.init.constant_(self.classes.bias, -4)

    def forward(self, images):
        features = self.body(images)
        features = features + self.context(features)
        return [self.boxes(features), self.classes(features)]

    def decode(self, maps):
        """The boxes (N, A, 4) as corners in pixels, and the scores (N, A, classes)."""
        box_map, class_map = maps
        rows = torch.arange(box_map.shape[2], device=box_map.device)
        columns = torch.arange(box_map.shape[3], device=box_map.device)
        cells = torch.stack(torch.meshgrid(columns, rows, indexing="xy"), dim=2).reshape(-1, 2) + 0.5
        distances = functional.softplus(box_map.flatten(2).transpose(1, 2))  # to each side, in cells
        logits = class_map.flatten(2).transpose(1, 2)
        boxes = STRIDE * torch.cat([cells - distances[..., :2], cells + distances[..., 2:]], dim=2)
        return boxes, logits.sigmoid()

    def loss(self, maps, targets):
        """The cell under a box's centre learns that box."""
        centres = (targets.boxes_xyxy[:, :2] + targets.boxes_xyxy[:, 2:]) / 2
        columns, rows = (centres / STRIDE).long().unbind(1)
        class_map = maps[1]
        wanted = torch.zeros_like(class_map)
        wanted[targets.image_ids, targets.class_ids, rows, columns] = 1
        all_boxes, _ = self.decode(maps)
        boxes = all_boxes[targets.image_ids, rows * class_map.shape[3] + columns]
        box_loss = generalized_box_iou_loss(boxes, targets.boxes_xyxy, reduction="sum")
        class_loss = sigmoid_focal_loss(class_map, wanted, reduction="sum")
        return (box_loss + class_loss) / max(1, len(boxes))


def build(class_count):
    return CentreNet(class_count)
