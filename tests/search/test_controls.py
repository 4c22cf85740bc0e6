from slimlab.models.spec import ModelSpec
from slimlab.recipe.source import Start
from slimlab.recipe.stage_lists import StageBuilder
from slimlab.search.controls import _narrow_start
from slimlab.stages.base import Setting
from slimlab.stages.train import Train


def test_the_narrow_control_is_narrow_and_new_whatever_was_set_for_the_dense_model():
    builder = StageBuilder({"model.width": 0.5, "train.checkpoint": "dense.safetensors"}, "compress")
    dense = Start(Setting(ModelSpec(width=0.5), 64, 0, ("onnxruntime",)), builder.build(Train))
    control = _narrow_start(dense, 0.125, 7, builder)
    assert (control.setting.model.width, control.setting.model.relu) == (0.125, True)
    assert (control.stage.checkpoint, control.stage.epochs) == (None, 7)
