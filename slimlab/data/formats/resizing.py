"""Photos whose size is not the one that their label file states.

Either the photo was resized after labelling, or the stated size is wrong. The boxes show which.
"""

import math
from collections import defaultdict

from slimlab.data.formats.labelled_photo import SLACK_PX, LabelledPhoto, Size, fit, same_shape
from slimlab.data.formats.labels import LabelledSet

MAX_CHANCE = 1e-4  # of boxes keeping to one corner of their frames by accident
_IGNORED = "photos whose label file states another size, which is ignored"


def follow_resizing(labelled_set: LabelledSet, entries: list[LabelledPhoto]) -> list[LabelledPhoto]:
    """The entries with their boxes in pixels of the photo, less those for which that would be a guess."""
    # One photo seldom shows enough, so those that differ in the same way are judged together.
    groups: dict[tuple[bool, bool, bool], list[LabelledPhoto]] = defaultdict(list)
    for entry in entries:
        stated_width, stated_height = entry.frame_wh
        width, height = entry.real_wh
        difference_px = max(abs(stated_width - width), abs(stated_height - height))
        if difference_px > SLACK_PX and entry.labels:
            keeps_shape = same_shape(entry.frame_wh, entry.real_wh)
            groups[keeps_shape, width < stated_width, height < stated_height].append(entry)
        elif difference_px:
            labelled_set.repaired(_IGNORED, entry.photo.path)

    refused = set()
    for (keeps_shape, _, _), group in groups.items():
        frame = _frame_of_boxes(group)
        for entry in group:
            if frame == "real":
                labelled_set.repaired(_IGNORED, entry.photo.path)
            elif frame == "stated" and keeps_shape:
                labelled_set.repaired(
                    "photos resized after labelling, whose boxes are scaled", entry.photo.path
                )
                stated_width, stated_height = entry.frame_wh
                entry.scale_labels(entry.photo.width / stated_width, entry.photo.height / stated_height)
            else:
                labelled_set.refuse(entry.place, _cause(entry, frame))
                refused.add(entry.photo.path)
    return [entry for entry in entries if entry.photo.path not in refused]


def _frame_of_boxes(group: list[LabelledPhoto]) -> str | None:
    """'stated' or 'real': the size in whose pixels the boxes are, if they show it."""
    if all(entry.stated_size_is_certain for entry in group):
        return "stated"
    fit_stated = fit((entry.labels, entry.frame_wh) for entry in group)
    fit_real = fit((entry.labels, entry.real_wh) for entry in group)
    if fit_stated != fit_real:
        # Boxes that only just leave the other frame may be overshooting its edge.
        if fit(((entry.labels, _halfway(entry)) for entry in group), max_share_past=0):
            return None
        return "stated" if fit_stated else "real"
    if not fit_real:
        return None
    # The boxes fit both. In a much larger frame they would all be in the top left corner.
    chance_in_stated = 1.0
    chance_in_real = 1.0
    for entry in group:
        independent_boxes = min(len(entry.labels), 2)  # a photo's boxes tend to lie together
        chance_in_stated *= _chance_within(entry.real_wh, entry.frame_wh) ** independent_boxes
        chance_in_real *= _chance_within(entry.frame_wh, entry.real_wh) ** independent_boxes
    if (chance_in_stated < MAX_CHANCE) == (chance_in_real < MAX_CHANCE):
        return None
    return "real" if chance_in_stated < MAX_CHANCE else "stated"


def _halfway(entry: LabelledPhoto) -> Size:
    stated_width, stated_height = entry.frame_wh
    return math.sqrt(stated_width * entry.photo.width), math.sqrt(stated_height * entry.photo.height)


def _chance_within(corner: Size, frame: Size) -> float:
    """That a box in `frame` lies within its top left `corner`. People put their subject in the middle."""
    width_share = min(corner[0] / frame[0], 1)
    height_share = min(corner[1] / frame[1], 1)
    holds_the_middle = min(width_share, height_share) > 0.55
    return 1 if holds_the_middle else width_share * height_share


def _cause(entry: LabelledPhoto, frame: str | None) -> str:
    stated_width, stated_height = entry.frame_wh
    sizes = (
        f"states a size of {stated_width:g} x {stated_height:g}, "
        f"but the photo is {entry.photo.width} x {entry.photo.height}"
    )
    if frame == "stated":
        return (
            f"{sizes}, so it was cropped, padded, turned or resized to another shape after labelling; "
            "use the photo that was labelled"
        )
    return (
        f"{sizes}, and the boxes do not show whether it was resized after labelling; "
        "use the photo that was labelled, or correct the stated size"
    )
