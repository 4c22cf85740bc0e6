import copy
from dataclasses import replace

import pytest
import torch

from slimlab import InputError, SlimlabError
from slimlab.checkpoint.file import load_checkpoint
from slimlab.compression.coupling import prunable_groups
from slimlab.compression.sparsity import SteeredL1
from slimlab.core.progress import Progress
from slimlab.training import schedule
from slimlab.training.batches import oversampled
from slimlab.training.hardware import choose_device
from slimlab.training.loop import Trainer
from slimlab.training.options import LoopOptions
from slimlab.training.validate import validate
from tests.helpers import new_model, sample

CPU = torch.device("cpu")


@pytest.mark.parametrize(
    "options",
    [
        {"optimizer": "adamw"},
        {"optimizer": "sgd", "learning_rate": 0.1, "weight_decay": 5e-4},
        {"precision": "bf16"},
        {"precision": "fp16"},
        {"mini_batches": 2, "cmbn": True},
    ],
    ids=str,
)
def test_each_optimizer_and_precision_lowers_the_loss(options, images):
    trainer = Trainer(new_model(width=0.1), *images, LoopOptions(epochs=20, **options), CPU)
    batch = next(trainer.batches.stream(0, CPU))
    losses = [trainer.step(*batch) for _ in range(25)]
    assert losses[-1] < 0.8 * losses[0]


def test_a_pretrained_backbone_moves_a_tenth_as_far(images):
    def first_moves(pretrained):
        model = new_model(backbone="mobilenet_v2", pretrained=pretrained)
        kernels = model.backbone.to_middle[0].weight, model.neck.fine.conv.weight
        before = [kernel.detach().clone() for kernel in kernels]
        trainer = Trainer(model, *images, LoopOptions(epochs=1, precision="fp32"), CPU)
        trainer.step(*next(trainer.batches.stream(0, CPU)))
        return torch.stack([(new.detach() - old).norm() for new, old in zip(kernels, before, strict=True)])

    assert (first_moves(True) / first_moves(False)).tolist() == pytest.approx([0.1, 1], rel=0.01)


def test_frozen_stages_keep_weights_and_statistics_until_their_release(images):
    model = new_model(width=0.1)
    trainer, first = Trainer(model, *images, LoopOptions(epochs=5), CPU), model.backbone_stages()[:2]
    trainer.freeze(first, epochs=1)
    before, stream, moved = copy.deepcopy(model.state_dict()), trainer.batches.stream(0, CPU), []
    for _ in range(3):
        trainer.step(*next(stream))
        moved.append({name for name, value in model.state_dict().items() if not value.equal(before[name])})
    assert not any(name.startswith(("backbone.stem", "backbone.blocks.0")) for name in moved[1])
    assert "backbone.blocks.1.entry.conv.weight" in moved[1]
    assert {"backbone.stem.0.conv.weight", "backbone.stem.0.norm.running_mean"} < moved[2]


def test_mosaic_closes_and_input_sizes_vary(images):
    def batches(**options):
        trainer = Trainer(new_model(width=0.1), *images, LoopOptions(epochs=10, **options), CPU)
        return [trainer.batches.get(step)[0] for step in range(20)]

    closing, plain = batches(close_mosaic=0.1), batches(augment={"mosaic": 0})
    assert [a.equal(b) for a, b in zip(closing, plain, strict=True)] == [False] * 18 + [True] * 2
    assert {batch.shape[1] for batch in batches(augment={"multi_scale": 0.6})} == {64, 96}


def test_images_of_a_rare_class_are_repeated(images):
    common, rare = (replace(images[0][0], sample=sample([[0, 0, 9, 9]], [class_id])) for class_id in (0, 1))
    assert [view is rare for view in oversampled([common] * 9 + [rare], 0.5)] == [False] * 9 + [True] * 3


class InterruptAt(Progress):
    def update(self, done, total, detail=""):
        if done == 13:
            raise KeyboardInterrupt


@pytest.mark.parametrize("sparse", [False, True])
def test_a_resumed_run_ends_with_the_same_weights(sparse, images, tmp_path, monkeypatch):
    monkeypatch.setattr(schedule, "MIN_CHECK_IMAGES", 40)

    def train(progress, resume_file):
        model = new_model(width=0.1)
        groups = prunable_groups(model)
        penalty = SteeredL1(groups, 0.5, [1.0] * len(groups)) if sparse else None
        Trainer(model, *images, LoopOptions(epochs=10), CPU, regulariser=penalty).fit(progress, resume_file)
        return model.state_dict()

    with pytest.raises(KeyboardInterrupt):
        train(InterruptAt(), tmp_path / "resume.pt")
    steps, listener = [], Progress()
    listener.update = lambda done, total, detail: steps.append(done)
    torch.testing.assert_close(
        train(listener, tmp_path / "resume.pt"), train(Progress(), None), atol=0, rtol=0
    )
    assert steps[0] == 11

    content = bytearray((tmp_path / "resume.pt").read_bytes())
    content[len(content) // 2] ^= 0xFF
    (tmp_path / "resume.pt").write_bytes(content)
    steps.clear()
    train(listener, tmp_path / "resume.pt")
    assert steps[0] == 1


def test_fine_tuning_that_does_harm_returns_the_weights_that_came_in(results, images):
    model = load_checkpoint(results.path.parent / results.variants["baseline"].checkpoint)
    before, ap50 = copy.deepcopy(model.state_dict()), validate(model, images[1]).ap50
    options = LoopOptions(epochs=2, learning_rate=1, warmup_steps=0)
    record = Trainer(model, *images, options, CPU).fit(Progress(), keep_start=True)
    assert record.history[-1]["ap50"] < ap50 - 0.2
    torch.testing.assert_close(model.state_dict(), before, atol=0, rtol=0)


def test_a_nan_loss_stops_the_run(images):
    model = new_model(width=0.1)
    model.heads[0].bias.data.fill_(torch.nan)
    with pytest.raises(SlimlabError, match="the loss is nan"):
        Trainer(model, *images, LoopOptions(epochs=1), CPU).fit(Progress())


def spoil(trainer, where, steps):
    """Makes the gradient of one weight, or the whole forward pass, non-finite in these steps."""
    conv = trainer.model.backbone.stem[0].conv

    def spoiled(values):
        return values * torch.inf if trainer.record.steps in steps else values

    if where == "gradient":
        conv.weight.register_hook(spoiled)
    else:
        conv.register_forward_hook(lambda _layer, _inputs, output: spoiled(output))


@pytest.mark.parametrize("where", ["gradient", "forward"])
@pytest.mark.parametrize(("precision", "sparse"), [("fp32", False), ("fp32", True), ("bf16", False)])
def test_a_step_that_is_not_finite_changes_nothing(where, precision, sparse, images):
    model = new_model(width=0.1)
    groups = prunable_groups(model)
    penalty = SteeredL1(groups, 0.5, [1.0] * len(groups)) if sparse else None
    trainer = Trainer(model, *images, LoopOptions(epochs=10, precision=precision), CPU, regulariser=penalty)
    spoil(trainer, where, steps={12})

    def snapshot():
        moments = [optimizer.state_dict()["state"] for optimizer in trainer.optimizers]
        penalty_state = penalty.state if penalty else {}
        return copy.deepcopy([model.state_dict(), trainer.average.state_dict(), moments, penalty_state])

    batch = next(trainer.batches.stream(0, CPU))
    trainer.record.steps = 11  # from here on, the average lags behind the weights
    trainer.step(*batch)
    before = snapshot()
    trainer.step(*batch)
    torch.testing.assert_close(snapshot(), before, atol=0, rtol=0)
    assert trainer.step(*batch) > 0
    assert trainer.skipped.total == 1


def test_a_training_goes_on_after_a_loss_that_is_not_finite(images):
    trainer = Trainer(new_model(width=0.1), *images, LoopOptions(epochs=3), CPU)
    spoil(trainer, "forward", steps={0, 3})
    record = trainer.fit(Progress())
    assert trainer.skipped.total == 2
    assert 0 < record.kept["loss"] < torch.inf
    assert all(value.isfinite().all() for value in trainer.model.state_dict().values())


@pytest.mark.parametrize(
    ("steps", "epochs", "message"),
    [(range(2, 100), 50, "in 10 steps in a row"), ({0, 1, 3, 4}, 3, "in 4 of 6 steps")],
)
def test_a_gradient_that_stays_non_finite_stops_the_run(steps, epochs, message, images):
    trainer = Trainer(new_model(width=0.1), *images, LoopOptions(epochs=epochs), CPU)
    spoil(trainer, "gradient", steps)
    with pytest.raises(SlimlabError, match=f"the gradient is (nan|inf) {message}"):
        trainer.fit(Progress())


def test_an_absent_gpu_is_an_error():
    with pytest.raises(InputError, match="CUDA devices"):
        choose_device("cuda:99")
