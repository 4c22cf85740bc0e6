import numpy as np
import pytest
import yaml

from slimlab.core.progress import Progress
from slimlab.data.augment.direction import find_confusions
from slimlab.data.augment.options import Augment, moves_to_leave_out
from slimlab.data.augment.orientation import FLIP, MIRROR, ORIENTATIONS, TRANSPOSE
from slimlab.data.resized import Resized, ResizedDataset, resize_all
from slimlab.data.sources import open_dataset
from slimlab.inference.letterbox import letterboxes
from slimlab.models.spec import ModelSpec
from slimlab.recipe.plan import make_plan, plan_from
from slimlab.recipe.replay import as_recipe
from slimlab.stages.base import Job, Setting
from slimlab.stages.train import Train
from tests.data.shapes import SIDE, scenes
from tests.helpers import new_model, put, sample

ALL = ["mirror", "rotate_90", "rotate_45"]
LEFT_RIGHT = [("arrow", 180), ("arrow", 0)]


def views_of(kinds, count=40, **more):
    (letterbox,) = letterboxes(SIDE, SIDE, 64, None)
    return [
        Resized(sample(boxes, class_ids, width=SIDE, height=SIDE), letterbox, letterbox.resize(image).copy)
        for image, boxes, class_ids in scenes(kinds, count, **more)
    ]


def left_out(views, classes="abcde", **options):
    return list(moves_to_leave_out(Augment(**options), find_confusions(views, classes)))


CASES = {
    "left, right": (LEFT_RIGHT, ["mirror", "rotate_90"]),
    "left, right, round": ([("disc", 0), ("triangle", 0), ("triangle", 180)], ["mirror", "rotate_90"]),
    "a notch left, right": ([("notched", 0), ("notched", 180)], ["mirror", "rotate_90"]),
    "up, down": ([("arrow", 90), ("arrow", 270)], ["rotate_90"]),
    "horizontal, vertical": ([("bar", 0), ("bar", 90), ("disc", 0)], ["rotate_90", "rotate_45"]),
    "two slants": ([("bar", 45), ("bar", 135)], ALL),
    "four ways": ([("arrow", degrees) for degrees in (0, 90, 180, 270)], ALL),
    "other shapes": ([("arrow", 0), ("disc", 0), ("notched", 90)], []),
    "any angle": ([("arrow", None), ("triangle", None)], []),
    "no difference": ([("arrow", 0), ("arrow", 0)], []),
}


@pytest.mark.parametrize(("kinds", "expected"), CASES.values(), ids=CASES)
def test_just_the_moves_that_make_classes_alike_are_left_out(kinds, expected):
    assert left_out(views_of(kinds)) == expected


def test_classes_that_their_colour_tells_apart_keep_every_move():
    assert left_out(views_of(LEFT_RIGHT, colours=[(255, 0, 0), (0, 255, 0)])) == []


@pytest.mark.parametrize(
    ("classes", "expected"),
    [
        (["TurnLeft", "stop", "turn_right"], ["mirror", "rotate_90"]),
        (["向上", "向下"], ["rotate_90"]),
        (["leftover", "bright"], []),
        (["left leaf", "right stem"], []),
    ],
)
def test_names_tell_what_the_pixels_do_not(classes, expected):
    assert left_out(views_of([("disc", 0)] * 2, count=4), classes) == expected


def test_a_given_chance_is_kept_even_if_it_is_the_usual_one():
    assert left_out(views_of(LEFT_RIGHT), mirror=0.5) == ["rotate_90"]


def test_a_given_chance_reaches_the_cache_key_and_the_written_recipe(recipe):
    unset = make_plan(recipe, {})
    given = make_plan(recipe, {"training.augment.mirror": 0.5})
    assert unset.variants[0].stages[0].recorded_options() != given.variants[0].stages[0].recorded_options()
    for plan, chance in [(unset, None), (given, 0.5)]:
        again = plan_from(yaml.safe_load(yaml.safe_dump(as_recipe(plan, str))), {}, "again")
        assert again.variants[0].stages[0].augment.mirror == chance


def test_orientations_compose_as_their_matrices_do():
    for one in ORIENTATIONS:
        np.testing.assert_allclose(one.inverse().matrix() @ one.matrix(), np.eye(2), atol=1e-9)
        for other in ORIENTATIONS:
            np.testing.assert_allclose(one.then(other).matrix(), other.matrix() @ one.matrix(), atol=1e-9)
    moved = [(move.matrix() @ [1, 2]).round().tolist() for move in (MIRROR, FLIP, TRANSPOSE)]
    assert moved == [[-1, 2], [1, -2], [2, 1]]


def test_a_stage_trains_without_them_and_says_so_once(tmp_path):
    for index, (image, boxes, class_ids) in enumerate(scenes(LEFT_RIGHT, 40)):
        put(tmp_path / f"set/images/{index}.png", image)
        sizes = np.hstack([(boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 2:] - boxes[:, :2]]) / SIDE
        rows = [
            " ".join(map(str, [class_id, *size])) for class_id, size in zip(class_ids, sizes, strict=True)
        ]
        put(tmp_path / f"set/labels/{index}.txt", "\n".join(rows))
    put(tmp_path / "set/classes.txt", "west\neast\n")
    notes = []
    progress = Progress()
    progress.note = notes.append
    setting = Setting(ModelSpec(width=0.1), 64, 0, ("onnxruntime",))
    job = Job(setting, None, tmp_path, ResizedDataset(open_dataset(tmp_path / "set")), "cpu", progress)

    stage = Train(max_steps=1, augment={"rotate_90": 0.25})
    facts = stage.run(job).facts
    augment = stage.trainer(job, new_model(width=0.1), None).batches.options.augment
    assert [augment.chance(name) for name in ALL[:2]] == [0, 0.25]
    assert facts.augment_left_out["mirror"] == ["west", "east"]
    assert notes.count("augment.mirror is left out, as it would make 'west' and 'east' alike") == 1


@pytest.mark.parametrize("name", ["blood_cells", "tomatoes", "insects", "sugarcane"])
def test_real_crops_keep_every_move(name, real_data):
    dataset = open_dataset(real_data / name)
    assert left_out(resize_all(dataset.split("train"), 256, training=True), dataset.classes) == []
