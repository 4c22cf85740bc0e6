"""Recognises the format of a labelled set, and reads it."""

from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.data.formats.accounting import list_unused, refuse_mostly_unread, settle_loose_photos
from slimlab.data.formats.archive import is_archive, unpacked, with_archive_paths
from slimlab.data.formats.labels import LabelledSet
from slimlab.data.formats.readers import read_file_of_labels, read_set
from slimlab.data.formats.set_files import SetFiles
from slimlab.data.formats.split_names import forget_folders
from slimlab.data.formats.surroundings import files_of_config, files_of_folder, own_split
from slimlab.data.formats.yolo_config import CONFIG_SUFFIXES, Config
from slimlab.data.listing import list_folder
from slimlab.data.problems import Problem, summarise


def read_labels(source: str | Path, lenient: bool = False) -> tuple[str, LabelledSet]:
    """The name of the set, and its photos under the splits that its files give.

    Photos without a split are under None, but never beside a training split.
    """
    path = Path(source).expanduser().resolve()
    if not path.exists():
        raise InputError(f"{source}: no such file or folder")
    forget_folders()
    labelled_set = LabelledSet(lenient)
    if not is_archive(path):
        _read(labelled_set, path, source)
        return data_root(path).name, labelled_set
    try:
        _read(labelled_set, path, source)
    except InputError as error:
        raise InputError(with_archive_paths(str(error))) from None
    labelled_set.problems[:] = map(_in_archive, labelled_set.problems)
    return path.stem, labelled_set


def data_root(path: Path) -> Path:
    """The folder that holds a set's images, or the archive that does."""
    if path.is_dir() or is_archive(path):
        return path
    return path.parent.parent if path.parent.name.lower() == "annotations" else path.parent


def _read(labelled_set: LabelledSet, path: Path, source: str | Path) -> None:
    if is_archive(path):
        folder = unpacked(path)
        files = SetFiles(folder, list_folder(folder), archive_folder=folder)
        read_set(labelled_set, files)
    elif path.is_dir():
        files = files_of_folder(path)
        read_set(labelled_set, files)
        _take_own_split(labelled_set, path)
    elif path.suffix.lower() in CONFIG_SUFFIXES:
        config = Config.read(path)
        files = files_of_config(config)
        read_set(labelled_set, files, config)
    else:
        files = read_file_of_labels(labelled_set, data_root(path), path)
        _take_own_split(labelled_set, files.root)

    refuse_mostly_unread(labelled_set, files.root, files.listing, files.image_stems)
    labelled_set.finish()
    settle_loose_photos(labelled_set)
    list_unused(labelled_set, files.listing, files.used)
    _refuse_no_boxes(labelled_set, source)


def _take_own_split(labelled_set: LabelledSet, folder: Path) -> None:
    split = own_split(folder)
    has_inner_splits = any(
        samples for name, samples in labelled_set.samples.items() if name not in (None, split)
    )
    if split and not has_inner_splits:
        labelled_set.samples[split] += labelled_set.samples.pop(None, [])


def _refuse_no_boxes(labelled_set: LabelledSet, source: str | Path) -> None:
    has_errors = any(problem.severity == "error" for problem in labelled_set.problems)
    has_boxes = any(len(sample.class_ids) for samples in labelled_set.samples.values() for sample in samples)
    if not has_errors and not has_boxes:
        found = "; ".join(["", *summarise(labelled_set.problems)])
        raise InputError(
            f"{source}: found no labelled images (YOLO, VOC, COCO, CVAT, Label Studio or LabelMe){found}"
        )


def _in_archive(problem: Problem) -> Problem:
    place = problem.place._replace(file=with_archive_paths(str(problem.place.file)))
    return problem._replace(message=with_archive_paths(problem.message), place=place)
