"""A user's own network, with the weights that they trained."""

from pathlib import Path

from safetensors.torch import load_file
from torch import Tensor

from slimlab.checkpoint.header import reading
from slimlab.core.errors import InputError
from slimlab.importers.pickled import read_pickle
from slimlab.inference.model_files import CHECKPOINT_SUFFIX
from slimlab.models.detector import Detector
from slimlab.models.factories import label_of, use_factory
from slimlab.models.spec import ModelCard
from slimlab.models.trial import try_model


def from_factory(factory: str, weights: Path | None, classes: list[str], image_size: int) -> Detector:
    """The network that `factory` builds, with `weights` if there are any."""
    use_factory(factory)
    card = {"spec": {"factory": label_of(factory)}, "classes": classes, "image_size": image_size}
    model = Detector(ModelCard.parse(card | {"untrained": not weights}, factory))
    try_model(model)
    if weights:
        try:
            model.backbone.load_state_dict(_state_dict(weights))
        except RuntimeError as error:
            cause = " ".join(str(error).split())
            raise InputError(f"{weights}: does not fit {factory}: {cause:.300}") from None
    return model.eval()


def _state_dict(path: Path) -> dict[str, Tensor]:
    if path.suffix.lower() == CHECKPOINT_SUFFIX:
        with reading(path):
            return load_file(path)
    state = read_pickle(path)
    if not isinstance(state, dict) or not all(isinstance(value, Tensor) for value in state.values()):
        raise InputError(f"{path}: not plain weights; save them with torch.save(model.state_dict(), FILE)")
    return state
