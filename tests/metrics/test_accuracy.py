import numpy as np
import pytest
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from slimlab.data.resized import Resized
from slimlab.inference.detections import Detections, candidates
from slimlab.inference.letterbox import Letterbox
from slimlab.inference.metadata import Metadata
from slimlab.metrics.accuracy import measure_accuracy
from slimlab.metrics.evaluate import find_objects
from tests.helpers import sample


def noisy_set(seed):
    rng = np.random.default_rng(seed)
    samples, found = [], []
    for count in rng.integers(0, 12, 25):
        corners, sizes = rng.uniform(0, 300, (count, 2)), rng.uniform(8, 150, (count, 1)) * (1, 0.8)
        boxes, class_ids = np.hstack([corners, corners + sizes]), rng.integers(0, 2, count)
        samples.append(sample(boxes, class_ids, rng.random(count) < 0.1))
        picked = rng.integers(0, max(count, 1), 2 * count)
        guesses = boxes[picked] + rng.normal(0, 0.08, (len(picked), 4)) * np.tile(sizes[picked], 2)
        wrong = rng.random(len(picked)) < 0.15
        found.append(Detections(guesses, -np.sort(-rng.random(len(picked))), class_ids[picked] ^ wrong))
    return samples, found


def pycocotools_evaluation(samples, found):
    def entry(image, box, class_id, **more):
        x1, y1, x2, y2 = map(float, box)
        place = {"bbox": [x1, y1, x2 - x1, y2 - y1], "area": (x2 - x1) * (y2 - y1)}
        return {"image_id": image, "category_id": int(class_id)} | place | more

    labels = [
        entry(image, box, class_id, iscrowd=int(ignored))
        for image, s in enumerate(samples)
        for box, class_id, ignored in zip(s.boxes_xyxy, s.class_ids, s.ignored, strict=True)
    ]
    guesses = [
        entry(image, box, class_id, score=float(score))
        for image, d in enumerate(found)
        for box, class_id, score in zip(d.boxes_xyxy, d.class_ids, d.scores, strict=True)
    ]
    truth = COCO()
    truth.dataset = {
        "info": {},
        "images": [{"id": index} for index in range(len(samples))],
        "categories": [{"id": index} for index in range(3)],
        "annotations": [label | {"id": number} for number, label in enumerate(labels, 1)],
    }
    truth.createIndex()
    evaluation = COCOeval(truth, truth.loadRes(guesses), "bbox")
    evaluation.evaluate()
    evaluation.accumulate()
    evaluation.summarize()
    return evaluation


@pytest.mark.parametrize("seed", range(12))
def test_equal_to_pycocotools(seed):
    samples, found = noisy_set(seed)
    ours, theirs = measure_accuracy(samples, found, "abc", 0.4), pycocotools_evaluation(samples, found)
    figures = [ours.ap, ours.ap50, ours.ap_small, ours.ap_medium, ours.ap_large]
    assert figures == pytest.approx(theirs.stats[[0, 1, 3, 4, 5]], abs=1e-6)
    assert 0.2 < ours.ap50 < 0.95
    assert ours.per_class["b"].ap50 == pytest.approx(theirs.eval["precision"][0, :, 1, 0, -1].mean())
    assert ours.per_class["c"].ap50 is None

    images = [image for image in theirs.evalImgs if image and image["aRng"] == theirs.params.areaRng[0]]
    hits = np.concatenate(
        [i["dtMatches"][0][(np.array(i["dtScores"]) >= 0.4) & ~i["dtIgnore"][0]] > 0 for i in images]
    )
    labels = sum((~s.ignored).sum() for s in samples)
    assert (ours.precision, ours.recall) == pytest.approx((hits.mean(), hits.sum() / labels))


def crowded_outputs(seed):
    """Photos with 10 labels a class, and a network's 400 boxes, which lie apart so that NMS keeps all.

    The first class scores higher throughout. Both have hits before and after their hundredth detection.
    """
    rng = np.random.default_rng(seed)
    corners = np.mgrid[0:200:10, 0:200:10].reshape(2, -1).T
    boxes = np.hstack([corners, corners + 8]).astype(np.float32)
    samples = []
    scores = []
    for _ in range(3):
        labelled = rng.choice(len(boxes), 20, replace=False)
        samples.append(sample(boxes[labelled] + rng.uniform(-1, 1, (20, 4)), [0, 1] * 10))
        scores.append(rng.uniform((0.5, 0.1), (0.9, 0.4), (len(boxes), 2)).astype(np.float32))
    return samples, boxes, scores


@pytest.mark.parametrize("seed", range(3))
def test_equal_to_pycocotools_where_it_keeps_100_detections_of_each_class(seed):
    samples, boxes, scores = crowded_outputs(seed)
    blank = np.zeros((200, 200, 3), np.uint8)
    views = [Resized(one, Letterbox(200, 200, 200), blank.copy) for one in samples]
    outputs = iter((boxes[None], own[None]) for own in scores)
    findings = find_objects(lambda _: next(outputs), views, Metadata(["a", "b"], 200, 0.5, False))
    ours = measure_accuracy(findings.samples, findings.found, "abc", 0.4)

    class_ids = np.tile([0, 1], len(boxes))
    uncapped = [Detections(boxes.repeat(2, axis=0), own.ravel(), class_ids) for own in scores]
    theirs = pycocotools_evaluation(samples, uncapped)
    assert [ours.ap, ours.ap50] == pytest.approx(theirs.stats[:2], abs=1e-9)
    assert ours.per_class["b"].ap50 > 0
    assert measure_accuracy(samples, [one.best_first() for one in uncapped], "abc", 0.4).ap50 > ours.ap50


def test_many_boxes_of_one_class_leave_the_candidates_of_another():
    boxes = np.tile(np.float32([0, 0, 8, 8]), (50, 1))
    scores = np.column_stack([np.linspace(0.5, 0.9, 50), np.linspace(0.4, 0.1, 50)])
    found = candidates(boxes, scores, 0.001, limit=2)
    assert found.scores.tolist() == [*scores[:-21:-1, 0], *scores[:20, 1]]


def test_the_threshold_with_the_best_f1_is_chosen():
    boxes = np.array([[0, 0, 10, 10], [20, 0, 30, 10], [40, 0, 50, 10], [60, 0, 70, 10]], float)
    found = Detections(boxes, np.array([0.9, 0.6, 0.2, 0.1]), np.zeros(4, int))
    accuracy = measure_accuracy([sample(boxes[:2])], [found], ["a"], None)
    assert (accuracy.confidence, accuracy.precision, accuracy.recall) == pytest.approx((0.4, 1, 1))


def test_finding_nothing_scores_zero():
    nothing = Detections(np.zeros((0, 4)), np.zeros(0), np.zeros(0, int))
    accuracy = measure_accuracy([sample([[0, 0, 9, 9]])], [nothing], ["a"], None)
    assert (accuracy.ap50, accuracy.recall, accuracy.ap_large) == (0, 0, None)


def test_a_dense_photo_is_not_cut_off_at_100_detections():
    corners = np.mgrid[0:200:10, 0:100:10].reshape(2, -1).T
    boxes = np.hstack([corners, corners + 8]).astype(np.float32)
    photo = Resized(
        sample(boxes, width=200, height=100),
        Letterbox(200, 100, 100),
        lambda: np.zeros((50, 100, 3), np.uint8),
    )
    outputs = (boxes / 2 + (0, 25, 0, 25))[None], np.full((1, 200, 1), 0.9, np.float32)
    findings = find_objects(lambda _: outputs, [photo], Metadata(["a"], 100, 0.5, False))
    assert measure_accuracy(findings.samples, findings.found, ["a"], 0.5).ap == pytest.approx(1)
