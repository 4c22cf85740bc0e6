"""Exporting one checkpoint."""

from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.deploy.options import ExportOptions


def export(
    checkpoint: str | Path,
    output: str | Path,
    *,
    image_size: int | str | tuple[int, int] | None = None,
    dynamic_batch: bool = False,
    nms: bool = False,
) -> Path:
    """Fuses a checkpoint and writes it as FP32 ONNX. `image_size` can be like '640x384', the width first."""
    options = ExportOptions.parse(
        {"image_size": image_size, "dynamic_batch": dynamic_batch, "nms": nms}, "export"
    )
    source, target = Path(checkpoint), Path(output)
    if not source.is_file():
        raise InputError(f"{source}: no such checkpoint file")
    if target.suffix.lower() != ".onnx" or target.is_dir():
        raise InputError(f"{target}: the output must be a file name that ends in .onnx")

    from slimlab.checkpoint.file import load_checkpoint
    from slimlab.compression.fuse import fuse_checked
    from slimlab.deploy.export import export_onnx

    export_onnx(fuse_checked(load_checkpoint(source))[0], target, options)
    return target
