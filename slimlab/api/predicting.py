"""Finding objects in new photos and videos."""

from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from slimlab.api.annotated_copies import AnnotatedCopies, copy_path
from slimlab.api.opening import open_model
from slimlab.api.predictions import CSV_NAME, JSON_NAME, Prediction, Predictions, counts_csv, detections_json
from slimlab.core.errors import InputError
from slimlab.core.files import fitting_name, read_bytes, read_json
from slimlab.core.outputs import Outputs
from slimlab.core.parallel import parallel_map
from slimlab.core.progress import Progress
from slimlab.data.bit_depth import fit_range
from slimlab.data.media import Media, find_media
from slimlab.data.photos import Photo
from slimlab.data.video import Video
from slimlab.inference.model_files import model_parts
from slimlab.inference.predictor import Predictor
from slimlab.report.fonts import font_notes

_UNREADABLE = "could not be read"


def predict(
    model: str | Path,
    source: str | Path,
    output: str | Path | None = None,
    *,
    confidence: float | None = None,
    runtime: str | None = None,
    pictures: bool = True,
    force: bool = False,
    progress: Progress | None = None,
) -> Predictions:
    """`source` is an image, a video or a folder of them. Writes boxes, counts and annotated copies.

    They go to `output`, where only earlier predictions are replaced unless `force` is given. By default
    it is a new folder, `predictions/<the source's name>`.
    """
    progress = progress or Progress()
    model_path = Path(model).expanduser()
    source_path = Path(source).expanduser().resolve()
    if not source_path.exists():
        raise InputError(f"{source}: no such file or folder")
    media = find_media(source_path)
    files = [*media.photos, *media.videos]
    if not files:
        raise InputError(f"{source}: {_nothing_found(media)}")
    folder = _default_folder(source_path) if output is None else Path(output).expanduser()
    outputs = Outputs("predict", [*files, *model_parts(model_path)], force)
    _check_outputs(outputs, folder, source_path, [media.name_of(file) for file in files] if pictures else [])

    session, _, _ = open_model(model_path, runtime)
    predictor = Predictor(session, confidence=confidence)
    result = Predictions(
        folder, predictor.classes, passed_over=media.passed_over, unreadable=media.unreadable
    )
    copies = AnnotatedCopies(result, outputs) if pictures else None
    for note in font_notes(result.classes if pictures else []):
        progress.note(note)
    progress.begin("predicting")
    _predict_photos(predictor, media, result, copies, progress)
    for file in media.videos:
        _predict_video(predictor, file, media, result, copies, progress)
    if not result.images:
        raise InputError(result.unreadable[0])

    result.unwritten.sort()
    content = result.content(predictor.confidence)
    outputs.write_text(folder / JSON_NAME, detections_json(content))
    outputs.write_text(folder / CSV_NAME, counts_csv(content))
    progress.end(f"{len(result.images):,} images or frames, at confidence {predictor.confidence:.2f}")
    return result


def _predict_photos(
    predictor: Predictor,
    media: Media,
    result: Predictions,
    copies: AnnotatedCopies | None,
    progress: Progress,
) -> None:
    pixel_range = predictor.metadata.pixel_range or fit_range(_openable(media.photos))

    def read(path: Path) -> np.ndarray | InputError:
        try:
            return replace(Photo.open(path), pixel_range=pixel_range).read()
        except InputError as error:
            return error

    def drawn_photos() -> Iterator[tuple[AnnotatedCopies, str, np.ndarray]]:
        images = parallel_map(read, media.photos)
        for done, (file, image) in enumerate(zip(media.photos, images, strict=True)):
            progress.update(done, len(media.photos), file.name)
            if isinstance(image, InputError):
                media.pass_over(file, _UNREADABLE)
                result.unreadable.append(str(image))
                continue
            found = predictor(image)
            name = media.name_of(file)
            result.images.append(Prediction(name, None, image.shape[1::-1], found))
            if copies:
                yield copies, name, copies.draw(image, found)

    # Reading and saving run in threads, beside the network.
    list(parallel_map(lambda job: AnnotatedCopies.save_photo(*job), drawn_photos()))


def _openable(paths: list[Path]) -> list[Photo]:
    """Those that can be deep. What is wrong with the others shows when they are read."""
    photos = []
    for path in paths:
        if path.suffix.lower() not in (".jpg", ".jpeg"):
            with suppress(InputError):
                photos.append(Photo.open(path))
    return photos


def _predict_video(
    predictor: Predictor,
    file: Path,
    media: Media,
    result: Predictions,
    copies: AnnotatedCopies | None,
    progress: Progress,
) -> None:
    try:
        video = Video(file)
    except InputError as error:
        media.pass_over(file, _UNREADABLE)
        result.unreadable.append(str(error))
        return
    name = media.name_of(file)
    with copies.of_video(name, video) if copies else nullcontext() as add_frame:
        for number, frame in enumerate(video):
            progress.update(number, max(number + 1, video.stated_frames), file.name)
            found = predictor(frame)
            result.images.append(Prediction(name, number, video.size_wh, found))
            if copies and add_frame:
                add_frame(copies.draw(frame, found))
    if video.is_cut_off():
        result.unreadable.append(
            f"{file}: ends after {video.frames_read} of its {video.stated_frames} frames"
        )


def _nothing_found(media: Media) -> str:
    if not media.passed_over:
        return "found no image or video"
    first = media.passed_over[0]
    count = len(media.passed_over)
    return f"found no image or video; passed over {count:,}, first {first.file} ({first.reason})"


def _default_folder(source: Path) -> Path:
    stem = source.stem or "photos"
    folder = Path("predictions", stem)
    number = 1
    while folder.exists():
        number += 1
        folder = folder.with_name(fitting_name(stem, f"-{number}"))
    return folder


def _check_outputs(outputs: Outputs, folder: Path, source: Path, copied_names: list[str]) -> None:
    outputs.check_place(folder / JSON_NAME)
    real = folder.resolve()
    real_copies = [copy_path(real, name) for name in copied_names]
    beside_the_file = source.is_file() and real == source.parent
    if beside_the_file or any(path.is_relative_to(source) for path in [real, *real_copies]):
        raise InputError(
            f"{folder}: would write into the source's folder, which slimlab only reads; name another with -o"
        )
    earlier_names = _adopt_unrecorded_tables(outputs, folder)
    outputs.check(folder / JSON_NAME, folder / CSV_NAME)
    for name in copied_names:
        copy = copy_path(folder, name)
        # An earlier copy that has no record shows itself later, by having the same content.
        if copy.is_file() and name not in earlier_names:
            outputs.check(copy)


def _adopt_unrecorded_tables(outputs: Outputs, folder: Path) -> set[str]:
    """Knows earlier predictions that have no record by their content. Returns the files that they name."""
    json_path = folder / JSON_NAME
    csv_path = folder / CSV_NAME
    if not json_path.is_file() or outputs.is_recorded(json_path):
        return set()
    with suppress(InputError, KeyError, TypeError):
        content = read_json(json_path)
        table = counts_csv(content)
        if read_bytes(json_path) == detections_json(content).encode():
            outputs.adopt_unrecorded(json_path)
        if read_bytes(csv_path) == table.encode():
            outputs.adopt(csv_path)
        return {image["file"] for image in content["images"]}
    return set()
