"""Completed splits as JSON. Finding twins decodes every photo, which a rerun on the same set can skip."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

from slimlab.core.files import value_digest
from slimlab.core.parallel import map_in_chunks
from slimlab.data.dataset import LeftOut, Sample
from slimlab.data.splits.completion import Splits
from slimlab.inference.pixel_range import PixelRange
from slimlab.inference.seen_photos import SeenPhotos
from slimlab.inference.split_rule import SplitRule

Given = Mapping[str | None, list[Sample]]
Recall = Callable[[str], dict[str, Any] | None]  # from a key to the record that was kept under it


def splits_key(given: Given, rule: SplitRule, seen: SeenPhotos, pixel_range: PixelRange | None) -> str:
    """Covers all that decides the splits for a run, apart from the code."""

    def describe(sample: Sample) -> list[Any]:
        labels = [column.tolist() for column in (sample.boxes_xyxy, sample.class_ids, sample.ignored)]
        return [sample.picture.name, sample.picture.digest(), labels]

    photos = [(split, map_in_chunks(describe, samples)) for split, samples in given.items()]
    return value_digest([photos, asdict(rule), asdict(seen), asdict(pixel_range) if pixel_range else None])


def to_record(splits: Splits, given: Given) -> dict[str, Any]:
    """Photos go by their row among all that are `given`."""
    row_of = {id(sample.picture): row for row, sample in enumerate(_in_a_row(given))}
    left_out = []
    for photo in splits.left_out:
        twin_row = row_of[id(photo.twin)] if photo.twin else None
        left_out.append([photo.split, row_of[id(photo.sample.picture)], twin_row, photo.twin_split])
    rows = {}
    for split, samples in splits.samples.items():
        rows[split] = [row_of[id(sample.picture)] for sample in samples]
    return {"rows": rows, "left_out": left_out, "notes": splits.notes}


def from_record(record: dict[str, Any], given: Given) -> Splits:
    samples = _in_a_row(given)
    left_out = []
    for split, row, twin_row, twin_split in record["left_out"]:
        twin = None if twin_row is None else samples[twin_row].picture
        left_out.append(LeftOut(split, samples[row], twin, twin_split))
    by_split = {split: [samples[row] for row in rows] for split, rows in record["rows"].items()}
    return Splits(by_split, left_out, record["notes"], unreadable=[])


def _in_a_row(given: Given) -> list[Sample]:
    return [sample for samples in given.values() for sample in samples]
