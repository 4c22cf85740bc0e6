"""Where pretrained weights are."""

from pathlib import Path

from slimlab.core.errors import InputError

TIMM_NAMES = {
    "mobilenet_v1": "mobilenetv1_100.ra4_e3600_r224_in1k",
    "mobilenet_v2": "mobilenetv2_100.ra_in1k",
    "mobilenet_v3": "mobilenetv3_large_100.ra_in1k",
    "resnet18": "resnet18.a1_in1k",
    "resnet50": "resnet50.a1_in1k",
}


def weights_file(path: Path, backbone: str | None) -> Path:
    """`path` is a safetensors file, or a folder that has it under timm's name or the hub's."""
    name = TIMM_NAMES.get(backbone or "", "model")
    inside = list(dict.fromkeys([f"{name}.safetensors", f"{name}/model.safetensors", "model.safetensors"]))
    if not (found := next(filter(Path.is_file, [path, *(path / file for file in inside)]), None)):
        cause = f"it has no {' or '.join(inside)}" if path.is_dir() else "no such file or folder"
        raise InputError(f"model.pretrained: {path}: {cause}")
    if found.suffix.lower() != ".safetensors":
        raise InputError(
            f"model.pretrained: {path}: pretrained is true, false, a .safetensors file or its folder"
        )
    return found
