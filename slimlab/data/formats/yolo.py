"""YOLO text labels: a file an image, a row a box, `class x y width height` as shares of the image."""

from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.data.formats.accounting import BACKGROUND, MAX_UNLISTED_SHARE, leave_out_loose
from slimlab.data.formats.class_lists import could_name_classes
from slimlab.data.formats.class_numbers import ClassNumbers
from slimlab.data.formats.labels import LabelledSet
from slimlab.data.formats.set_files import SetFiles
from slimlab.data.formats.sniffing import first_lines, is_paperwork
from slimlab.data.formats.split_lists import GivenSplits
from slimlab.data.formats.split_names import split_of_folder
from slimlab.data.formats.yolo_config import Config
from slimlab.data.formats.yolo_pairs import Pairs
from slimlab.data.formats.yolo_rows import RowReader, split_row
from slimlab.data.listing import by_folder
from slimlab.data.photos import Photo
from slimlab.data.problems import Place


def read_yolo(labelled_set: LabelledSet, files: SetFiles, configs: list[Config]) -> None:
    split_of, unlisted = _given_splits(labelled_set, files, configs)
    described_by = configs or files.configs_above
    files.used.update(config.path for config in described_by)
    numbers = ClassNumbers(described_by, files.class_lists)
    files.used.update(numbers.files)
    label_files = [file for file in files.text_files if file not in files.used]
    pairs = Pairs(files.root, [*split_of, *unlisted], label_files)

    rows = RowReader(labelled_set)
    for image, split in split_of.items():
        label_file = pairs.label_of.get(image)
        rules = numbers.rules_for(label_file, image) if label_file else None
        with labelled_set.attempt(Place(image)):
            if image in pairs.conflicts:
                raise InputError(f"{image}: {pairs.conflicts[image]}")
            photo = Photo.open(image)
            if label_file and rules:
                labels = rows.read(label_file, photo, rules)
                labelled_set.add(split or split_of_folder(label_file, files.root), photo, labels)
            else:
                labelled_set.repaired(BACKGROUND, image)
                labelled_set.add(split, photo, [])
    rows.finish()

    files.used.update(pairs.label_of.values())
    _list_unlisted(labelled_set, files, pairs, unlisted)
    other_files = [file for file in label_files if file not in files.used]
    unlabelled = [image for image in split_of if image not in pairs.label_of]
    _list_unmatched(labelled_set, files, other_files, unlabelled, len(split_of))
    labelled_set.classes = numbers.classes or _numbered_classes(files, rows.highest_class + 1)


def _given_splits(
    labelled_set: LabelledSet, files: SetFiles, configs: list[Config]
) -> tuple[dict[Path, str | None], list[Path]]:
    """The images to read with their splits, and those that the set's config or lists leave out."""
    sources = []
    for config in configs:
        sources += config.sources()
        if config.lacks_roboflow_test():
            labelled_set.repaired(
                "test folders that Roboflow names but did not export, passed over", config.path
            )
    # A data.yaml has the last word, while Darknet's has no key for a test list.
    is_complete = any(split == "train" for split, _ in sources) and not any(c.is_darknet for c in configs)
    if not is_complete:
        named = {source for _, source in sources}
        named_splits = {split for split, _ in sources}
        sources += [
            (split, file)
            for split, file in files.split_lists
            if file not in named and split not in named_splits
        ]
    files.add_image_folders(source for _, source in sources if source.is_dir())
    given = GivenSplits(labelled_set, files, configs)
    given.read(sources)
    files.add_image_folders(by_folder(given.split_of))
    listed_splits = set(given.split_of.values())
    split_of: dict[Path, str | None] = dict(given.split_of)
    unlisted = []
    for image in files.images:
        if sources and given.is_listed(image):
            files.used.add(image)
            continue
        split = split_of_folder(image, files.root)
        if is_complete or (split or "train") in listed_splits:
            unlisted.append(image)
        else:
            split_of[image] = split
    return split_of, unlisted


def _list_unlisted(labelled_set: LabelledSet, files: SetFiles, pairs: Pairs, unlisted: list[Path]) -> None:
    labelled = [image for image in unlisted if image in pairs.label_of]
    for image in unlisted:
        if image not in pairs.label_of:
            labelled_set.repaired("images outside the listed folders and lists, left out", image)
    limit = 1.0 if files.is_named_by_file else MAX_UNLISTED_SHARE
    leave_out_loose(labelled_set, labelled, len(pairs.label_of), limit)


def _list_unmatched(
    labelled_set: LabelledSet,
    files: SetFiles,
    text_files: list[Path],
    unlabelled: list[Path],
    image_count: int,
) -> None:
    unmatched = [file for file in text_files if _holds_rows(file)]
    for file in unmatched:
        if files.is_sidecar(file):
            labelled_set.repaired("label files that are not where their image's belongs, left out", file)
        else:
            labelled_set.repaired("label files without an image, left out", file)
    # A few strays say nothing about a set that is mostly background.
    labelled_count = image_count - len(unlabelled)
    if len(unlabelled) > labelled_count and 2 * len(unmatched) > labelled_count:
        folders = list(dict.fromkeys(str(file.parent) for file in unmatched))
        where = ", ".join(folders[:3]) + (" and more" if len(folders) > 3 else "")
        labelled_set.refuse(
            Place(files.root),
            f"{len(unlabelled)} of {image_count} images have no label file, while {len(unmatched)} "
            f"label files match no image (in {where}); {unlabelled[0].name} needs "
            f"{unlabelled[0].stem}.txt, but they have names like {unmatched[0].name}",
        )


def _holds_rows(file: Path) -> bool:
    lines = first_lines(file)
    if not lines:
        return not is_paperwork(file)
    words = split_row(lines[0])
    return len(words) >= 5 and words[0][:1].isdigit() and words[1][-1:].isdigit()


def _numbered_classes(files: SetFiles, count: int) -> list[str]:
    for file in files.listing.files:
        if count and file not in files.used and could_name_classes(file, count):
            raise InputError(
                f"{file}: looks like a list of class names, and the set has no other; write the names to "
                "classes.txt, one a line in the order of their numbers"
            )
    return [str(class_id) for class_id in range(count)]
