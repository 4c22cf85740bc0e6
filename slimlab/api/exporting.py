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
    """Fuses a checkpoint and writes it as FP32 ONNX.

    Args:
        checkpoint: A `.safetensors` file that slimlab wrote.
        output: The `.onnx` file to write.
        image_size: Like 416, or the width and height as '640x384' or (640, 384), in multiples of 32.
            By default it is the model's own.
        dynamic_batch: Makes the file take any number of images at once.
        nms: Adds the output `detections`, which has the boxes after NMS.
        forget_photos: Leaves out the codes by which the file would know its training photos.
        force: Allows replacing a file that this function did not write.

    Returns:
        The file that was written.

    Raises:
        InputError: The checkpoint cannot be read, an option is wrong, or `output` may not be replaced.

    Example:
        >>> file = slimlab.export("model.safetensors", "model.onnx", image_size="640x384")
    """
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
