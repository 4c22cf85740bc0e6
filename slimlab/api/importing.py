"""Making a checkpoint of a model that was trained elsewhere."""

from collections.abc import Sequence
from pathlib import Path

from slimlab.api.inspecting import DEFAULT_IMAGE_SIZE
from slimlab.core.errors import InputError
from slimlab.core.files import read_text
from slimlab.core.outputs import Outputs
from slimlab.core.text import tidy
from slimlab.inference.model_files import is_exported

_FOREIGN_SUFFIXES = (".pt", ".pth", ".cfg", ".weights", ".py")
_MAX_NAMES_BYTES = 2**20


def import_model(
    file: str | Path,
    output: str | Path,
    *,
    weights: str | Path | None = None,
    names: str | Path | Sequence[str] | None = None,
    image_size: int | None = None,
    force: bool = False,
) -> Path:
    """Makes a checkpoint of a detector that was trained elsewhere.

    Args:
        file: An Ultralytics YOLO11 or YOLOv8 `.pt`, a Darknet `.cfg`, or your own network as
            'net.py:build'. No code in a `.pt` file is run.
        output: The `.safetensors` file to write.
        weights: Those of a Darknet `.cfg` or of your own network. Without them, the model is one to train.
        names: The classes, or a file with one on each line. Your own network needs them.
        image_size: The side of the square input, a multiple of 32.
        force: Allows replacing a file that this function did not write.

    Returns:
        The checkpoint that was written.

    Raises:
        InputError: A file cannot be read, has a layer that slimlab lacks, or does not fit the others.

    Example:
        >>> checkpoint = slimlab.import_model("best.pt", "best.safetensors")
    """
    source = Path(file).expanduser()
    target = Path(output).expanduser()
    suffix = source.suffix.lower()
    code_file, colon, function = str(file).rpartition(":")
    is_factory = bool(colon) and function.isidentifier()
    weights_path = Path(weights).expanduser() if weights else None

    inputs = [] if is_factory else [source]
    if weights_path:
        inputs.append(weights_path)
    for path in inputs:
        if not path.is_file():
            raise InputError(f"{path}: no such file")
    if is_factory:
        inputs.append(Path(code_file).expanduser())
    if isinstance(names, str | Path):
        inputs.append(Path(names).expanduser())
    outputs = Outputs("import", inputs, force)
    outputs.check_place(target)
    if target.suffix.lower() in _FOREIGN_SUFFIXES or is_exported(target):
        raise InputError(f"{target}: the output is a checkpoint; end its name in .safetensors")
    is_darknet = suffix == ".cfg"
    is_ultralytics = suffix == ".pt" and not weights_path
    if not (is_factory or is_darknet or is_ultralytics):
        raise InputError(
            f"{file}: give an Ultralytics .pt alone, or a Darknet .cfg or FILE.py:FUNCTION with --weights"
        )
    classes = None if names is None else _class_names(names)

    from slimlab.checkpoint.file import save_checkpoint
    from slimlab.importers.darknet import from_darknet
    from slimlab.importers.factory import from_factory
    from slimlab.importers.ultralytics import from_ultralytics

    if is_factory:
        if classes is None:
            raise InputError(f"{file}: give its classes with --names")
        model = from_factory(str(file), weights_path, classes, image_size or DEFAULT_IMAGE_SIZE)
    elif is_darknet:
        model = from_darknet(source, weights_path)
    else:
        model = from_ultralytics(source)
    if classes is not None and len(classes) != len(model.card.classes):
        raise InputError(
            f"{names}: names {len(classes)} classes, but the model has {len(model.card.classes)}"
        )
    model.update_card(classes=classes or model.card.classes)
    if image_size is not None:
        model.update_card(image_size=image_size)
    with outputs.writing(target) as scratch:
        save_checkpoint(model, scratch)
    return target


def _class_names(names: str | Path | Sequence[str]) -> list[str]:
    if isinstance(names, str | Path):
        lines: Sequence[str] = read_text(Path(names).expanduser(), _MAX_NAMES_BYTES).splitlines()
    else:
        lines = names
    classes = [tidy(line) for line in lines if tidy(line)]
    if len(set(classes)) < len(classes):
        raise InputError(f"{names}: a class is named twice")
    return classes
