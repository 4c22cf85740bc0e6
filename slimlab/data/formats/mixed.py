"""A photo whose boxes are only in another format than the one that was read must not become background."""

from collections import defaultdict
from pathlib import Path

from slimlab.core.text import folded
from slimlab.data.formats.accounting import all_samples, path_of
from slimlab.data.formats.labels import LabelledSet
from slimlab.data.formats.set_files import SetFiles
from slimlab.data.formats.split_names import split_of_file, split_of_folder
from slimlab.data.formats.survey import MANY_IMAGE_FORMATS, UNREAD, Survey
from slimlab.data.problems import Place


def refuse_lost_labels(
    labelled_set: LabelledSet, files: SetFiles, found: Survey, chosen: str, other: str
) -> None:
    if other not in found.sidecars and other not in found.documents:
        return
    without_boxes = _without_boxes(labelled_set, files, chosen)
    if not without_boxes:
        return
    lost = {}
    for stem, file in found.labelled(other):
        for image in without_boxes.get(stem, []):
            split = split_of_file(file, files.root)
            if split is None or split_of_folder(image, files.root) in (None, split):
                lost[image] = file
    if not lost:
        return
    image, file = next(iter(lost.items()))
    photos = f"photos with boxes only in {other}: {len(lost)} (first: {image.name})"
    if other == UNREAD:
        cause = f"{photos}; save them from the labelling tool in the format of the others, or as Pascal VOC"
    else:
        cause = (
            f"the set mixes formats, and is read as {chosen}, but there are {photos}; move those to a folder "
            "of their own, and convert them with `slimlab data convert`"
        )
    labelled_set.refuse(Place(file), cause)


def _without_boxes(labelled_set: LabelledSet, files: SetFiles, chosen: str) -> dict[str, list[Path]]:
    """By folded stem, and without the photos whose own labels gave an error."""
    samples = all_samples(labelled_set)
    if chosen in MANY_IMAGE_FORMATS:  # these leave out the photos that they do not list
        with_boxes = {path_of(sample) for sample in samples if len(sample.class_ids)}
        images = [image for image in files.images if image not in with_boxes]
    else:
        images = [path_of(sample) for sample in samples if not len(sample.class_ids)]
    failed = {folded(Path(one.place.file).stem) for one in labelled_set.problems if one.severity == "error"}
    by_stem = defaultdict(list)
    for image in images:
        if folded(image.stem) not in failed:
            by_stem[folded(image.stem)].append(image)
    return by_stem
