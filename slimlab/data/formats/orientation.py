"""Whether photos were labelled upright, or as they are stored. Tools differ in honouring EXIF."""

from dataclasses import replace

from slimlab.data.formats.labelled_photo import LabelledPhoto, Size, fit, same_shape
from slimlab.data.formats.labels import LabelledSet


def turn_as_labelled(labelled_set: LabelledSet, entries: list[LabelledPhoto]) -> None:
    """Takes the EXIF orientation off the photos whose labeller saw them without it.

    Only a sideways photo that is not square shows how it was labelled. The others follow those.
    """
    turned = [entry for entry in entries if entry.photo.orientation in range(2, 9)]
    upright: list[LabelledPhoto] = []
    stated_as_stored = []
    without_size = []
    undecided = []
    for entry in turned:
        if not entry.photo.sideways or entry.photo.width == entry.photo.height:
            undecided.append(entry)
        elif entry.stated_wh and same_shape(entry.stated_wh, entry.real_wh):
            upright.append(entry)
        elif entry.stated_wh and same_shape(entry.stated_wh, _stored_wh(entry)):
            stated_as_stored.append(entry)
        else:
            without_size.append(entry)

    as_stored: list[LabelledPhoto] = []
    # Some tools show a photo upright and still write its stored size, so the boxes have the last word.
    fit_stated = fit((entry.labels, entry.frame_wh) for entry in stated_as_stored)
    if not fit_stated and _fit_upright(stated_as_stored):
        upright += stated_as_stored
        for entry in stated_as_stored:
            stated_width, stated_height = entry.frame_wh
            entry.stated_wh = stated_height, stated_width
    else:
        as_stored += stated_as_stored

    if _fit_upright(without_size) == _fit_as_stored(without_size):
        undecided += without_size
    elif _fit_upright(without_size):
        upright += without_size
    else:
        as_stored += without_size

    if as_stored and upright:
        _refuse_undecided(labelled_set, undecided, as_stored[0], upright[0])
    elif as_stored:
        as_stored += undecided
    for entry in as_stored:
        labelled_set.repaired(
            "photos not turned upright, because they were labelled as stored", entry.photo.path
        )
        width, height = _stored_wh(entry)
        entry.photo = replace(entry.photo, width=int(width), height=int(height), orientation=1)


def _stored_wh(entry: LabelledPhoto) -> Size:
    width, height = entry.real_wh
    return (height, width) if entry.photo.sideways else (width, height)


def _fit_upright(entries: list[LabelledPhoto]) -> bool:
    return fit((entry.labels, entry.real_wh) for entry in entries)


def _fit_as_stored(entries: list[LabelledPhoto]) -> bool:
    return fit((entry.labels, _stored_wh(entry)) for entry in entries)


def _refuse_undecided(
    labelled_set: LabelledSet,
    undecided: list[LabelledPhoto],
    as_stored: LabelledPhoto,
    upright: LabelledPhoto,
) -> None:
    for entry in undecided:
        if entry.labels:
            labelled_set.refuse(
                entry.place,
                f"its photo has an EXIF orientation, and the set does not show whether to apply it: "
                f"{upright.photo.name} was labelled upright, but {as_stored.photo.name} as stored; "
                "save the photo as it was labelled, without the EXIF orientation",
            )
