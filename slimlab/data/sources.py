"""Opens a labelled set, recognising its format from the path."""

from pathlib import Path

from slimlab.core.errors import InputError, suggest
from slimlab.core.files import read_text
from slimlab.data.coco import parse_coco, read_coco
from slimlab.data.dataset import Dataset
from slimlab.data.labels import Reading
from slimlab.data.photos import IMAGE_SUFFIXES, list_files, with_suffix
from slimlab.data.splits import complete_splits
from slimlab.data.sugarcane import draw_sugarcane
from slimlab.data.voc import read_voc
from slimlab.data.yolo import read_yolo

BUILTIN_PREFIX = "builtin:"
_BUILTIN = {"builtin:sugarcane": draw_sugarcane}
_YAML = (".yaml", ".yml")


def open_dataset(source: str | Path) -> Dataset:
    """`source` is a folder, a data.yaml, a COCO JSON file, or `builtin:<name>`."""
    if (name := str(source)).startswith(BUILTIN_PREFIX):
        if name not in _BUILTIN:
            raise InputError(f"unknown built-in data '{name}'; {suggest(name, _BUILTIN)}")
        return _BUILTIN[name]()
    path = Path(source).expanduser().resolve()
    if not path.exists():
        raise InputError(f"{source}: no such file or folder")
    root = path if path.is_dir() else path.parent
    if path.suffix.lower() == ".json" and root.name.lower() == "annotations":
        root = root.parent
    reading = _read(path, root)
    if not any(len(sample.class_ids) for samples in reading.samples.values() for sample in samples):
        raise InputError(f"{source}: found no labelled images (YOLO text, Pascal VOC XML or COCO JSON)")
    splits, notes = complete_splits(reading.samples)
    return Dataset(root.name, reading.classes, splits, notes=reading.notes() + notes)


def _read(path: Path, root: Path) -> Reading:
    if path.is_file():
        if path.suffix.lower() in _YAML:
            return read_yolo(root, path)
        if path.suffix.lower() == ".json":
            return read_coco(root, list_files(root), parse_coco([path]))
        raise InputError(f"{path}: name the set's folder, its data.yaml or its COCO JSON file")

    files = list_files(root)
    configs = [
        f for f in with_suffix(files, *_YAML) if f.parent == root and f.stem.lower() in ("data", "dataset")
    ]
    if configs:
        return read_yolo(root, configs[0], files)
    stems = {image.stem for image in with_suffix(files, *IMAGE_SUFFIXES)}
    # A JSON file named like an image is another tool's sidecar.
    if documents := parse_coco([file for file in with_suffix(files, ".json") if file.stem not in stems]):
        return read_coco(root, files, documents)
    xml_count, text_count = (
        sum(file.stem in stems for file in with_suffix(files, suffix)) for suffix in (".xml", ".txt")
    )
    if xml_count >= text_count:
        return read_voc(root, files)
    others = [file for file in with_suffix(files, *_YAML) if file.parent == root and _names_classes(file)]
    return read_yolo(root, others[0] if len(others) == 1 else None, files)


def _names_classes(path: Path) -> bool:
    return any(line.startswith("names:") for line in read_text(path).splitlines())
