import pytest

from slimlab import InputError
from slimlab.recipe.file import parse_assignments
from slimlab.recipe.plan import make_plan
from tests.helpers import put


def plan(tmp_path, text, *assignments):
    return make_plan(put(tmp_path / "r.yaml", text), parse_assignments(assignments))


def test_the_shipped_recipe_by_name():
    variants = make_plan("sugarcane_slim0.6", {}).variants
    assert [v.name for v in variants] == [
        "baseline",
        "slim0.6",
        "mobilenet_v1",
        "mobilenet_v2",
        "mobilenet_v3",
    ]
    assert [stage.name for stage in variants[1].stages[:6]] == [
        "train",
        "sparsify",
        "prune",
        "finetune",
        "tune",
        "fuse",
    ]
    assert [v.setting.model.backbone for v in variants[1:3]] == [None, "mobilenet_v1"]


def test_a_sweep_survives_another_model_from_the_command_line():
    variants = make_plan("sugarcane_slim0.6", {"model": "yolov4-tiny-mobilenet-v2"}).variants
    assert [v.setting.model.backbone[-2:] for v in variants] == ["v2", "v2", "v1", "v2", "v3"]


def test_options_nearer_the_user_win(tmp_path):
    text = """
training: {epochs: 1, batch_size: 4, augment: {mosaic: 0, mirror: 0}}
variants:
  a.1:
    then: [{prune: {ratio: 0.1, align: 4}}, {finetune: {epochs: 2, augment: {mirror: 1}}}]
    set: {prune: {align: 16}, image_size: 64, seed: 5}
"""
    changes = (
        "prune.ratio=0.7",
        "training.batch_size=6",
        "train.learning_rate=1e-3",
        "variants.a.1.set.seed=7",
    )
    (variant,) = plan(tmp_path, text, *changes, "image_size=96").variants
    train, prune, finetune = variant.stages[:3]
    assert (prune.ratio, prune.align, variant.setting.image_size, variant.setting.seed) == (0.7, 16, 96, 7)
    assert (train.epochs, train.batch_size, train.learning_rate) == (1, 6, 0.001)
    assert (finetune.epochs, finetune.batch_size, finetune.augment.mosaic, finetune.augment.mirror) == (
        2,
        6,
        0,
        1,
    )


def test_a_sweep_makes_every_combination(tmp_path):
    variants = plan(
        tmp_path, "variants: {slim: {then: prune, sweep: {prune.ratio: [0.3, 0.5], seed: [1, 2]}}}"
    ).variants
    assert [v.name for v in variants] == ["slim-0.3-1", "slim-0.3-2", "slim-0.5-1", "slim-0.5-2"]
    assert (variants[2].stages[1].ratio, variants[2].setting.seed) == (0.5, 1)


def test_paths_are_relative_to_where_they_were_written(tmp_path):
    assert plan(tmp_path, "data: photos").data == str(tmp_path / "photos")
    assert plan(tmp_path, "data: photos", "data=other").data == "other"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("image_sise: 64", "unknown key 'image_sise'; did you mean 'image_size'"),
        ("image_size: 100", "image_size: .*multiple of 32, not 100"),
        ("seed: 1\nseed: 2", "line 2: duplicate key 'seed'"),
        ("model: yolov4-tini", "did you mean 'yolov4-tiny'"),
        ("model: {pretrained: true}", "only for MobileNets"),
        ("stages: [trian]", "unknown stage 'trian'; did you mean 'train'"),
        ("stages: [train, {prune: {ratio: 60}}]", "prune: ratio: .*less than 1"),
        ("stages: [train, {prune: 0.6}]", "write a stage as"),
        ("stages: [prune]", "prune needs a checkpoint, but no stage comes before it"),
        ("stages: [train, fuse, prune]", "prune needs a checkpoint, but .* a fused checkpoint"),
        ("stages: [train, train]", "train must come first"),
        ("finish: [quantize]", "quantize needs an ONNX file"),
        ("finish: [fuse]", "nothing would be measured"),
        ("finish: [export, quantize, quantize]", "one dtype twice"),
        ("training: {epoch: 3}", "training: unknown key 'epoch'"),
        ("variants: {../up: {}}", "cannot name a folder"),
        ("variants: {a: {}, A: {}}", "two variants are called"),
        ("variants: {a: {set: {data: x}}}", "cannot change 'data'"),
        ("variants: {a: {set: {prune.ratio: 0.5}}}", "no prune stage"),
        (f"variants: {{a: {{sweep: {{seed: {list(range(501))}}}}}}}", "limit of 500"),
        ("- train", "expected lines of"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_recipe_names_its_cause(text, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        plan(tmp_path, text)
