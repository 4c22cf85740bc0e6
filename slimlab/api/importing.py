"""Making a checkpoint of a model that was trained elsewhere."""

from collections.abc import Sequence
from pathlib import Path

from slimlab.api.inspecting import DEFAULT_IMAGE_SIZE
from slimlab.core.errors import InputError
from slimlab.core.files import read_text
from slimlab.core.outputs import Outputs
from slimlab.core.text import tidy
from slimlab.targets.runtimes import is_exported

_THEIRS = (".pt", ".pth", ".cfg", ".weights", ".py")


def import_model(
    file: str | Path,
    output: str | Path,
    *,
    weights: str | Path | None = None,
    names: str | Path | Sequence[str] | None = None,
    image_size: int | None = None,
    force: bool = False,
) -> Path:
    """`file` is an Ultralytics `.pt`, a Darknet `.cfg`, or a factory such as 'net.py:build'.

    `names` are the classes, or a file with one on each line. No code in a `.pt` file is run.
    """
    source = Path(file).expanduser()
    target = Path(output).expanduser()
    suffix = source.suffix.lower()
    code_file, colon, function = str(file).rpartition(":")
    is_factory = bool(colon) and function.isidentifier()
    trained = Path(weights).expanduser() if weights else None

    inputs = [] if is_factory else [source]
    if trained:
        inputs.append(trained)
    for path in inputs:
        if not path.is_file():
            raise InputError(f"{path}: no such file")
    if is_factory:
        inputs.append(Path(code_file).expanduser())
    if isinstance(names, str | Path):
        inputs.append(Path(names).expanduser())
    outputs = Outputs("import", inputs, force)
    outputs.check_place(target)
    if target.suffix.lower() in _THEIRS or is_exported(target):
        raise InputError(f"{target}: the output is a checkpoint; end its name in .safetensors")
    if not is_factory and (suffix not in (".pt", ".cfg") or (suffix == ".pt" and trained)):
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
        model = from_factory(str(file), trained, classes, image_size or DEFAULT_IMAGE_SIZE)
    else:
        model = from_darknet(source, trained) if suffix == ".cfg" else from_ultralytics(source)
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
        lines: Sequence[str] = read_text(Path(names).expanduser(), 2**20).splitlines()
    else:
        lines = names
    classes = [tidy(line) for line in lines if tidy(line)]
    if len(set(classes)) < len(classes):
        raise InputError(f"{names}: a class is named twice")
    return classes
