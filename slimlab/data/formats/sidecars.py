"""Pairs images with label files of which each labels one image, as in Pascal VOC and LabelMe."""

from os.path import commonpath, normpath
from pathlib import Path, PureWindowsPath

from slimlab.core.errors import InputError
from slimlab.core.text import NameIndex
from slimlab.data.formats.labels import LabelledSet
from slimlab.data.problems import Place


def pair_with_images(
    labelled_set: LabelledSet, root: Path, images: list[Path], stated_paths: dict[Path, str]
) -> dict[Path, Path]:
    """The label file of each image that has one. `stated_paths` has the image that each label file names."""
    by_stem = NameIndex((image.stem, image) for image in images)
    by_name = NameIndex((image.name, image) for image in images)
    label_file_of: dict[Path, Path] = {}
    for path, stated_path in stated_paths.items():
        with labelled_set.attempt(Place(path)):
            stated = PureWindowsPath(stated_path.strip())
            # The label file's own name comes first: the name in it goes stale when files are renamed.
            candidates = by_stem.find(path.stem) or by_name.find(path.stem) or by_stem.find(stated.stem)
            if not candidates:
                raise InputError(f"{path}: there is no image called '{path.stem}' under {root}")
            image = _closest(candidates, path, stated)
            if label_file_of.setdefault(image, path) != path:
                raise InputError(f"{path}: {label_file_of[image]} also labels {image}; remove one of them")
            if stated.name and stated.name != image.name:
                labelled_set.repaired("label files that state another file name, which is ignored", path)
    return label_file_of


def _closest(images: list[Path], label_file: Path, stated: PureWindowsPath) -> Path:
    """Among images of one name, the label file's own shares the most folders with it."""
    if len(images) == 1:
        return images[0]
    pointed_at = Path(normpath(label_file.parent / stated.as_posix()))
    if pointed_at in images:
        return pointed_at

    def kinship(image: Path) -> tuple[int, int, bool]:
        common_depth = len(Path(commonpath([image, label_file])).parts)
        common_names = len(set(image.parts) & set(label_file.parts))
        return common_depth, common_names, image.name == stated.name

    best, second, *_ = sorted(images, key=kinship, reverse=True)
    if kinship(best) == kinship(second):
        raise InputError(f"{label_file}: it could label {best} or {second}; rename one of them")
    return best
