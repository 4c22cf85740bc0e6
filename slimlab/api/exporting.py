"""Exporting one checkpoint."""

from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.core.outputs import Outputs
from slimlab.targets.options import ExportOptions


def export(
    checkpoint: str | Path,
    output: str | Path,
    *,
    image_size: int | str | tuple[int, int] | None = None,
    dynamic_batch: bool = False,
    nms: bool = False,
    forget_photos: bool = False,
    force: bool = False,
) -> Path:
    """Fuses a checkpoint and writes it as FP32 ONNX. `image_size` can be like '640x384', the width first."""
    options = ExportOptions.parse(
        {
            "image_size": image_size,
            "dynamic_batch": dynamic_batch,
            "nms": nms,
            "forget_photos": forget_photos,
        },
        "export",
    )
    source = Path(checkpoint).expanduser()
    target = Path(output).expanduser()
    if not source.is_file():
        raise InputError(f"{source}: no such checkpoint file")
    if target.suffix.lower() != ".onnx":
        raise InputError(f"{target}: the output must be a file name that ends in .onnx")
    outputs = Outputs("export", [source], force)
    outputs.check_place(target)

    from slimlab.checkpoint.file import load_checkpoint
    from slimlab.compression.fuse import fuse_checked
    from slimlab.targets.onnx.export import export_onnx

    fused, _ = fuse_checked(load_checkpoint(source))
    with outputs.writing(target) as scratch:
        export_onnx(fused, scratch, options)
    return target
