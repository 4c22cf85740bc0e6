"""Opens a labelled set, for a new model or for ones that were trained before."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from slimlab.core.errors import InputError, suggest
from slimlab.data.bit_depth import fit_range, with_range
from slimlab.data.dataset import SPLITS, Dataset, file_of
from slimlab.data.formats.archive import with_archive_paths
from slimlab.data.formats.detect import read_labels
from slimlab.data.photos import Photo
from slimlab.data.problems import Place, Problem, summarise
from slimlab.data.splits.completion import Splits, complete_splits
from slimlab.data.splits.format_1 import rebuild_splits
from slimlab.data.splits.memory import photos_seen_by, remember
from slimlab.data.splits.record import Given, Recall, from_record, splits_key, to_record
from slimlab.data.synthetic.small_objects import STYLES, draw_small_objects
from slimlab.data.synthetic.sugarcane import draw_sugarcane
from slimlab.inference.model_info import ModelInfo
from slimlab.inference.pixel_range import PixelRange
from slimlab.inference.seen_photos import NONE_SEEN
from slimlab.inference.split_rule import SplitRule

BUILTIN_PREFIX = "builtin:"
_BUILTIN: dict[str, Callable[[], Dataset]] = {
    "builtin:sugarcane": draw_sugarcane,
    **{f"builtin:{style}": partial(draw_small_objects, style) for style in STYLES},
}


def open_dataset(
    source: str | Path,
    rule: SplitRule | None = None,
    lenient: bool = False,
    models: Sequence[ModelInfo] = (),
    to_score: str | None = None,
    recall: Recall | None = None,
    trained_on: str | None = None,
) -> Dataset:
    """`source` is a folder, an archive, a data.yaml, a file that labels many images, or `builtin:<name>`.

    With `lenient`, a bad row or image is left out and listed among the problems, in place of raising.
    No photo that one of `models` was trained on is in the val or test split. `to_score` names the one
    split that is wanted, if nothing is to be trained. With `recall`, the splits of an earlier run on the same
    photos are used again, and the set has a `splits_record` to keep for the next. `trained_on` is the
    fingerprint of the set on which those of `models` that do not know their photos were trained.
    """
    if str(source).startswith(BUILTIN_PREFIX):
        return _draw(str(source))
    rule = rule or SplitRule()
    name, labelled_set = read_labels(source, lenient)
    given, pixel_range = _with_pixel_range(labelled_set.samples, models)
    dataset = Dataset(name, labelled_set.classes, {}, pixel_range=pixel_range)

    rebuilt = rebuild_splits(dataset.classes, given, rule, trained_on) if trained_on else None
    if rebuilt:
        given = {split: rebuilt.splits[split] for split in SPLITS}
        dataset = replace(dataset, rebuilt_past=remember(rebuilt))
    seen = NONE_SEEN
    for model in models:
        seen |= photos_seen_by(model, dataset)

    key = splits_key(given, rule, seen, pixel_range) if recall else ""
    record = recall(key) if recall else None
    splits = from_record(record, given) if record else complete_splits(name, given, rule, seen, to_score)
    if recall:
        dataset = replace(dataset, splits_record=(key, to_record(splits, given)))

    problems = [*labelled_set.problems, *_unreadable(splits, lenient)]
    problems += [photo.problem() for photo in splits.left_out]
    dataset = replace(dataset, splits=splits.samples, left_out=splits.left_out, problems=problems)
    notes = summarise(problem for problem in labelled_set.problems if problem.severity != "error")
    if pixel_range:
        notes.append(f"pixels of more than 8 bits are read from {pixel_range}")
    return replace(dataset, notes=notes + splits.notes + dataset.left_out_notes())


def _with_pixel_range(given: Given, models: Sequence[ModelInfo]) -> tuple[Given, PixelRange | None]:
    """Photos of more than 8 bits take the models' range, or else one that fits them all."""
    pictures = [sample.picture for samples in given.values() for sample in samples]
    photos = [picture for picture in pictures if isinstance(picture, Photo)]
    pixel_range = _range_of(models) or fit_range(photos)
    scaled = {
        split: [with_range(sample, pixel_range) for sample in samples] for split, samples in given.items()
    }
    return scaled, pixel_range


def _unreadable(splits: Splits, lenient: bool) -> Iterator[Problem]:
    for sample, error in splits.unreadable:
        if not lenient:
            raise InputError(with_archive_paths(str(error)))
        file = file_of(sample.picture)
        yield Problem("error", str(error).removeprefix(f"{file}: "), Place(file))


def _draw(name: str) -> Dataset:
    if name not in _BUILTIN:
        raise InputError(f"unknown built-in data '{name}'; {suggest(name, _BUILTIN)}")
    return _BUILTIN[name]()


def _range_of(models: Sequence[ModelInfo]) -> PixelRange | None:
    ranges = list(dict.fromkeys(model.pixel_range for model in models if model.pixel_range))
    if len(ranges) > 1:
        raise InputError(
            f"one model reads pixels from {ranges[0]} and another from {ranges[1]}; use a run for each"
        )
    return ranges[0] if ranges else None
