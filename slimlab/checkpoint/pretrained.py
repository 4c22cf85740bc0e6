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
    source = card.spec.pretrained
    card = card.model_copy(update={"spec": card.spec.portable()})
    is_ours = isinstance(source, str) and is_checkpoint(Path(source))
    if isinstance(source, bool) or (card.spec.timm_backbone and not is_ours):
        return Detector(card, timm_weights=source), ""
    model = Detector(card)
    return model, _load_matching(model, Path(source), is_ours)


def _load_matching(model: Detector, path: Path, is_ours: bool) -> str:
    """Takes each tensor whose name and shape match. For other classes, the class head stays fresh."""
    own = model.state_dict()
    offered = load_file(path)
    stay_fresh: set[str] = set()
    if not is_ours:
        offered = {f"backbone.{name}": tensor for name, tensor in offered.items()}
    elif read_header(path)[0].classes != model.card.classes:
        stay_fresh = _class_head_names(model)

    taken = {
        name: tensor
        for name, tensor in offered.items()
        if name in own and own[name].shape == tensor.shape and name not in stay_fresh
    }
    if not any(tensor.ndim > 1 for tensor in taken.values()):
        raise InputError(
            f"model.pretrained: {path}: none of its kernels has a name and shape of this model's"
        )
    model.load_state_dict(taken, strict=False)
    return f"{len(taken)} of {len(own)} tensors from {path.name}"


def _class_head_names(model: Detector) -> set[str]:
    """The names of the tensors that give class logits."""
    if not isinstance(model.heads, Heads):
        return set()
    parameters = {parameter for conv in model.heads.class_convs() for parameter in conv.parameters()}
    return {name for name, parameter in model.named_parameters() if parameter in parameters}
