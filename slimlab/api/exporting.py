"""Exporting one checkpoint."""

from pathlib import Path

from slimlab.core.errors import InputError


def export(checkpoint: str | Path, output: str | Path, *, image_size: int | None = None) -> Path:
    """Fuses a checkpoint and writes it as FP32 ONNX, at the size it was trained at unless told."""
    source, target = Path(checkpoint), Path(output)
    if not source.is_file():
        raise InputError(f"{source}: no such checkpoint file")
    if target.suffix.lower() != ".onnx" or target.is_dir():
        raise InputError(f"{target}: the output must be a file name that ends in .onnx")

    from slimlab.checkpoint.file import load_checkpoint
    from slimlab.compression.fuse import fuse_checked
    from slimlab.deploy.export import export_onnx

    model = load_checkpoint(source)
    if image_size is not None:
        model.update_card(image_size=image_size)
    export_onnx(fuse_checked(model)[0], target)
    return target
