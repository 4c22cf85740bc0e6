"""Finding objects in new photos and videos."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from slimlab.api.opening import open_model
from slimlab.core.detections import Detections
from slimlab.core.drawing import draw_boxes
from slimlab.core.errors import InputError
from slimlab.core.files import claim_folder, replacing, write_text
from slimlab.core.fonts import font_notes
from slimlab.core.parallel import parallel_map
from slimlab.core.progress import Progress
from slimlab.core.text import as_csv
from slimlab.data.listing import IMAGE_SUFFIXES, UNREAD_SUFFIXES, list_files, with_suffix
from slimlab.data.photos import Photo
from slimlab.data.video import VIDEO_SUFFIXES, Video
from slimlab.deploy.predictor import Predictor

FORMAT = 1
JSON_NAME, CSV_NAME = "detections.json", "counts.csv"


@dataclass(frozen=True)
class Prediction:
    file: str  # relative to the source's folder
    frame: int | None  # from 0, in a video
    size_wh: tuple[int, int]
    found: Detections


@dataclass
class Predictions:
    folder: Path
    classes: list[str]
    images: list[Prediction] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)  # a message for each file that was passed over

    def totals(self) -> dict[str, int]:
        counts = Counter(class_id for image in self.images for class_id in image.found.class_ids.tolist())
        return {name: counts[class_id] for class_id, name in enumerate(self.classes)}


def predict(
    model: str | Path,
    source: str | Path,
    output: str | Path | None = None,
    *,
    confidence: float | None = None,
    runtime: str | None = None,
    pictures: bool = True,
    progress: Progress | None = None,
) -> Predictions:
    """`source` is an image, a video or a folder of them. Writes boxes, counts and annotated copies.

    They go to `output`, where only earlier predictions are overwritten. By default it is a new
    folder, `predictions/<the source's name>`.
    """
    path, progress = Path(source).expanduser().resolve(), progress or Progress()
    if not path.exists():
        raise InputError(f"{source}: no such file or folder")
    root, files = (path, list_files(path)) if path.is_dir() else (path.parent, [path])
    photos, videos = (
        with_suffix(files, *IMAGE_SUFFIXES, *UNREAD_SUFFIXES),
        with_suffix(files, *VIDEO_SUFFIXES),
    )
    if not photos and not videos:
        raise InputError(f"{source}: found no image or video")
    folder = _output_folder(output, path)
    predictor = Predictor(open_model(Path(model), runtime)[0], confidence=confidence)
    result = Predictions(folder, predictor.classes)

    def annotated(image: np.ndarray, found: Detections) -> np.ndarray:
        labels = [
            f"{result.classes[i]} {score:.2f}" for i, score in zip(found.class_ids, found.scores, strict=True)
        ]
        draw_boxes(copy := image.copy(), found.boxes_xyxy, found.class_ids, labels)
        return copy

    def target(file: Path, suffix: str) -> Path:
        """The old suffix stays in the name, because a.png and a.jpg are different photos."""
        own = folder / file.relative_to(root)
        # A name with two suffixes could be another photo's copy, as a.png.jpg is a.png's.
        is_plain = own.suffix == suffix and Path(own.stem).suffix.lower() not in (
            *IMAGE_SUFFIXES,
            *VIDEO_SUFFIXES,
        )
        return own if is_plain else own.with_name(own.name + suffix)

    def detected() -> Iterator[tuple[Path, np.ndarray]]:
        for done, (file, image) in enumerate(zip(photos, parallel_map(_read, photos), strict=True)):
            progress.update(done, len(photos), file.name)
            if isinstance(image, InputError):
                result.unreadable.append(str(image))
                continue
            found = predictor(image)
            result.images.append(
                Prediction(file.relative_to(root).as_posix(), None, image.shape[1::-1], found)
            )
            if pictures:
                yield target(file, ".jpg"), annotated(image, found)

    copies = [*(target(file, ".jpg") for file in photos), *(target(file, ".mp4") for file in videos)]
    claim_folder(folder, [folder / JSON_NAME, folder / CSV_NAME, *copies])
    for note in font_notes(result.classes * pictures):
        progress.note(note)
    progress.begin("predicting")
    list(parallel_map(lambda job: _save(*job), detected()))
    for file in videos:
        try:
            video = Video(file)
        except InputError as error:
            result.unreadable.append(str(error))
            continue
        with video.copy_to(target(file, ".mp4")) if pictures else nullcontext() as add:
            for number, frame in enumerate(video):
                progress.update(number, max(number + 1, video.stated_frames), file.name)
                found = predictor(frame)
                result.images.append(
                    Prediction(file.relative_to(root).as_posix(), number, video.size_wh, found)
                )
                if add:
                    add(annotated(frame, found))
        if number + 1 < 0.98 * video.stated_frames - 2:
            result.unreadable.append(f"{file}: ends after {number + 1} of its {video.stated_frames} frames")
    if not result.images:
        raise InputError(result.unreadable[0])
    _write_tables(result, predictor)
    progress.end(f"{len(result.images):,} images or frames, at confidence {predictor.confidence:.2f}")
    return result


def _output_folder(output: str | Path | None, source: Path) -> Path:
    if output is None:
        names = (f"{source.stem or 'photos'}{f'-{number}' * (number > 1)}" for number in count(1))
        output = next(folder for name in names if not (folder := Path("predictions", name)).exists())
    real = (folder := Path(output)).resolve()
    if real.is_relative_to(source) or (source.is_file() and real == source.parent):
        raise InputError(
            f"{folder}: lies in the source's folder, which slimlab only reads; name another with -o"
        )
    return folder


def _read(path: Path) -> np.ndarray | InputError:
    try:
        return Photo.open(path).read()
    except InputError as error:
        return error


def _save(path: Path, image: np.ndarray) -> None:
    with replacing(path) as scratch:
        Image.fromarray(image).save(scratch, "JPEG", quality=90)


def _write_tables(result: Predictions, predictor: Predictor) -> None:
    def entry(image: Prediction) -> dict[str, Any]:
        found, (width, height) = image.found, image.size_wh
        columns = found.class_ids.tolist(), found.scores.tolist(), found.boxes_xyxy.round(1).tolist()
        objects = [
            {"class": result.classes[class_id], "score": round(score, 4), "box_xyxy": box}
            for class_id, score, box in zip(*columns, strict=True)
        ]
        return {
            "file": image.file,
            "frame": image.frame,
            "width": width,
            "height": height,
            "detections": objects,
        }

    head = {"format": FORMAT, "classes": result.classes, "confidence": predictor.confidence}
    content = head | {"unreadable": result.unreadable, "images": list(map(entry, result.images))}
    write_text(result.folder / JSON_NAME, json.dumps(content) + "\n")
    rows = (
        [
            image.file,
            image.frame,
            len(image.found),
            *np.bincount(image.found.class_ids, minlength=len(result.classes)),
        ]
        for image in result.images
    )
    # Excel reads a file as UTF-8 only if it starts with this mark.
    table = as_csv([["file", "frame", "total", *result.classes], *rows])
    write_text(result.folder / CSV_NAME, "\ufeff" * (not table.isascii()) + table)
