"""Where pretrained weights are."""

from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.models.timm_models import TIMM_MODELS


def weights_file(path: Path, backbone: str | None) -> Path:
    """`path` is a safetensors file, or a folder that has it under timm's name or the hub's."""
    name = TIMM_MODELS[backbone].hub_name if backbone else "model"
    usual_names = list(
        dict.fromkeys([f"{name}.safetensors", f"{name}/model.safetensors", "model.safetensors"])
    )
    candidates = [path, *(path / usual for usual in usual_names)]
    found = next((candidate for candidate in candidates if candidate.is_file()), None)
    if found is None:
        cause = f"it has no {' or '.join(usual_names)}" if path.is_dir() else "no such file or folder"
        raise InputError(f"model.pretrained: {path}: {cause}")
    if found.suffix.lower() != ".safetensors":
        raise InputError(
            f"model.pretrained: {path}: pretrained is true, false, a .safetensors file or its folder"
        )
    return found
