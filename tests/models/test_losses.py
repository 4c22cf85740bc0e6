import math

import numpy as np
import pytest
import torch

from slimlab.models.coders.anchors import DeltaCoder
from slimlab.models.coders.base import corners
from slimlab.models.coders.distances import DistanceCoder
from slimlab.models.fusion import fused
from slimlab.models.losses import aligned, retina
from slimlab.models.losses.common import Targets
from slimlab.models.losses.ghm import MU, GhmBoxLoss, GhmClassLoss
from slimlab.training.loop import Trainer
from slimlab.training.options import LoopOptions
from slimlab.training.validate import validate
from tests.helpers import OWN_MODEL, lively_model, new_model

SMALL_RETINANET = {"name": "retinanet", "backbone": "mobilenet_v3", "width": 0.125}
SPECS = [
    {"name": "yolov4-tiny-3l", "width": 0.25},
    {"name": "yolov5s", "width": 0.25},
    {"name": "yolov5s-flower", "width": 0.25},
    {"name": "yolo11n", "width": 0.5},
    {"name": "yolo11n-repncspelan", "width": 0.5},
    SMALL_RETINANET,
    SMALL_RETINANET | {"class_loss": "ghm", "box_loss": "ghm"},
    {"name": "yolov3-tiny"},
    {"factory": OWN_MODEL},
]
STILL = dict.fromkeys(("mosaic", "mirror", "rotate_90", "rotate_45", "brightness", "scale", "shift"), 0)
NONE = torch.zeros(0, dtype=torch.long)


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: "-".join(str(v)[-19:] for v in spec.values()))
def test_a_few_images_can_be_overfitted(spec, images):
    few = images[0][:4]
    model = new_model(**spec)
    cpu = torch.device("cpu")
    boxes = np.concatenate([view.boxes_xyxy for view in few])
    model.coder.fit(boxes[:, 2:] - boxes[:, :2])
    optimizer = "adamw" if spec.get("name") == "yolov3-tiny" else "muon"  # which is slow on wide layers
    options = LoopOptions(epochs=80, batch_size=4, warmup_steps=5, optimizer=optimizer, augment=STILL)
    trainer = Trainer(model, few, few, options, cpu)
    batch = next(trainer.batches.stream(0, cpu))
    for _ in range(80):
        trainer.step(*batch)
    shipped = fused(trainer.average)  # the weight average, with its running statistics folded in
    assert validate(shipped, few).ap50 > 0.9

    model.zero_grad()
    model.loss(model(batch[0]), Targets(NONE, NONE, torch.zeros(0, 4))).backward()
    assert all(part.grad.isfinite().all() for part in model.parameters() if part.requires_grad)


@pytest.mark.parametrize(
    "spec", [{"name": "ssd"}, {"name": "faster-rcnn", "backbone": "mobilenet_v3"}], ids=str
)
def test_a_comparison_model_learns(spec, images):
    options, cpu = (
        LoopOptions(epochs=50, batch_size=2, warmup_steps=3, optimizer="adamw"),
        torch.device("cpu"),
    )
    trainer = Trainer(new_model(**spec), *images, options, cpu)
    batch = next(trainer.batches.stream(0, cpu))
    losses = [trainer.step(*batch) for _ in range(10)]
    assert losses[-1] < 0.8 * losses[0]


def test_a_box_that_has_shrunk_to_a_point_has_a_finite_loss():
    maps = [torch.full((1, 21, size, size), -30.0, requires_grad=True) for size in (4, 2)]
    targets = Targets(torch.tensor([0]), torch.tensor([0]), torch.tensor([[30.0, 30, 50, 50]]))
    loss = new_model(width=0.1).loss(maps, targets)
    assert all(value.isfinite().all() for value in (loss, *torch.autograd.grad(loss, maps)))


def harmonized(batches, bins, momentum):
    """For batches of (gradient norm, loss), sample by sample."""
    averages = {}
    for batch in batches:
        places = [min(int(norm * bins), bins - 1) for norm, _ in batch]
        for place in set(places):
            count = places.count(place)
            averages[place] = momentum * averages.get(place, count) + (1 - momentum) * count
        weights = [min(100, len(batch) / averages[place] / len(set(places))) for place in places]
        yield sum(weight * loss for weight, (_, loss) in zip(weights, batch, strict=True)) / sum(weights)


def test_ghm_c_equals_a_plain_calculation():
    torch.manual_seed(0)
    logits, wanted = torch.randn(3, 8000) * 1.5 - 5, (torch.rand(3, 8000) < 0.002).float()
    errors = (logits.sigmoid() - wanted).abs().tolist()
    expected = harmonized([[(g, -math.log(1 - g)) for g in batch] for batch in errors], 50, 0.75)
    assert list(map(GhmClassLoss(50), logits, wanted)) == pytest.approx(list(expected), rel=1e-3)


def test_ghm_r_equals_a_plain_calculation_once_most_boxes_are_near():
    torch.manual_seed(0)
    errors = torch.randn(3, 400) * 0.03
    batches = [[(abs(d) / math.hypot(d, MU), math.hypot(d, MU) - MU) for d in row] for row in errors.tolist()]
    assert list(map(GhmBoxLoss(), errors)) == pytest.approx(list(harmonized(batches, 10, 0.7)), rel=1e-3)
    assert GhmBoxLoss()(torch.tensor([1.0, -2, 3, 0])) == pytest.approx(1.5 - 0.75 * MU, abs=1e-3)


def test_retinanet_matches_anchors_by_overlap():
    anchors = torch.tensor([[0.0, 0, 10, height] for height in (10, 19, 22, 30)] + [[50, 50, 90, 90]])
    targets = Targets(torch.tensor([1, 1]), NONE, torch.tensor([[0.0, 0, 10, 10], [60, 60, 64, 64]]))
    assert retina.assign(anchors, targets, 2).tolist() == [[-1] * 5, [0, 0, retina.IGNORED, -1, 1]]
    sides = DeltaCoder((8, 16, 32, 64, 128)).anchors_wh.prod(dim=2).sqrt()
    assert sides[:, 0].tolist() == pytest.approx([32, 64, 128, 256, 512])


def test_anchors_for_a_few_tiny_objects_leave_the_common_ones_enough_matches():
    coder, corners_xy = (
        DeltaCoder((8, 16, 32, 64, 128)),
        60 * torch.rand(50, 2, generator=torch.manual_seed(0)),
    )
    coder.fit(torch.tensor([[8.0, 8]] * 10 + [[21, 21]] * 90).numpy())
    priors = coder.priors([torch.zeros(1, 1, side, side) for side in (16, 8, 4, 2, 1)])
    labels = Targets(torch.arange(50), NONE, torch.cat([corners_xy + 10, corners_xy + 31], dim=1))
    owners = retina.assign(corners(priors.centres_xy, priors.sizes_wh / 2), labels, 50)
    assert priors.sizes_wh.prod(dim=1).min() == pytest.approx(8 * 8)
    assert (owners >= 0).sum(dim=1).min() >= 3


def test_task_alignment_takes_the_ten_best_cells_inside_each_label():
    torch.manual_seed(0)
    priors = DistanceCoder((8,)).priors([torch.zeros(1, 1, 8, 8)])
    labels = torch.tensor([[0.0, 0, 40, 32], [49, 49, 51, 51]])
    boxes, logits = labels[0] + 4 * torch.randn(1, 64, 4), torch.randn(1, 64, 2)
    targets = Targets(torch.tensor([0, 0]), torch.tensor([1, 0]), labels)
    owners, slots, wanted = aligned.assign(boxes, logits, priors, targets)

    ious = aligned.paired_iou(boxes[0], labels[0])
    alignment = logits[0, :, 1].sigmoid() ** 0.5 * ious**6 * (priors.centres_xy < labels[0, 2:]).all(dim=1)
    own = slots[owners == 0]
    assert sorted(own.tolist()) == sorted(alignment.topk(10).indices.tolist())
    torch.testing.assert_close(wanted[owners == 0], alignment[own] / alignment.max() * ious[own].max())
    assert slots[owners == 1].tolist() == [6 * 8 + 6]  # smaller than a cell, it still gets its own


def test_dfl_is_least_when_the_two_bins_around_a_distance_share_it():
    odds = torch.full((16,), 1e-9).index_put((torch.tensor([2, 3]),), torch.tensor([0.75, 0.25]))
    loss = aligned.distribution_focal_loss(odds.log(), torch.tensor(2.25))
    assert loss == pytest.approx(-0.75 * math.log(0.75) - 0.25 * math.log(0.25))


@torch.no_grad()
def test_faster_rcnn_decodes_as_torchvision_does():
    model = lively_model(name="faster-rcnn", backbone="mobilenet_v3")
    network, (features,) = model.backbone, model(model.example_input())
    network.rpn.head.cls_logits.weight.normal_()
    images = network._images(features)
    proposals, _ = network.rpn(images, {"0": features})
    (theirs,), _ = network.regions({"0": features}, proposals, images.image_sizes)
    (boxes,), (scores,) = model.decode([features])
    row = (scores[:, theirs["labels"][0] - 1] - theirs["scores"][0]).abs().argmin()
    torch.testing.assert_close(scores[row].max(), theirs["scores"][0])
    torch.testing.assert_close(boxes[row].clamp(0, 64), theirs["boxes"][0], atol=1e-3, rtol=0)
