"""A new model that starts from weights which were learned elsewhere."""

from pathlib import Path

from safetensors.torch import load_file

from slimlab.checkpoint.header import is_checkpoint, read_header
from slimlab.core.errors import InputError
from slimlab.models.blocks.heads import Heads
from slimlab.models.detector import Detector
from slimlab.models.spec import ModelCard


def new_detector(card: ModelCard) -> tuple[Detector, str]:
    """With the weights that `card.spec.pretrained` names, and a word on how many of a file's were taken."""
    spec, source = card.spec, card.spec.pretrained
    card = card.model_copy(update={"spec": spec.portable()})
    is_ours = isinstance(source, str) and is_checkpoint(Path(source))
    if isinstance(source, bool) or (spec.timm_backbone and not is_ours):
        return Detector(card, source), ""
    return (model := Detector(card)), _load_matching(model, Path(source), is_ours)


def _load_matching(model: Detector, path: Path, is_ours: bool) -> str:
    """Takes each tensor whose name and shape match. For other classes, the class head stays fresh."""
    own, fresh = model.state_dict(), set()
    if is_ours and isinstance(model.heads, Heads) and read_header(path)[0].classes != model.card.classes:
        fresh = {part.data_ptr() for conv in model.heads.class_convs() for part in conv.parameters()}
    offered = {name if is_ours else f"backbone.{name}": tensor for name, tensor in load_file(path).items()}
    taken = {
        name: tensor
        for name, tensor in offered.items()
        if name in own and own[name].shape == tensor.shape and own[name].data_ptr() not in fresh
    }
    if not any(tensor.ndim > 1 for tensor in taken.values()):
        raise InputError(
            f"model.pretrained: {path}: none of its kernels has a name and shape of this model's"
        )
    model.load_state_dict(taken, strict=False)
    return f"{len(taken)} of {len(own)} tensors from {path.name}"
