"""Every file of a set is used, or listed with the reason why it is not."""

from pathlib import Path

from slimlab.core.text import folded
from slimlab.data.dataset import Sample
from slimlab.data.formats.labels import LabelledSet
from slimlab.data.formats.sniffing import is_paperwork
from slimlab.data.listing import IMAGE_SUFFIXES, UNREAD_SUFFIXES, Listing, with_suffix
from slimlab.data.photos import Photo
from slimlab.data.problems import Place
from slimlab.data.video import VIDEO_SUFFIXES

BACKGROUND = "images without a label file, used as background"
_MAX_LOOSE_SHARE = 0.2
MAX_UNLISTED_SHARE = 0.5  # to leave photos out of a config or a list is more often meant
_REASONS = {
    **dict.fromkeys(IMAGE_SUFFIXES, "images that no label file lists, left out"),
    **dict.fromkeys(UNREAD_SUFFIXES, "images of a kind that is not read, left out; convert them to JPEG"),
    **dict.fromkeys(VIDEO_SUFFIXES, "videos, left out; save and label their frames as images"),
    **dict.fromkeys((".zip", ".tar", ".gz", ".tgz", ".7z", ".rar"), "archives inside the set, passed over"),
    **dict.fromkeys(
        (".txt", ".xml", ".json"), "text, XML or JSON files whose content is not used, passed over"
    ),
}


def path_of(sample: Sample) -> Path:
    assert isinstance(sample.picture, Photo)
    return sample.picture.path


def all_samples(labelled_set: LabelledSet) -> list[Sample]:
    return [sample for samples in labelled_set.samples.values() for sample in samples]


def settle_loose_photos(labelled_set: LabelledSet) -> None:
    """Beside a given training split, a photo in no split is left out: either side would be a guess."""
    if not labelled_set.samples.get("train") or not labelled_set.samples.get(None):
        return
    labelled_count = sum(len(sample.class_ids) > 0 for sample in all_samples(labelled_set))
    loose = labelled_set.samples.pop(None)
    paths = set(map(path_of, loose))
    labelled_set.problems[:] = [
        problem
        for problem in labelled_set.problems
        if problem.severity != "repair" or problem.place.file not in paths
    ]
    for sample in loose:
        if not len(sample.class_ids):
            labelled_set.repaired("images without boxes that lie in no split, left out", path_of(sample))
    labelled = [path_of(sample) for sample in loose if len(sample.class_ids)]
    leave_out_loose(labelled_set, labelled, labelled_count, _MAX_LOOSE_SHARE)


def leave_out_loose(
    labelled_set: LabelledSet, loose: list[Path], labelled_count: int, max_share: float
) -> None:
    for image in loose:
        labelled_set.repaired("labelled photos that lie in no split, left out", image)
    refuse_many_loose(labelled_set, loose, labelled_count, max_share)


def refuse_many_loose(
    labelled_set: LabelledSet, loose: list[Path], labelled_count: int, max_share: float
) -> None:
    if len(loose) > max_share * labelled_count:
        labelled_set.refuse(
            Place(loose[0]),
            f"{len(loose)} of the {labelled_count} labelled photos lie in no split, like this one, while the "
            "others have one; put them in a split's folder or list, or move them out of the set",
        )


def list_unused(labelled_set: LabelledSet, listing: Listing, used: set[Path]) -> None:
    known = {str(problem.place.file) for problem in labelled_set.problems}
    known.update(map(str, used))
    known.update(str(path_of(sample)) for sample in all_samples(labelled_set))
    for file in listing.files:
        if str(file) not in known and not is_paperwork(file):
            labelled_set.repaired(
                _REASONS.get(file.suffix.lower(), "files of an unknown kind, passed over"), file
            )
    for link in listing.broken_links:
        labelled_set.repaired("links that lead nowhere, passed over", link)
    for reason, path in listing.skipped:
        labelled_set.repaired(reason, path)


def refuse_mostly_unread(
    labelled_set: LabelledSet, root: Path, listing: Listing, image_stems: set[str]
) -> None:
    """A HEIC or raw file beside a JPEG of its name is no loss."""
    readable_count = len(with_suffix(listing.files, *IMAGE_SUFFIXES))
    causes = {
        "are of a kind that is not read, like {}; convert them to JPEG": with_suffix(
            listing.files, *UNREAD_SUFFIXES
        ),
        "are links that lead nowhere, like {}; restore the files": with_suffix(
            listing.broken_links, *IMAGE_SUFFIXES
        ),
    }
    for cause, photos in causes.items():
        lost = [photo for photo in photos if folded(photo.stem) not in image_stems]
        if len(lost) > readable_count:
            total = len(lost) + readable_count
            labelled_set.refuse(Place(root), f"{len(lost)} of {total} photos {cause.format(lost[0].name)}")
