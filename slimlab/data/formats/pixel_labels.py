"""Brings labels that should be in pixels into the frame of their photos, or stops with the cause."""

from slimlab.data.formats.labelled_photo import SLACK_PX, LabelledPhoto
from slimlab.data.formats.labels import Label, LabelledSet
from slimlab.data.formats.orientation import turn_as_labelled
from slimlab.data.formats.resizing import follow_resizing

MAX_REVERSED_SHARE = 0.1


def add_photos(labelled_set: LabelledSet, entries: list[LabelledPhoto]) -> None:
    """Takes all photos of a format at once, because what one leaves open the others often show."""
    turn_as_labelled(labelled_set, entries)
    _scale_normalised(labelled_set, entries)
    for entry in follow_resizing(labelled_set, entries):
        labelled_set.add(entry.split, entry.photo, entry.labels)


def is_normalised(labels: list[Label]) -> bool:
    """Whether the coordinates are fractions of the photo's size. They may overshoot a little."""
    values = [value for label in labels for value in label.box_xyxy]
    return all(abs(value) < 1.5 for value in values) and any(value % 1 for value in values)


def _scale_normalised(labelled_set: LabelledSet, entries: list[LabelledPhoto]) -> None:
    set_has_fractions = any(is_normalised(entry.labels) for entry in entries)
    if not set_has_fractions:
        return
    for entry in entries:
        whole_frame = [tuple(label.box_xyxy) == (0, 0, 1, 1) for label in entry.labels]
        if is_normalised(entry.labels) or (whole_frame and all(whole_frame)):
            labelled_set.repaired(
                "photos whose boxes are fractions of their size, scaled to pixels", entry.place
            )
            width, height = entry.frame_wh
            entry.scale_labels(width, height)
            entry.stated_size_is_certain = True


def order_corners(labelled_set: LabelledSet, entries: list[LabelledPhoto]) -> None:
    """For formats that name a box's least and greatest corner. Swaps those that are the wrong way round."""
    labels = [label for entry in entries for label in entry.labels]
    backward = [label for label in labels if any(_reversed_axes(label))]
    if not backward:
        return
    # A few boxes were drawn backwards, or a script mirrored them all. Anything else is a mix-up of fields.
    few = len(backward) <= MAX_REVERSED_SHARE * len(labels)
    all_alike = len(set(map(_reversed_axes, labels))) == 1
    if not (few or all_alike) or all(map(_could_hold_sizes, entries)):
        labelled_set.refuse(
            backward[0].where,
            f"{len(backward)} of {len(labels)} boxes end before they start, so their corners are swapped or "
            "hold a width and height; write the top left corner and then the bottom right one",
        )
    for entry in entries:
        entry.labels = [_ordered(labelled_set, label) for label in entry.labels]


def _reversed_axes(label: Label) -> tuple[bool, bool]:
    x1, y1, x2, y2 = label.box_xyxy
    return x2 < x1, y2 < y1


def _could_hold_sizes(entry: LabelledPhoto) -> bool:
    """Whether the boxes stay in the frame when they are read as a centre or corner, a width and a height."""
    frame_width, frame_height = entry.frame_wh
    for label in entry.labels:
        x, y, width, height = label.box_xyxy
        if x + width / 2 > frame_width + SLACK_PX or y + height / 2 > frame_height + SLACK_PX:
            return False
    return True


def _ordered(labelled_set: LabelledSet, label: Label) -> Label:
    if not any(_reversed_axes(label)):
        return label
    labelled_set.repaired("boxes whose corners were swapped, put in order", label.where)
    x1, y1, x2, y2 = label.box_xyxy
    return label._replace(box_xyxy=(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)))
