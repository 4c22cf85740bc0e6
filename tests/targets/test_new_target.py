"""A second target and a second device plug in with table entries alone."""

import ast
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import pytest

import slimlab
from slimlab.compression import fake_quant
from slimlab.core.progress import Progress
from slimlab.engine.publishing.publish import publish
from slimlab.engine.runner import Runner
from slimlab.inference.model_files import model_digest
from slimlab.inference.runtimes import RUNTIMES, without_provider
from slimlab.recipe.plan import make_plan
from tests.helpers import put
from tests.targets import made_up

CHECKPOINT = Path(__file__).parents[1] / "stored/checkpoint-1.safetensors"


@pytest.fixture
def plan_for(patches, tmp_path, monkeypatch):
    """Plans a recipe that loads a small model, for a target."""
    made_up.plug_in(monkeypatch)

    def plan(target, finish, runtime="kit"):
        text = f"stages: {{load: {{checkpoint: {CHECKPOINT}}}}}\nruntimes: {runtime}\nfinish: {finish}"
        planned = make_plan(put(tmp_path / "field.yaml", text), {}, patches)
        (variant,) = planned.variants
        variant = replace(variant, setting=replace(variant.setting, target=target))
        return replace(planned, variants=[variant])

    return plan


def run(plan, workdir, device):
    runner = Runner(plan.open_dataset(), workdir, "cpu", Progress(), timed_on=device)
    return publish(runner, plan, runner.execute(plan))


def test_a_run_makes_the_targets_folders_and_takes_the_devices_times(
    plan_for, patches, tmp_path, monkeypatch
):
    start_rounding = Mock(wraps=fake_quant.start_rounding)
    monkeypatch.setattr(fake_quant, "start_rounding", start_rounding)
    shrink = "{shrink: {latency: 0.95, align: 1, max_steps: 1}}"
    plan = plan_for("tractor", f"[{shrink}, {{qat: {{max_steps: 1}}}}, export, quantize]")
    results = run(plan, tmp_path, made_up.Board(ms_per_byte=1))

    facts = {stage.stage: stage.facts for stage in results.variants["baseline"].stages}
    assert facts["shrink"]["prices"] == made_up.PRICES.model_dump()
    assert start_rounding.call_args.args[1:] == (False, True, False)
    assert [(row.dtype, row.runtime) for row in results.rows] == [("fp32", "kit"), ("int8", "kit")]

    row = results.rows[-1]
    kit = results.path.parent / row.file
    assert (kit / "scheme.txt").read_text() == repr(made_up.SCHEME)
    assert row.size_bytes == made_up.graph_in(kit).stat().st_size + len(repr(made_up.SCHEME))
    assert row.digest == model_digest(kit)
    assert row.latency_ms == row.size_bytes
    assert results.machine == made_up.Board(1).describe()

    assert slimlab.evaluate(kit, patches).ap50 == row.ap50
    assert slimlab.inspect(kit).macs == row.macs
    assert slimlab.gate(kit, max_size=row.size_bytes).passed
    assert not slimlab.gate(kit, max_size=row.size_bytes - 1).passed
    assert slimlab.bench(results.path, name="here").rows[-1].photo_ms > 0

    on_a_slower_board = run(plan, tmp_path, made_up.Board(ms_per_byte=2))
    assert on_a_slower_board.rows[-1].latency_ms == 2 * row.latency_ms


@pytest.mark.parametrize(
    ("target", "runtime", "finish", "cause"),
    [
        ("tractor", "kit", "export", "runtime 'kit' cannot run this model: it has no operator Resize"),
        ("tractor", "kit", "{export: {nms: true}}", "end before the boxes"),
        ("tractor", "openvino", "export", "target 'tractor' has no runtime 'openvino'; use kit"),
        ("host", "kit", "export", "target 'host' has no runtime 'kit'"),
        ("traktor", "kit", "export", "did you mean 'tractor'"),
    ],
)
def test_what_a_target_cannot_take_is_refused_before_any_work(
    target, runtime, finish, cause, plan_for, tmp_path, monkeypatch
):
    monkeypatch.setattr(made_up.ForKit, "refused_operators", frozenset({"Resize", "LSTM"}))
    plan = plan_for(target, finish, runtime)
    runner = Runner(plan.open_dataset(), tmp_path, "cpu", Progress())
    with pytest.raises(slimlab.InputError, match=cause):
        runner.preview(plan)


def compared_texts(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare):
            constants = [part.value for part in ast.walk(node) if isinstance(part, ast.Constant)]
            yield from (value for value in constants if isinstance(value, str))


def test_only_targets_and_inference_ask_for_a_runtime_by_name():
    package = Path(slimlab.__file__).parent
    asking = []
    for path in package.rglob("*.py"):
        if path.relative_to(package).parts[0] in ("targets", "inference"):
            continue
        texts = compared_texts(path.read_text(encoding="utf-8"))
        if any(without_provider(text) in RUNTIMES for text in texts):
            asking.append(path.name)
    assert asking == []
